<script setup lang="ts">
import { computed } from 'vue'
import type { OrderDetail } from '@/api/types'
import { t } from '@/i18n'
import { dayAndTime, msUntil } from '@/shop/clock'
import { countdown, hourMinute } from '@/shop/time'
import { calledNumber, isOpen, stageOf, Status } from './status'

const props = defineProps<{ order: OrderDetail }>()
const stage = computed(() => t.value.order.stages[stageOf(props.order.status, props.order.mode)])

const hint = computed(() => {
  const { status, payDeadline, cancelReason, timeline } = props.order
  if (status === Status.cancelled) {
    const ending = timeline.find((event) => event.status === Status.cancelled)
    return t.value.order.endings[ending?.action ?? ''] ?? (cancelReason || stage.value.hint)
  }
  if (status !== Status.unpaid) return stage.value.hint
  const left = msUntil(payDeadline)
  return left > 0 ? t.value.pay.within(countdown(left)) : t.value.pay.tooLate
})

const expected = computed(() => {
  const { status, mode, estimatedDeliveryTime: time } = props.order
  const lastStatus = mode === 'delivery' ? Status.dispatched : Status.accepted
  return time && status >= Status.waiting && status <= lastStatus ? t.value.order.expected(dayAndTime(time)) : ''
})

const steps = computed(() => {
  const { status: reached, mode, timeline } = props.order
  const icons = ['receipt-text', 'chef-hat', mode === 'delivery' ? 'bike' : 'bell-ring', 'check']
  return icons.map((icon, index) => {
    const status = Status.waiting + index
    const event = timeline.find((entry) => entry.status === status)
    const name = t.value.order.stages[stageOf(status, mode)].step
    return { icon, name, time: event ? hourMinute(event.time) : '', done: reached >= status, current: reached === status }
  })
})
</script>

<template>
  <view class="progress card">
    <view v-if="isOpen(order) && calledNumber(order)" class="ticket">
      <view class="note">{{ t.order.pickupNumber }}</view>
      <view class="number figures">{{ calledNumber(order) }}</view>
    </view>
    <view class="headline" role="heading">{{ stage.name }}</view>
    <view class="figures" :class="order.status === Status.unpaid ? 'accent' : 'soft'">{{ hint }}</view>
    <view v-if="expected" class="expected tag">{{ expected }}</view>
    <view v-if="order.status !== Status.unpaid && order.status !== Status.cancelled" class="steps">
      <view v-for="(step, index) in steps" :key="step.icon" class="step" :class="{ done: step.done, current: step.current }">
        <view v-if="index" class="track" />
        <view class="dot"><view class="icon" :class="`icon-${step.icon}`" /></view>
        <view class="label">{{ step.name }}</view>
        <view class="note figures">{{ step.time }}</view>
      </view>
    </view>
    <slot />
  </view>
</template>

<style scoped>
.progress {
  padding-top: 22px;
  text-align: center;
}

.ticket {
  margin-bottom: 8px;
}

.number {
  color: var(--accent);
  font-size: 56px;
  font-weight: 800;
  letter-spacing: 2px;
  line-height: 1.1;
}

.expected {
  display: inline-block;
  margin-top: 8px;
  padding: 3px 10px;
  font-size: 12px;
}

.steps {
  display: flex;
  margin: 22px -12px 0;
}

.step {
  position: relative;
  display: flex;
  flex: 1;
  flex-direction: column;
  align-items: center;
  color: var(--ink-faint);
}

.track {
  position: absolute;
  top: 16px;
  right: calc(50% + 24px);
  width: calc(100% - 48px);
  height: 2px;
  border-radius: 1px;
  background: var(--line);
}

.dot {
  padding: 8px;
  border-radius: 50%;
  background: var(--well);
  font-size: 18px;
  transition: background 0.3s, box-shadow 0.3s;
}

.label {
  margin-top: 7px;
  font-size: 12px;
}

.done {
  color: var(--ink);
}

.done .dot,
.done .track {
  background: var(--accent);
  color: #fff;
}

.current .dot {
  box-shadow: 0 0 0 5px var(--accent-wash);
}
</style>
