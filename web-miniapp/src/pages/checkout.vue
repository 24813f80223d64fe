<script setup lang="ts">
import { onShow } from '@dcloudio/uni-app'
import { computed, ref } from 'vue'
import { chosenAddress } from '@/address/addresses'
import DestinationRow from '@/address/DestinationRow.vue'
import type { CartLine } from '@/api/types'
import { removeLine } from '@/cart/cart'
import QuoteCard from '@/checkout/QuoteCard.vue'
import SlotSheet from '@/checkout/SlotSheet.vue'
import { useCheckout } from '@/checkout/useCheckout'
import { say, t } from '@/i18n'
import { goHome } from '@/navigation'
import { PayMethod } from '@/order/pay'
import PayMethods from '@/order/PayMethods.vue'
import { phoneKeyboard } from '@/platform'
import { dayAndTime } from '@/shop/clock'
import ModeSwitch from '@/shop/ModeSwitch.vue'
import { loadShop, mode, modes, shop } from '@/shop/shop'
import { hourMinute } from '@/shop/time'
import AppButton from '@/ui/AppButton.vue'
import AppPage from '@/ui/AppPage.vue'
import BottomBar from '@/ui/BottomBar.vue'
import BottomSheet from '@/ui/BottomSheet.vue'
import EmptyState from '@/ui/EmptyState.vue'
import { useAction } from '@/ui/feedback'
import ListRow from '@/ui/ListRow.vue'
import LoadState from '@/ui/LoadState.vue'
import MoneyText from '@/ui/MoneyText.vue'
import NoticeLine from '@/ui/NoticeLine.vue'
import { useTitle, useWhileShown } from '@/ui/usePage'

const { form, payment, quote: quoting, unanswered, refusal, refresh, placeOrder } = useCheckout()
const { data: quote, failure, loading } = quoting
const { methods, method, choose } = payment
const { busy, run } = useAction()
const sheet = ref<'time' | 'tableware'>()
const tablewareChoices = [null, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]

const timeLabel = computed(() => (mode.value === 'delivery' ? t.value.checkout.deliveryTime : t.value.checkout.pickupTime))
const timeText = computed(() => {
  if (form.slot) return dayAndTime(form.slot)
  if (!shop.value?.open || !quote.value) return t.value.checkout.chooseTime
  return t.value.checkout.asapBy(hourMinute(quote.value.estimatedDeliveryTime))
})

/** What stands in the way of ordering. */
const obstacle = computed(() => {
  if (mode.value === 'delivery' && !chosenAddress.value) return t.value.checkout.needAddress
  return say(quote.value?.lines.find((line) => line.problem)?.problem ?? quote.value?.problem)
})
const submitLabel = computed(() => {
  if (unanswered.value) return t.value.retry
  return method.value === PayMethod.online ? t.value.checkout.submitAndPay : t.value.checkout.submit
})

useTitle(() => t.value.checkout.title)
useWhileShown(60, loadShop)
onShow(() => {
  if (!busy.value) void refresh()
})

function remove(line: CartLine) {
  refusal.value = ''
  void run(() => removeLine(line).then(refresh))
}

function fill(changes: Partial<typeof form>) {
  Object.assign(form, changes)
  sheet.value = undefined
}
</script>

<template>
  <AppPage>
    <LoadState v-if="!quote" :failure="failure" @retry="refresh" />
    <EmptyState v-else-if="!quote.lines.length" icon="shopping-bag" :text="t.cart.empty" :action="t.toMenu" @act="goHome('menu')" />
    <view v-else>
      <view class="cards stack" :class="{ locked: unanswered }">
        <ModeSwitch v-if="modes.length > 1" :modes="modes" :chosen="mode" @choose="mode = $event" />
        <view class="card card--list">
          <DestinationRow :mode="mode" />
          <view v-if="mode !== 'table'" class="time">
            <ListRow :label="timeLabel" :value="timeText" :link="shop?.orderAhead" last @press="shop?.orderAhead && (sheet = 'time')" />
          </view>
        </view>
        <QuoteCard :quote="quote" @remove="remove" />
        <view class="card card--list">
          <ListRow v-if="mode === 'pickup'" :label="t.phone">
            <input v-model="form.phone" class="entry" :type="phoneKeyboard" :cursor-spacing="24" :placeholder="t.checkout.phoneHint" placeholder-class="placeholder" />
          </ListRow>
          <ListRow :label="t.checkout.remark" :last="mode === 'table'">
            <input v-model="form.remark" class="entry" :maxlength="100" :cursor-spacing="24" :placeholder="t.checkout.remarkHint" placeholder-class="placeholder" />
          </ListRow>
          <ListRow v-if="mode !== 'table'" :label="t.checkout.tableware" :value="t.checkout.sets(form.tableware)" link last @press="sheet = 'tableware'" />
        </view>
        <PayMethods :methods="methods" :chosen="method" @choose="choose" />
      </view>
      <BottomBar :tall="Boolean(failure || refusal || obstacle)">
        <view class="stack">
          <LoadState v-if="failure" stale :failure="failure" @retry="refresh" />
          <NoticeLine v-else-if="refusal || obstacle" :text="obstacle || refusal" />
          <view class="row">
            <view class="soft">{{ t.checkout.total }}</view>
            <view class="grow accent"><MoneyText :amount="quote.amount" :size="24" /></view>
            <AppButton :busy="busy" :disabled="!unanswered && (loading || Boolean(failure || obstacle) || !method)" @press="run(placeOrder)">
              {{ submitLabel }}
            </AppButton>
          </view>
        </view>
      </BottomBar>
    </view>
    <SlotSheet v-if="sheet === 'time'" :title="timeLabel" :chosen="form.slot" @choose="fill({ slot: $event })" @close="sheet = undefined" />
    <BottomSheet v-if="sheet === 'tableware'" :title="t.checkout.tableware" @close="sheet = undefined">
      <view class="chips">
        <view v-for="(sets, index) in tablewareChoices" :key="index" class="chip" :class="{ 'chip--on': sets === form.tableware }" role="button" @click="fill({ tableware: sets })">
          {{ t.checkout.sets(sets) }}
        </view>
      </view>
    </BottomSheet>
  </AppPage>
</template>

<style scoped>
.locked {
  opacity: 0.6;
  pointer-events: none;
}

.time {
  border-top: 1px solid var(--line);
}

.entry {
  height: 36px;
  font-size: 14px;
  text-align: right;
}
</style>
