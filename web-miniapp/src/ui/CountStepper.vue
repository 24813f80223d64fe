<script setup lang="ts">
import { t } from '@/i18n'

/** At a count of zero only the plus shows. `name` says what is counted, for screen readers. */
defineProps<{ count: number; name: string; full?: boolean }>()
defineEmits<{ step: [by: number] }>()
</script>

<template>
  <view class="stepper" @click.stop>
    <template v-if="count > 0">
      <view class="target" role="button" :aria-label="t.cart.less(name)" @click.stop="$emit('step', -1)">
        <view class="knob less"><view class="icon icon-minus" /></view>
      </view>
      <view class="count figures" role="status">{{ count }}</view>
    </template>
    <view class="target more" role="button" :aria-label="t.cart.more(name)" @click.stop="$emit('step', 1)">
      <view class="knob" :class="{ full }"><view class="icon icon-plus" /></view>
    </view>
  </view>
</template>

<style scoped>
.stepper {
  display: flex;
  flex: none;
  align-items: center;
  margin: -7px;
  touch-action: manipulation;
}

.target {
  padding: 7px;
}

.knob {
  display: flex;
  align-items: center;
  justify-content: center;
  width: 26px;
  height: 26px;
  border-radius: 50%;
  background: var(--accent);
  color: #fff;
  font-size: 16px;
}

.less {
  border: 1px solid #d6cdc0;
  background: var(--card);
  color: var(--ink);
}

.full {
  background: #d6cdc0;
}

.count {
  min-width: 16px;
  font-size: 15px;
  font-weight: 600;
  text-align: center;
}
</style>
