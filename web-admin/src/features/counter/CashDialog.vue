<script setup lang="ts">
import { computed } from 'vue'
import { asFailure, Failure } from '@/api/failure'
import { addUp, money } from '@/format/numbers'
import FormDialog from '@/ui/FormDialog.vue'
import FormField from '@/ui/FormField.vue'
import NumberInput from '@/ui/NumberInput.vue'
import { useForm } from '@/ui/useForm'
import { likelyTenders } from './bill'
import ChoiceChip from './ChoiceChip.vue'
import { t } from './messages'
import type { Till } from './useTill'

/** The total stays as the clerk announced it, until the server says that it has changed. */
const due = defineModel<number>('due', { required: true })
const { till } = defineProps<{ till: Till }>()

const changeFrom = (tendered: number | null) => addUp(tendered ?? due.value, -due.value)

const form = useForm({ tendered: null as number | null }, async ({ tendered }) => {
  if (changeFrom(tendered) < 0) throw Failure.at('tendered', t.tooLittle)
  await till.ringUp(due.value, changeFrom(tendered)).catch((caught: unknown) => {
    if (asFailure(caught).code === 'order.price_changed') due.value = till.quote.data?.amount ?? due.value
    throw caught
  })
})
const change = computed(() => changeFrom(form.values.tendered))
</script>

<template>
  <FormDialog :form :title="t.takeCash" :action="t.ringUp">
    <div class="sums">
      <div role="group" :aria-label="t.due"><span>{{ t.due }}</span><strong>{{ money(due) }}</strong></div>
      <div role="group" :aria-label="t.change" :class="change < 0 ? 'tone-bad' : 'tone-good'">
        <span>{{ change < 0 ? t.short : t.change }}</span>
        <strong>{{ Number.isNaN(change) ? '—' : money(Math.abs(change)) }}</strong>
      </div>
    </div>
    <FormField name="tendered" :label="t.tendered"><NumberInput v-model="form.values.tendered" money size="large" :placeholder="due.toFixed(2)" /></FormField>
    <div class="notes">
      <ChoiceChip :chosen="change === 0" @click="form.values.tendered = null">{{ t.exact }}</ChoiceChip>
      <ChoiceChip v-for="sum in likelyTenders(due)" :key="sum" :chosen="form.values.tendered === sum" @click="form.values.tendered = sum">¥{{ sum }}</ChoiceChip>
    </div>
  </FormDialog>
</template>

<style scoped>
.sums,
.notes {
  display: grid;
  grid-auto-columns: minmax(0, 1fr);
  grid-auto-flow: column;
  gap: 8px;
}

.sums {
  margin-bottom: 16px;
}

.sums > div {
  display: grid;
  padding: 12px 14px;
  border-radius: 12px;
}

.sums > :first-child {
  background: var(--paper-deep);
}

strong {
  font-size: clamp(22px, 6vw, 30px);
  letter-spacing: -0.02em;
}

.notes > button {
  min-width: 0;
  height: 52px;
  padding: 0;
  font-size: 16px;
}
</style>
