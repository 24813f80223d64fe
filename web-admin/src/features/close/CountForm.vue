<script setup lang="ts">
import { ElButton, ElInput } from 'element-plus'
import { computed } from 'vue'
import { api, unwrap } from '@/api/client'
import { addUp } from '@/format/numbers'
import FormBody from '@/ui/FormBody.vue'
import FormField from '@/ui/FormField.vue'
import NumberInput from '@/ui/NumberInput.vue'
import { useForm } from '@/ui/useForm'
import CashSums from './CashSums.vue'
import type { Preview } from './close'
import { t } from './messages'

const { preview, reload } = defineProps<{ preview: Preview; reload: () => Promise<void> }>()
defineEmits<{ closed: [] }>()

const last = preview.closes[0] ?? preview.previous
const expectedFrom = (float: number | null) => addUp(float || 0, preview.figures.cash.net)

const form = useForm({ openingFloat: last?.openingFloat ?? null, cashCounted: null as number | null, note: '' }, ({ openingFloat, cashCounted, note }) => {
  const seen = { day: preview.day, replaces: preview.closes.length, cashExpected: expectedFrom(openingFloat) }
  return unwrap(api.POST('/admin/close', { body: { ...seen, openingFloat: openingFloat ?? 0, cashCounted: cashCounted ?? 0, note } })).catch(async (caught: unknown) => {
    await reload()
    throw caught
  })
})

const expected = computed(() => expectedFrom(form.values.openingFloat))
const over = computed(() => {
  const counted = form.values.cashCounted ?? NaN
  return Number.isNaN(counted) ? undefined : addUp(counted, -expected.value)
})
</script>

<template>
  <CashSums :cash="preview.figures.cash" :opening-float="form.values.openingFloat || 0" :expected :over />
  <FormBody :form class="count screen-only" @saved="$emit('closed')">
    <div class="fields">
      <FormField name="openingFloat" :label="t.openingFloat"><NumberInput v-model="form.values.openingFloat" money placeholder="0" /></FormField>
      <FormField name="cashCounted" :label="t.counted" required><NumberInput v-model="form.values.cashCounted" money /></FormField>
    </div>
    <FormField name="note" :label="t.note" :hint="t.closeHint"><ElInput v-model="form.values.note" /></FormField>
    <ElButton type="primary" size="large" native-type="submit" :loading="form.saving">{{ preview.closes.length > 0 ? t.closeAgain : t.close }}</ElButton>
  </FormBody>
</template>

<style scoped>
.count {
  padding-top: 14px;
  border-top: 1px dashed var(--line-strong);
}

.fields {
  grid-template-columns: 1fr 1fr;
}

.el-button {
  width: 100%;
}
</style>
