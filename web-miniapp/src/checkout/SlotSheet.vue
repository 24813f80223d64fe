<script setup lang="ts">
import { computed, ref } from 'vue'
import { query } from '@/api/client'
import { t } from '@/i18n'
import { dayName } from '@/shop/clock'
import { mode, shop } from '@/shop/shop'
import { hourMinute } from '@/shop/time'
import BottomSheet from '@/ui/BottomSheet.vue'
import LoadState from '@/ui/LoadState.vue'
import { useLoad } from '@/ui/useLoad'

/** An empty slot means as soon as possible. */
const props = defineProps<{ title: string; chosen: string }>()
defineEmits<{ choose: [slot: string]; close: [] }>()

const { data: slots, failure, load } = useLoad(() => query('get', '/user/order/slots', { query: { mode: mode.value } }))
const days = computed(() => [...new Set(slots.value?.map((slot) => dayName(slot.time)))])
const pickedDay = ref(props.chosen && dayName(props.chosen))
const day = computed(() => pickedDay.value || days.value[0])
const slotsOfDay = computed(() => slots.value?.filter((slot) => dayName(slot.time) === day.value))

void load()
</script>

<template>
  <BottomSheet :title="title" @close="$emit('close')">
    <view v-if="slots" class="slots stack">
      <view v-if="shop?.open" class="chip" :class="{ 'chip--on': !chosen }" role="button" @click="$emit('choose', '')">{{ t.checkout.asap }}</view>
      <view v-if="days.length" class="chips">
        <view v-for="name in days" :key="name" class="day" :class="{ shown: name === day }" role="tab" :aria-selected="name === day" @click="pickedDay = name">
          {{ name }}
        </view>
      </view>
      <view v-else class="note">{{ t.checkout.noSlots }}</view>
      <view class="grid">
        <view
          v-for="slot in slotsOfDay"
          :key="slot.time"
          class="time chip figures"
          :class="{ 'chip--on': slot.time === chosen, 'chip--off': slot.full }"
          role="button"
          :aria-disabled="slot.full"
          @click="slot.full || $emit('choose', slot.time)"
        >
          {{ hourMinute(slot.time) }}{{ slot.full ? ` ${t.checkout.slotFull}` : '' }}
        </view>
      </view>
    </view>
    <LoadState v-else :failure="failure" @retry="load" />
  </BottomSheet>
</template>

<style scoped>
.slots {
  min-height: 44vh;
}

.day {
  margin-right: 12px;
  padding: 6px 2px;
  border-bottom: 2px solid transparent;
  color: var(--ink-faint);
}

.shown {
  border-color: var(--accent);
  color: var(--ink);
  font-weight: 600;
}

.grid {
  display: grid;
  grid-template-columns: repeat(4, 1fr);
  gap: 8px;
}

.time {
  min-width: 0;
  padding: 8px 0;
}
</style>
