<script setup lang="ts">
import { api, unwrap } from '@/api/client'
import FormDialog from '@/ui/FormDialog.vue'
import FormField from '@/ui/FormField.vue'
import NumberInput from '@/ui/NumberInput.vue'
import { useForm } from '@/ui/useForm'
import { t } from './messages'

const { id } = defineProps<{ id: number }>()
const form = useForm({ add: 10 }, (body) => unwrap(api.POST('/admin/seckill/{id}/restock', { params: { path: { id } }, body })))
</script>

<template>
  <FormDialog :form :title="t.addStock">
    <FormField name="add" :label="t.extra" required><NumberInput v-model="form.values.add" /></FormField>
  </FormDialog>
</template>
