<script setup lang="ts">
import { ElInput } from 'element-plus'
import { api, unwrap } from '@/api/client'
import FormDialog from '@/ui/FormDialog.vue'
import FormField from '@/ui/FormField.vue'
import { useForm } from '@/ui/useForm'
import { t } from './messages'

const { day } = defineProps<{ day: string }>()

const form = useForm({ note: '' }, (body) => unwrap(api.POST('/admin/bill/settle/{day}', { params: { path: { day } }, body })))
</script>

<template>
  <FormDialog :form :title="t.settle">
    <FormField name="note" :label="t.settlement" :hint="t.settlementHint" required><ElInput v-model="form.values.note" /></FormField>
  </FormDialog>
</template>
