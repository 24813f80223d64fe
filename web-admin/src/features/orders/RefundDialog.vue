<script setup lang="ts">
import { ElInput, ElInputNumber, ElSegmented } from 'element-plus'
import { api, unwrap } from '@/api/client'
import { Failure } from '@/api/failure'
import type { Order } from '@/api/types'
import { addUp, money } from '@/format/numbers'
import { toast } from '@/ui/feedback'
import FormDialog from '@/ui/FormDialog.vue'
import FormField from '@/ui/FormField.vue'
import { useForm } from '@/ui/useForm'
import { t } from './messages'
import { callNumber, paysInPerson, refundable } from './order'
import { fetchDetails, useOrderActions } from './useOrderActions'

const { order } = defineProps<{ order: Order }>()
const actions = useOrderActions()

const lines = order.orderDetailList.filter((line) => line.number > line.refundedNumber)
const scopes = [
  { value: 'items', label: t.refundItems },
  { value: 'whole', label: t.refundWhole(money(refundable(order))) },
]

const form = useForm({ scope: 'items', items: lines.map(() => 0), reason: '' }, async ({ scope, items, reason }) => {
  const chosen = lines.map((line, at) => ({ lineId: line.id, number: items[at] ?? 0 })).filter((item) => item.number > 0)
  if (scope === 'items' && chosen.length === 0) throw Failure.at('items', t.refundPick)
  const body = { id: order.id, reason, items: scope === 'items' ? chosen : undefined, expectedRefundedAmount: order.refundedAmount }
  await actions.attempt(order, unwrap(api.POST('/admin/order/refund', { body })))
  const after = paysInPerson(order) ? await fetchDetails(order.id).catch(() => undefined) : undefined
  if (after) toast(t.handBack(money(addUp(after.refundedAmount, -body.expectedRefundedAmount))), 'warning')
  else toast(t.refundMade)
})
</script>

<template>
  <FormDialog :form danger :title="t.refundTitle(callNumber(order))" :action="t.refund">
    <FormField name="scope"><ElSegmented v-model="form.values.scope" :options="scopes" :aria-label="t.refund" /></FormField>
    <FormField v-if="form.values.scope === 'items'" name="items" :hint="t.refundItemsHint">
      <ul class="ruled">
        <li v-for="(line, at) in lines" :key="line.id" class="row">
          <div class="grow">
            <strong>{{ line.name }}</strong>
            <p class="faint small">{{ money(line.amount) }} ×{{ line.number - line.refundedNumber }} {{ line.dishFlavor }}</p>
          </div>
          <ElInputNumber v-model="form.values.items[at]" :min="0" :max="line.number - line.refundedNumber" :precision="0" :value-on-clear="0" :aria-label="line.name" />
        </li>
      </ul>
    </FormField>
    <FormField name="reason" :label="t.reason" required><ElInput v-model="form.values.reason" /></FormField>
  </FormDialog>
</template>

<style scoped>
ul {
  width: 100%;
}
</style>
