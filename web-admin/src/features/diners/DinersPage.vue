<script setup lang="ts">
import { ElButton } from 'element-plus'
import { RouterLink } from 'vue-router'
import { api, unwrap } from '@/api/client'
import type { Row } from '@/api/types'
import { useSession } from '@/features/session/useSession'
import { defineMessages } from '@/i18n/locale'
import { words } from '@/i18n/words'
import DataTable from '@/ui/DataTable.vue'
import OneTimePassword from '@/ui/OneTimePassword.vue'
import PagedList from '@/ui/PagedList.vue'
import PageFrame from '@/ui/PageFrame.vue'
import SearchInput from '@/ui/SearchInput.vue'
import ToneTag from '@/ui/ToneTag.vue'
import { usePagedList } from '@/ui/usePagedList'
import { usePasswordReset } from '@/ui/usePasswordReset'
import { useBlocking } from './useBlocking'

type Diner = Row<'/admin/diner/page'>

const t = defineMessages({
  none: ['还没有顾客', 'No diners yet'],
  diner: ['顾客', 'Diner'],
  unnamed: (id: number) => [`顾客 ${id}`, `Diner ${id}`],
  guest: ['堂食访客', 'Table guest'],
  blocked: ['已拉黑', 'Blocked'],
  orders: ['订单', 'Orders'],
  joined: ['加入时间', 'Joined'],
})

const session = useSession()
const list = usePagedList(['name', 'phone'], (query) => unwrap(api.GET('/admin/diner/page', { params: { query } })))
const blocking = useBlocking(list.reload)
const { issued, reset } = usePasswordReset((id) => unwrap(api.POST('/admin/diner/resetPassword/{id}', { params: { path: { id } } })))

const nameOf = (diner: Diner) => diner.name || t.unnamed(diner.id)
</script>

<template>
  <PageFrame>
    <PagedList :list :empty="t.none">
      <template #filters>
        <SearchInput v-model="list.filters.name" :label="words.name" />
        <SearchInput v-model="list.filters.phone" :label="words.phone" />
      </template>
      <template #default="{ rows }">
        <DataTable :rows :columns="{ name: t.diner, phone: words.phone, joined: t.joined, actions: words.actions }">
          <template #name="{ row }">
            <p class="row">
              <strong>{{ nameOf(row) }}</strong>
              <ToneTag v-if="row.guest">{{ t.guest }}</ToneTag>
              <ToneTag v-if="row.blocked" tone="bad">{{ t.blocked }}</ToneTag>
            </p>
          </template>
          <template #phone="{ row }">{{ row.phone ?? '—' }}</template>
          <template #joined="{ row }">{{ row.createTime?.slice(0, 16) }}</template>
          <template #actions="{ row }">
            <ElButton text type="primary" :tag="RouterLink" :to="{ path: '/orders', query: { userId: row.id } }">{{ t.orders }}</ElButton>
            <ElButton v-if="row.phone && session.may('owner')" text @click="reset(row.id, row.phone)">{{ words.resetPassword }}</ElButton>
            <ElButton text @click="blocking.set(row.id, nameOf(row), !row.blocked)">{{ blocking.label(!row.blocked) }}</ElButton>
          </template>
        </DataTable>
      </template>
    </PagedList>
    <OneTimePassword v-if="issued" v-bind="issued" @close="issued = undefined" />
  </PageFrame>
</template>
