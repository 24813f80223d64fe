<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { useTimeoutPoll } from '@vueuse/core'
import { ElButton, ElProgress } from 'element-plus'
import { ref } from 'vue'
import { RouterLink } from 'vue-router'
import { api, unwrap } from '@/api/client'
import { money } from '@/format/numbers'
import { words } from '@/i18n/words'
import DataTable from '@/ui/DataTable.vue'
import PagedList from '@/ui/PagedList.vue'
import PageFrame from '@/ui/PageFrame.vue'
import { usePagedList } from '@/ui/usePagedList'
import { t } from './messages'
import SaleDialog from './SaleDialog.vue'
import SaleTitle from './SaleTitle.vue'

const list = usePagedList([], (query) => unwrap(api.GET('/admin/seckill/page', { params: { query } })))
useTimeoutPoll(list.reload, 5000)
const creating = ref(false)
</script>

<template>
  <PageFrame :subtitle="t.subtitle">
    <template #actions>
      <ElButton type="primary" :icon="Plus" @click="creating = true">{{ t.create }}</ElButton>
    </template>
    <PagedList v-slot="{ rows }" :list :empty="t.none">
      <DataTable :rows :columns="{ item: t.item, price: t.price, sold: t.sold, actions: words.actions }">
        <template #item="{ row }"><SaleTitle :sale="row" /></template>
        <template #price="{ row }">
          <strong>{{ money(row.price) }}</strong>
          <s class="was faint small">{{ money(row.originalPrice) }}</s>
        </template>
        <template #sold="{ row }">
          {{ row.sold }} / {{ row.stock }}
          <ElProgress class="progress" :percentage="(100 * row.sold) / row.stock" :show-text="false" :aria-label="t.sold" />
        </template>
        <template #actions="{ row }"><RouterLink class="watch link" :to="`/sales/${row.id}`">{{ t.watch }}</RouterLink></template>
      </DataTable>
    </PagedList>
    <SaleDialog v-if="creating" @saved="list.reload" @close="creating = false" />
  </PageFrame>
</template>

<style scoped>
.was {
  margin-left: 6px;
}

.progress {
  width: clamp(90px, 14vw, 180px);
  margin-top: 4px;
}

.watch {
  padding: 6px 9px;
}
</style>
