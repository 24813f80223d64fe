<script setup lang="ts">
import { ElButton } from 'element-plus'
import type { OrderDetails } from '@/api/types'
import { useSession } from '@/features/session/useSession'
import { useShop } from '@/features/shop/useShop'
import { money } from '@/format/numbers'
import { textFor } from '@/i18n/locale'
import ToneTag from '@/ui/ToneTag.vue'
import { events, moneyStates, paymentMethods, t } from './messages'
import { actorOf, useOrderActions } from './useOrderActions'

defineProps<{ order: OrderDetails }>()
const shop = useShop()
const session = useSession()
const actions = useOrderActions()

const joined = (...parts: string[]) => parts.filter(Boolean).join(' · ')
const tones = { pending: 'warn', done: 'good', closed: 'plain', failed: 'bad' } as const

/** A payment's note is the code of its method. */
const noteOf = (event: OrderDetails['timeline'][number]) => (['paid', 'collected'].includes(event.action) ? textFor(paymentMethods, event.note) : event.note)
</script>

<template>
  <section v-if="order.payments.length > 0" :aria-label="t.money">
    <h3>{{ t.money }}</h3>
    <ul class="ruled">
      <li v-for="payment in order.payments" :key="payment.number" class="row">
        <div class="grow">
          {{ paymentMethods[payment.method] }}
          <p class="faint small">{{ joined(shop.short(payment.paidTime ?? payment.createTime), payment.employeeName) }}</p>
        </div>
        <ToneTag :tone="tones[payment.state]">{{ moneyStates[payment.state] }}</ToneTag>
        <strong>{{ money(payment.amount) }}</strong>
      </li>
      <li v-for="refund in order.refunds" :key="refund.number" class="row wrap">
        <div class="grow">
          {{ t.refund }}
          <p class="faint small">{{ joined(shop.short(refund.createTime), refund.employeeName, refund.reason) }}</p>
        </div>
        <ToneTag :tone="tones[refund.state]">{{ moneyStates[refund.state] }}</ToneTag>
        <strong>{{ money(-refund.amount) }}</strong>
        <p v-if="refund.state === 'failed'" class="failure row spread small">
          {{ refund.failure }}
          <ElButton v-if="session.may('manager')" :loading="actions.isBusy(order.id)" @click="actions.retryRefund(order, refund.id)">{{ t.retryRefund }}</ElButton>
        </p>
      </li>
    </ul>
  </section>
  <section :aria-label="t.timeline">
    <h3>{{ t.timeline }}</h3>
    <ol class="timeline">
      <li v-for="(event, index) in order.timeline" :key="index">
        <p class="row spread">
          {{ events[event.action] }} <span class="faint small">{{ shop.short(event.time) }}</span>
        </p>
        <p class="faint small">{{ joined(actorOf(event), noteOf(event)) }}</p>
      </li>
    </ol>
  </section>
</template>

<style scoped>
.failure {
  width: 100%;
  color: var(--bad);
}

.timeline {
  margin: 10px 0 0 4px;
}

.timeline li {
  position: relative;
  padding: 0 0 12px 20px;
}

.timeline li::before,
.timeline li:not(:last-child)::after {
  position: absolute;
  background: var(--line-strong);
  content: '';
}

.timeline li::before {
  top: 6px;
  left: -4px;
  width: 9px;
  height: 9px;
  border-radius: 50%;
}

.timeline li::after {
  top: 15px;
  bottom: -6px;
  left: 0;
  width: 1px;
}

.timeline li:last-child::before {
  background: var(--accent);
}
</style>
