<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { ElButton } from 'element-plus'
import { shallowRef } from 'vue'
import { api, unwrap } from '@/api/client'
import type { Employee } from '@/api/types'
import { roles } from '@/features/session/messages'
import { useSession } from '@/features/session/useSession'
import { words } from '@/i18n/words'
import DataTable from '@/ui/DataTable.vue'
import { useCommands } from '@/ui/feedback'
import OneTimePassword from '@/ui/OneTimePassword.vue'
import PagedList from '@/ui/PagedList.vue'
import PageFrame from '@/ui/PageFrame.vue'
import SearchInput from '@/ui/SearchInput.vue'
import StatusSwitch from '@/ui/StatusSwitch.vue'
import ToneTag from '@/ui/ToneTag.vue'
import { usePagedList } from '@/ui/usePagedList'
import { usePasswordReset } from '@/ui/usePasswordReset'
import EmployeeDialog from './EmployeeDialog.vue'
import { t } from './messages'

const session = useSession()
const list = usePagedList(['name'], (query) => unwrap(api.GET('/admin/employee/page', { params: { query } })))
const commands = useCommands(list.reload)
const editing = shallowRef<{ employee?: Employee }>()
const { issued, reset } = usePasswordReset((id) => unwrap(api.POST('/admin/employee/resetPassword/{id}', { params: { path: { id } } })))

const roleTones = { owner: 'accent', manager: 'warn', clerk: 'plain' } as const
const isMe = (employee: Employee) => employee.id === session.employee?.id

function setStatus({ id, name }: Employee, status: 0 | 1) {
  const ask = status === 0 ? { title: t.disableTitle(name), body: t.disableBody, action: t.disable } : undefined
  return commands.run(id, () => unwrap(api.POST('/admin/employee/status/{status}', { params: { path: { status }, query: { id } } })), { ask })
}

// The change may have been to the owner's own name or role.
const refresh = () => Promise.all([list.reload(), session.renew()])
</script>

<template>
  <PageFrame>
    <template #actions>
      <ElButton type="primary" :icon="Plus" @click="editing = {}">{{ t.add }}</ElButton>
    </template>
    <PagedList :list :empty="t.none">
      <template #filters><SearchInput v-model="list.filters.name" :label="t.find" /></template>
      <template #default="{ rows }">
        <DataTable :rows :columns="{ name: t.name, username: t.username, role: t.role, phone: words.phone, status: t.enabled, actions: words.actions }">
          <template #name="{ row }">
            <p class="row"><strong>{{ row.name }}</strong><ToneTag v-if="isMe(row)">{{ t.you }}</ToneTag></p>
          </template>
          <template #username="{ row }">{{ row.username }}</template>
          <template #role="{ row }"><ToneTag :tone="roleTones[row.role]">{{ roles[row.role] }}</ToneTag></template>
          <template #phone="{ row }">{{ row.phone || '—' }}</template>
          <template #status="{ row }">
            <StatusSwitch :status="row.status" :label="`${row.name}: ${t.enabled}`" :disabled="isMe(row)" :busy="commands.isBusy(row.id)" @change="setStatus(row, $event)" />
          </template>
          <template #actions="{ row }">
            <ElButton text type="primary" @click="editing = { employee: row }">{{ words.edit }}</ElButton>
            <ElButton text :disabled="isMe(row)" @click="reset(row.id, row.username)">{{ words.resetPassword }}</ElButton>
          </template>
        </DataTable>
      </template>
    </PagedList>
    <EmployeeDialog v-if="editing" :employee="editing.employee" @created="issued = $event" @saved="refresh" @close="editing = undefined" />
    <OneTimePassword v-else-if="issued" v-bind="issued" @close="issued = undefined" />
  </PageFrame>
</template>
