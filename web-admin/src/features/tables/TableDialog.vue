<script setup lang="ts">
import { ElInput } from 'element-plus'
import { api, unwrap } from '@/api/client'
import type { Table } from '@/api/types'
import { words } from '@/i18n/words'
import FormDialog from '@/ui/FormDialog.vue'
import FormField from '@/ui/FormField.vue'
import { useForm } from '@/ui/useForm'
import { t } from './messages'

const { table } = defineProps<{ table?: Table }>()

const form = useForm({ name: table?.name ?? '' }, (body) =>
  unwrap(table ? api.PUT('/admin/table', { body: { ...body, id: table.id } }) : api.POST('/admin/table', { body })),
)
</script>

<template>
  <FormDialog :form :title="table ? t.rename : t.add">
    <FormField name="name" :label="words.name" :hint="t.nameHint" required><ElInput v-model="form.values.name" /></FormField>
  </FormDialog>
</template>
