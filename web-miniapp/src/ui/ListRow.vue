<script setup lang="ts">
/** A labelled row in a card. With `link` it is a button and shows an arrow. */
defineProps<{ label: string; icon?: string; value?: string; link?: boolean; last?: boolean }>()
defineEmits<{ press: [] }>()
</script>

<template>
  <view class="line row" :class="{ last }" :role="link ? 'button' : undefined" @click="$emit('press')">
    <view v-if="icon" class="sign icon" :class="`icon-${icon}`" />
    <view class="label fixed">{{ label }}</view>
    <view class="grow">
      <view v-if="value" class="value soft">{{ value }}</view>
      <slot />
    </view>
    <view v-if="link" class="arrow icon icon-chevron-right" />
  </view>
</template>

<style scoped>
.line {
  min-height: 52px;
  padding: 8px 0;
  border-bottom: 1px solid var(--line);
}

.last {
  border-bottom: 0;
}

.sign {
  margin-right: 2px;
  color: var(--ink-soft);
  font-size: 18px;
}

.label {
  min-width: 76px;
}

.value {
  text-align: right;
}

.arrow {
  margin-right: -4px;
  color: #b5ab9d;
  font-size: 16px;
}
</style>
