<script setup lang="ts">
import { ElOption, ElSelect, ElSwitch } from 'element-plus'
import { computed } from 'vue'
import type { Settings } from '@/api/types'
import { useSession } from '@/features/session/useSession'
import { words } from '@/i18n/words'
import FormField from '@/ui/FormField.vue'
import PanelCard from '@/ui/PanelCard.vue'
import { labels, t } from './messages'
import NumberSetting from './NumberSetting.vue'

const values = defineModel<Settings>({ required: true })
const session = useSession()

const switches = ['delivery', 'pickup', 'dineIn', 'payOnHandover', 'autoAccept'] as const
const slotLengths = [10, 15, 20, 30, 60] as const
const hints = computed<Partial<Record<keyof Settings, string>>>(() => ({ autoAccept: t.autoAcceptHint, payOnHandover: t.ownerOnly }))
</script>

<template>
  <PanelCard :title="t.orders">
    <div class="switches ruled">
      <div v-for="name in switches" :key="name" class="row spread">
        <div>
          {{ labels[name] }}
          <p class="faint small">{{ hints[name] }}</p>
        </div>
        <ElSwitch v-model="values[name]" :aria-label="labels[name]" :disabled="name === 'payOnHandover' && !session.may('owner')" />
      </div>
    </div>
    <div class="fields">
      <NumberSetting v-model="values.prepMinutes" name="prepMinutes" :unit="words.minutes" />
      <NumberSetting v-model="values.acceptWithinMinutes" name="acceptWithinMinutes" :hint="t.acceptHint" :unit="words.minutes" />
      <NumberSetting v-model="values.maxOpenOrders" name="maxOpenOrders" />
    </div>
  </PanelCard>
  <PanelCard :title="t.ahead">
    <div class="fields">
      <NumberSetting v-model="values.orderAheadDays" name="orderAheadDays" :unit="t.days" :hint="t.aheadHint" />
      <FormField name="slotMinutes" :label="labels.slotMinutes" required>
        <ElSelect v-model="values.slotMinutes">
          <ElOption v-for="minutes in slotLengths" :key="minutes" :value="minutes" :label="`${minutes} ${words.minutes}`" />
        </ElSelect>
      </FormField>
      <NumberSetting v-model="values.slotCapacity" name="slotCapacity" :hint="t.zeroForNone" />
    </div>
  </PanelCard>
</template>

<style scoped>
.switches {
  margin: -8px 0 12px;
}

.switches > * {
  padding-block: 6px;
}
</style>
