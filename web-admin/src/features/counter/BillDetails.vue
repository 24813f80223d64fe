<script setup lang="ts">
import { Phone } from '@lucide/vue'
import { ElButton, ElInput, ElOption, ElSegmented, ElSelect } from 'element-plus'
import { computed, ref, toRef, watch } from 'vue'
import { api, unwrap } from '@/api/client'
import { modes, t as orderTexts } from '@/features/orders/messages'
import { useShop } from '@/features/shop/useShop'
import { money } from '@/format/numbers'
import { words } from '@/i18n/words'
import { useLoad } from '@/ui/useLoad'
import { t } from './messages'
import type { Till } from './useTill'

/** Who the bill is for, and where and when the food goes. */
const { till } = defineProps<{ till: Till }>()
const bill = toRef(() => till.bill)
const shop = useShop()

const modeOptions = computed(() => (['table', 'pickup', 'delivery'] as const).map((value) => ({ value, label: modes[value] })))
const tables = useLoad(() => unwrap(api.GET('/admin/table/list')))

const askedForContact = ref(false)
watch(() => till.serial, () => (askedForContact.value = false))
const byPhone = computed(() => {
  const { mode, details, slot } = bill.value
  return mode === 'delivery' || (mode === 'pickup' && (askedForContact.value || !!(details.consignee || details.phone || slot)))
})
const slots = useLoad(
  async () => (byPhone.value ? unwrap(api.GET('/admin/order/counter/slots', { params: { query: { mode: bill.value.mode } } })) : []),
  () => byPhone.value && `${bill.value.mode} ${till.serial}`,
)
</script>

<template>
  <div class="details">
    <ElSegmented v-model="bill.mode" block class="whole" :options="modeOptions" :aria-label="orderTexts.mode" />
    <ElSelect v-if="bill.mode === 'table' && tables.data?.length" v-model="bill.tableId" class="whole" clearable :placeholder="t.noTable" :aria-label="t.table">
      <ElOption v-for="table in tables.data" :key="table.id" :value="table.id" :label="table.name" />
    </ElSelect>
    <template v-if="byPhone">
      <ElInput v-model="bill.details.consignee" maxlength="50" :placeholder="t.consignee" :aria-label="t.consignee" @focus="askedForContact = true" />
      <ElInput v-model="bill.details.phone" type="tel" :placeholder="words.phone" :aria-label="words.phone" @focus="askedForContact = true" />
      <template v-if="bill.mode === 'delivery'">
        <ElInput v-model="bill.details.address" class="whole" maxlength="300" :placeholder="orderTexts.address" :aria-label="orderTexts.address" />
        <ElSelect v-if="shop.info?.deliveryBands.length" v-model="bill.distance" class="whole" clearable :placeholder="t.distance" :aria-label="t.distance">
          <ElOption v-for="{ upTo, fee } in shop.info.deliveryBands" :key="upTo" :value="Math.min(upTo, shop.info.deliveryRange || upTo)" :label="t.band(upTo / 1000, money(fee))" />
        </ElSelect>
      </template>
      <ElSelect v-if="slots.data?.length" v-model="bill.slot" class="whole" clearable :placeholder="t.soonest" :aria-label="orderTexts.wantedAt">
        <ElOption v-for="{ time, full } in slots.data" :key="time" :value="time" :label="shop.short(time)" :disabled="full" />
      </ElSelect>
    </template>
    <ElButton v-else-if="bill.mode === 'pickup'" class="whole" :icon="Phone" @click="askedForContact = true">{{ t.phoneOrder }}</ElButton>
  </div>
</template>

<style scoped>
.details {
  display: grid;
  grid-template-columns: 2fr 3fr;
  gap: 8px;
}

.whole {
  grid-column: 1 / -1;
}

.el-segmented {
  min-height: 44px;
}
</style>
