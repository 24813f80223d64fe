<script setup lang="ts">
import { Banknote, ChevronDown, CircleCheck, ReceiptText } from '@lucide/vue'
import { ElButton, ElInput } from 'element-plus'
import { computed, ref, toRef, useTemplateRef, watch } from 'vue'
import { t as orderTexts } from '@/features/orders/messages'
import { callNumber } from '@/features/orders/order'
import { useOpenedOrder } from '@/features/orders/useOpenedOrder'
import { money } from '@/format/numbers'
import { words } from '@/i18n/words'
import EmptyState from '@/ui/EmptyState.vue'
import { confirmed, useCommands } from '@/ui/feedback'
import IconButton from '@/ui/IconButton.vue'
import NoticeBar from '@/ui/NoticeBar.vue'
import BillDetails from './BillDetails.vue'
import CashDialog from './CashDialog.vue'
import { t } from './messages'
import PortionStepper from './PortionStepper.vue'
import type { Sale, Till } from './useTill'

const { till } = defineProps<{ till: Till; closable?: boolean }>()
defineEmits<{ close: [] }>()
const bill = toRef(() => till.bill)
const opened = useOpenedOrder()
const commands = useCommands()
const blocked = computed(() => till.lines.length === 0 || !!till.problem)

const list = useTemplateRef('list')
watch(() => till.lines.length, (now, before) => now > before && list.value?.scrollTo({ top: list.value.scrollHeight }), { flush: 'post' })

/** The total that the cash dialog is open for. */
const due = ref<number>()
const unanswered = computed(() => till.frozen && due.value === undefined && !commands.isBusy('later'))
const takeCash = async () => (due.value = await till.total())

const payLater = () =>
  commands.run('later', async () => {
    const total = await till.total()
    if (total !== undefined) await till.ringUp(total)
  })

async function clear() {
  if (await confirmed({ title: t.clearTitle, body: till.frozen ? t.clearPending : words.cannotUndo, action: t.clear })) till.clear()
}

function moneyOf({ amount, change }: Sale) {
  if (change === undefined) return t.toCollect(money(amount))
  return change > 0 ? t.changeDue(money(change)) : t.paid(money(amount))
}
</script>

<template>
  <section class="bill" :aria-label="t.bill">
    <header class="row">
      <h2 class="grow">{{ t.bill }} <span v-if="till.lines.length > 0" class="faint small">{{ t.portions(till.portions()) }}</span></h2>
      <ElButton v-if="till.lines.length > 0" text :disabled="till.sending" @click="clear">{{ t.clear }}</ElButton>
      <IconButton v-if="closable" :icon="ChevronDown" :label="words.close" @click="$emit('close')" />
    </header>

    <div ref="list" class="body">
      <BillDetails :till :inert="till.frozen" />
      <ul v-if="till.lines.length > 0" class="ruled" :inert="till.frozen">
        <li v-for="line in till.lines" :key="line.key" class="row">
          <div class="grow">
            <strong>{{ line.item.name }}</strong>
            <p class="faint small">{{ line.label }}</p>
          </div>
          <span :class="{ 'link small': line.unavailable }">{{ line.unavailable ? t.unavailable : money(line.price * line.number) }}</span>
          <PortionStepper :name="line.item.name" :count="line.number" @step="till.add({ ...line, number: $event })" />
        </li>
      </ul>
      <div v-else-if="till.sale" class="sale" role="status">
        <p class="sent row"><CircleCheck :size="18" />{{ t.sent }}</p>
        <p class="call">{{ callNumber(till.sale) }}</p>
        <p class="owed" :class="till.sale.change === undefined ? 'tone-warn' : 'tone-good'">{{ moneyOf(till.sale) }}</p>
        <button type="button" class="link" @click="opened.open(till.sale.id)">{{ t.details }}</button>
      </div>
      <EmptyState v-else class="idle" :icon="ReceiptText" :text="t.emptyBill" />
    </div>

    <footer v-if="closable && till.sale"><ElButton type="primary" size="large" @click="$emit('close')">{{ t.next }}</ElButton></footer>
    <footer v-else>
      <ElInput v-model="bill.details.remark" :disabled="till.frozen" maxlength="200" :placeholder="orderTexts.remark" :aria-label="orderTexts.remark" />
      <NoticeBar v-if="unanswered" tone="warn">{{ t.mayExist }}</NoticeBar>
      <NoticeBar v-else-if="till.problem || till.quote.failure" tone="warn">{{ till.problem || till.quote.failure?.message }}</NoticeBar>
      <dl>
        <div v-if="till.quote.data?.packAmount" class="row spread faint"><dt>{{ orderTexts.packing }}</dt><dd>{{ money(till.quote.data.packAmount) }}</dd></div>
        <div v-if="till.quote.data?.deliveryFee" class="row spread faint"><dt>{{ orderTexts.deliveryFee }}</dt><dd>{{ money(till.quote.data.deliveryFee) }}</dd></div>
        <div class="row spread total"><dt>{{ orderTexts.total }}</dt><dd>{{ money(bill.pending?.body.expectedAmount ?? till.quote.data?.amount ?? 0) }}</dd></div>
      </dl>
      <ElButton v-if="unanswered" size="large" type="primary" :loading="till.sending" @click="commands.run('again', till.send)">{{ t.sendAgain }}</ElButton>
      <div v-else class="pay row">
        <ElButton size="large" :disabled="blocked" :loading="commands.isBusy('later')" @click="payLater">{{ t.payLater }}</ElButton>
        <ElButton size="large" type="primary" class="grow" :icon="Banknote" :disabled="blocked || commands.isBusy('later')" @click="takeCash">{{ t.takeCash }}</ElButton>
      </div>
    </footer>
    <CashDialog v-if="due !== undefined" v-model:due="due" :till @close="due = undefined" />
  </section>
</template>

<style scoped>
.bill {
  display: flex;
  flex-direction: column;
  height: 100%;
}

header {
  flex: none;
  height: 52px;
  padding: 0 8px 0 16px;
}

h2 span {
  margin-left: 4px;
  font-weight: 400;
}

.body {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: 4px;
  padding-inline: 16px;
  overflow-y: auto;
  overscroll-behavior: contain;
}

.idle,
.sale {
  margin-block: auto;
}

.sale {
  display: grid;
  gap: 10px;
  justify-items: center;
  padding-block: 16px;
}

.sent {
  color: var(--good);
  font-weight: 600;
}

.call {
  font-size: 60px;
  font-weight: 700;
  letter-spacing: -0.03em;
  line-height: 1;
}

.owed {
  padding: 8px 16px;
  border-radius: 10px;
  font-size: 18px;
  font-weight: 650;
}

footer {
  display: grid;
  gap: 10px;
  padding: 12px 16px 16px;
  border-top: 1px dashed var(--line-strong);
}

.total {
  font-weight: 650;
}

.total dd {
  font-size: 26px;
  letter-spacing: -0.02em;
}

footer .el-button {
  height: 52px;
  font-size: 16px;
}
</style>
