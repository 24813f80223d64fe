<script setup lang="ts">
import { watch } from 'vue'
import { api, unwrap } from '@/api/client'
import type { Sale } from '@/api/types'
import OrderTable from '@/features/orders/OrderTable.vue'
import PagedList from '@/ui/PagedList.vue'
import { usePagedList } from '@/ui/usePagedList'
import { t } from './messages'

const props = defineProps<{ sale: Sale }>()

const list = usePagedList([], (query) => unwrap(api.GET('/admin/seckill/{id}/winners', { params: { path: { id: props.sale.id }, query } })))
watch([() => props.sale.sold, () => props.sale.paid], list.reload)
</script>

<template>
  <PagedList v-slot="{ rows }" :list :empty="t.noWinners"><OrderTable :rows /></PagedList>
</template>
