<script setup lang="ts">
import { onLoad, onShareAppMessage, onShow } from '@dcloudio/uni-app'
import { computed, watch } from 'vue'
import { addressBook, chosenAddress } from '@/address/addresses'
import DestinationRow from '@/address/DestinationRow.vue'
import { send } from '@/api/http'
import { say, t } from '@/i18n'
import { goHome, open } from '@/navigation'
import { onPush, PushType } from '@/push'
import CaptchaSheet from '@/sale/CaptchaSheet.vue'
import SaleHero from '@/sale/SaleHero.vue'
import { phaseOf } from '@/sale/sales'
import { usePurchase } from '@/sale/usePurchase'
import { logIn, logInFor, token } from '@/session/session'
import ModeSwitch from '@/shop/ModeSwitch.vue'
import { loadShop, mode, shopInfo, takeawayModes } from '@/shop/shop'
import AppButton from '@/ui/AppButton.vue'
import AppPage from '@/ui/AppPage.vue'
import BottomBar from '@/ui/BottomBar.vue'
import { toast, useAction } from '@/ui/feedback'
import LoadState from '@/ui/LoadState.vue'
import NoticeLine from '@/ui/NoticeLine.vue'
import { useLoad } from '@/ui/useLoad'
import { useTitle, useWhileShown } from '@/ui/usePage'

let id = 0
const { data: sale, failure, load } = useLoad(async () => {
  await shopInfo()
  return send('get', '/user/seckill/{id}/detail', { path: { id } })
})
const handover = computed(() => (mode.value === 'table' ? (takeawayModes.value[0] ?? 'pickup') : mode.value))
const addressId = () => (handover.value === 'delivery' ? chosenAddress.value?.id : undefined)
const { state, result, captcha, refusal, newCaptcha, buy, check } = usePurchase(() => id, addressId)
const { busy, run } = useAction()

const phase = computed(() => sale.value && phaseOf(sale.value))
const outcomeSigns = { queued: 'spinner', won: 'icon icon-party-popper', released: 'icon icon-circle-x' }
const outcome = computed(() => {
  if (result.value?.released) return 'released'
  return state.value === 'won' || state.value === 'queued' ? state.value : undefined
})
const sorry = computed(() => {
  if (captcha.value || outcome.value) return ''
  return refusal.value || (state.value === 'lost' && say(result.value?.reason)) || (phase.value === 'soldOut' ? t.value.sale.allGone : '')
})

useTitle(() => t.value.sale.title)
onLoad((given) => (id = Number(given?.id)))
onShow(refreshMine)
watch(token, refreshMine)
useWhileShown(60, loadShop)
useWhileShown(5, load)
useWhileShown(1, () => state.value === 'queued' && check())
onPush(PushType.saleResult, ({ saleId }) => saleId === id && check())
onShareAppMessage(() => ({ title: sale.value?.name, path: `/pages/sale?id=${id}` }))

function refreshMine() {
  void Promise.all([check(), addressBook.load()])
}

async function start() {
  await logInFor(handover.value)
  if (handover.value === 'delivery' && !addressBook.data.value) await addressBook.load()
  if (handover.value === 'delivery' && !addressId()) return toast(t.value.checkout.needAddress)
  refusal.value = ''
  await (sale.value?.captcha ? newCaptcha() : purchase())
}

async function purchase(answer?: string) {
  await buy(answer)
  void load()
}
</script>

<template>
  <AppPage>
    <view v-if="sale">
      <view class="cards stack">
        <LoadState v-if="failure" stale :failure="failure" @retry="load" />
        <view v-if="outcome" class="outcome card row" role="status">
          <view class="sign" :class="outcomeSigns[outcome]" />
          <view class="grow">
            <view class="title">{{ t.sale.outcomes[outcome].name }}</view>
            <view class="note">{{ t.sale.outcomes[outcome].hint }}</view>
          </view>
        </view>
        <SaleHero :sale="sale" />
        <template v-if="!outcome && phase !== 'ended'">
          <ModeSwitch v-if="takeawayModes.length > 1" :modes="takeawayModes" :chosen="handover" @choose="mode = $event" />
          <view class="card card--list"><DestinationRow :mode="handover" /></view>
        </template>
        <view class="rules note">{{ t.sale.rules }}</view>
      </view>
      <BottomBar :tall="Boolean(sorry)">
        <view class="stack">
          <NoticeLine v-if="sorry" :text="sorry" />
          <AppButton v-if="state === 'won'" @press="open('order', `id=${result?.orderId}`)">{{ t.sale.toOrder }}</AppButton>
          <AppButton v-else-if="state === 'queued'" busy>{{ t.sale.outcomes.queued.name }}</AppButton>
          <AppButton v-else-if="phase === 'live'" :busy="busy" @press="run(start)">{{ t.sale.buy }}</AppButton>
          <AppButton v-else-if="phase === 'upcoming'" :disabled="Boolean(token)" @press="run(logIn)">{{ token ? t.sale.notYet : t.sale.logInEarly }}</AppButton>
          <AppButton v-else kind="outline" @press="goHome('menu')">{{ t.toMenu }}</AppButton>
        </view>
      </BottomBar>
    </view>
    <LoadState v-else :failure="failure" @retry="load" />
    <CaptchaSheet
      v-if="captcha"
      :picture="captcha.image"
      :refusal="refusal"
      :busy="busy"
      @answer="(text) => run(() => purchase(text))"
      @another="run(newCaptcha)"
      @close="captcha = undefined"
    />
  </AppPage>
</template>

<style scoped>
.outcome {
  gap: 14px;
}

.sign {
  color: var(--accent);
  font-size: 32px;
}

.rules {
  padding: 0 8px;
}
</style>
