<script setup lang="ts">
import { Plus, X } from '@lucide/vue'
import { ElButton } from 'element-plus'
import type { Settings } from '@/api/types'
import { words } from '@/i18n/words'
import FormField from '@/ui/FormField.vue'
import IconButton from '@/ui/IconButton.vue'
import NumberInput from '@/ui/NumberInput.vue'
import PanelCard from '@/ui/PanelCard.vue'
import { labels, t } from './messages'
import NumberSetting from './NumberSetting.vue'

const values = defineModel<Settings>({ required: true })

function addBand() {
  const last = values.value.deliveryBands.at(-1)
  values.value.deliveryBands.push({ upTo: (last?.upTo || 0) + 2000, fee: last?.fee ?? values.value.deliveryFee })
}
</script>

<template>
  <PanelCard :title="t.fees">
    <div class="fields">
      <NumberSetting v-model="values.packingFee" name="packingFee" money />
      <NumberSetting v-model="values.minimumOrder" name="minimumOrder" money />
      <NumberSetting v-model="values.deliveryFee" name="deliveryFee" money />
      <NumberSetting v-model="values.freeDeliveryFrom" name="freeDeliveryFrom" money :hint="t.zeroForNever" />
      <NumberSetting v-model="values.deliveryRange" name="deliveryRange" :unit="t.metres" :hint="t.zeroForNone" />
      <NumberSetting v-model="values.deliveryMinutes" name="deliveryMinutes" :unit="words.minutes" />
    </div>
    <h3>{{ labels.deliveryBands }}</h3>
    <div v-for="(band, at) in values.deliveryBands" :key="at" class="band">
      <FormField :name="`deliveryBands.${at}.upTo`" :label="t.upTo" required><NumberInput v-model="band.upTo" :unit="t.metres" /></FormField>
      <FormField :name="`deliveryBands.${at}.fee`" :label="t.fee" required><NumberInput v-model="band.fee" money /></FormField>
      <IconButton :icon="X" :label="words.remove" @click="values.deliveryBands.splice(at, 1)" />
    </div>
    <FormField name="deliveryBands" :hint="t.bandsHint">
      <ElButton :icon="Plus" @click="addBand">{{ t.addBand }}</ElButton>
    </FormField>
  </PanelCard>
</template>

<style scoped>
h3 {
  margin-bottom: 8px;
}

.band {
  display: grid;
  grid-template-columns: 1fr 1fr auto;
  column-gap: 10px;
}

.band > .el-button {
  margin-top: 29px;
}
</style>
