<script setup lang="ts" generic="T extends string | number">
defineProps<{ choices: { value: T; label: string }[]; chosen: T }>()
defineEmits<{ choose: [value: T] }>()
</script>

<template>
  <view class="segments" role="radiogroup">
    <view
      v-for="choice in choices"
      :key="choice.value"
      class="segment"
      :class="{ on: choice.value === chosen }"
      role="radio"
      :aria-checked="choice.value === chosen"
      @click="$emit('choose', choice.value)"
    >
      {{ choice.label }}
    </view>
  </view>
</template>

<style scoped>
.segments {
  display: flex;
  padding: 3px;
  border-radius: 20px;
  background: #eee7dc;
}

.segment {
  flex: 1 0 auto;
  padding: 6px 13px;
  border-radius: 17px;
  color: var(--ink-soft);
  font-size: 13px;
  text-align: center;
  white-space: nowrap;
  transition: background 0.15s, color 0.15s;
}

.on {
  background: var(--ink);
  color: #fff;
}
</style>
