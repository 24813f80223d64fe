<script setup lang="ts">
import { ElInput, ElSegmented } from 'element-plus'
import { api, unwrap } from '@/api/client'
import type { Employee } from '@/api/types'
import { roles } from '@/features/session/messages'
import { choicesOf } from '@/i18n/locale'
import { words } from '@/i18n/words'
import FormDialog from '@/ui/FormDialog.vue'
import FormField from '@/ui/FormField.vue'
import { useForm } from '@/ui/useForm'
import { rolePowers, t } from './messages'

const { employee } = defineProps<{ employee?: Employee }>()
const emit = defineEmits<{ created: [login: { account: string; password: string }] }>()

const { name = '', username = '', phone = '', role = 'clerk' } = employee ?? {}
const form = useForm({ name, username, phone, role }, async (body, changed) => {
  if (employee) return unwrap(api.PUT('/admin/employee', { body: { ...changed, id: employee.id } }))
  const { password } = await unwrap(api.POST('/admin/employee', { body }))
  emit('created', { account: body.username, password })
})
</script>

<template>
  <FormDialog :form :title="employee ? t.edit : t.add">
    <FormField name="name" :label="t.name" required><ElInput v-model="form.values.name" /></FormField>
    <div class="fields">
      <FormField name="username" :label="t.username" required><ElInput v-model="form.values.username" autocapitalize="none" /></FormField>
      <FormField name="phone" :label="words.phone"><ElInput v-model="form.values.phone" inputmode="tel" /></FormField>
    </div>
    <FormField name="role" :label="t.role" :hint="rolePowers[form.values.role]">
      <ElSegmented v-model="form.values.role" :options="choicesOf(roles)" />
    </FormField>
  </FormDialog>
</template>
