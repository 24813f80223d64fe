<script setup lang="ts">
import { ElButton, ElCheckbox, ElInput } from 'element-plus'
import { api, unwrap } from '@/api/client'
import type { Order } from '@/api/types'
import { money } from '@/format/numbers'
import FormDialog from '@/ui/FormDialog.vue'
import FormField from '@/ui/FormField.vue'
import NoticeBar from '@/ui/NoticeBar.vue'
import { useForm } from '@/ui/useForm'
import { cancelReasons, rejectReasons, t } from './messages'
import { callNumber, paysInPerson, refundable, Status } from './order'
import { useOrderActions } from './useOrderActions'

const { order, rejecting } = defineProps<{ order: Order; rejecting: boolean }>()
const actions = useOrderActions()

const field = rejecting ? 'rejectionReason' : 'cancelReason'
const reasons = Object.values(rejecting ? rejectReasons : cancelReasons)

const form = useForm({ rejectionReason: reasons[0] ?? '', cancelReason: reasons[0] ?? '', restock: false }, ({ rejectionReason, cancelReason, restock }) => {
  const { id } = order
  const call = rejecting ? api.PUT('/admin/order/rejection', { body: { id, rejectionReason } }) : api.PUT('/admin/order/cancel', { body: { id, cancelReason, restock } })
  return actions.attempt(order, unwrap(call))
})
</script>

<template>
  <FormDialog :form danger :title="(rejecting ? t.rejectTitle : t.cancelTitle)(callNumber(order))" :action="rejecting ? t.reject : t.cancel">
    <div class="reasons row wrap">
      <ElButton v-for="reason in reasons" :key="reason" round :type="form.values[field] === reason ? 'primary' : 'default'" plain @click="form.values[field] = reason">
        {{ reason }}
      </ElButton>
    </div>
    <FormField :name="field" :label="t.reason" required><ElInput v-model="form.values[field]" /></FormField>
    <FormField v-if="order.status > Status.waiting" name="restock"><ElCheckbox v-model="form.values.restock" :label="t.restock" /></FormField>
    <NoticeBar v-if="refundable(order) > 0" tone="warn">{{ (paysInPerson(order) ? t.handBack : t.willRefund)(money(refundable(order))) }}</NoticeBar>
  </FormDialog>
</template>

<style scoped>
.reasons {
  margin-bottom: 16px;
}
</style>
