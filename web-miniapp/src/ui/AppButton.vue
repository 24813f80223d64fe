<script setup lang="ts">
const props = defineProps<{ kind?: 'quiet' | 'outline'; small?: boolean; busy?: boolean; disabled?: boolean }>()
const emit = defineEmits<{ press: [] }>()

function press() {
  if (!props.busy && !props.disabled) emit('press')
}
</script>

<template>
  <view
    class="button"
    :class="[kind, { small, disabled }]"
    role="button"
    :aria-disabled="disabled || busy"
    hover-class="pressed"
    :hover-stay-time="80"
    @click.stop="press"
  >
    <view v-if="busy" class="spinner" />
    <slot />
  </view>
</template>

<style scoped>
.button {
  display: flex;
  flex: none;
  align-items: center;
  justify-content: center;
  gap: 8px;
  height: 46px;
  padding: 0 24px;
  border: 1px solid transparent;
  border-radius: 23px;
  background: var(--accent);
  color: #fff;
  font-size: 16px;
  font-weight: 600;
  white-space: nowrap;
}

.small {
  height: 34px;
  padding: 0 14px;
  font-size: 13px;
  font-weight: 500;
}

.quiet {
  border-color: #ddd4c7;
  background: var(--card);
  color: var(--ink);
  font-weight: 500;
}

.outline {
  border-color: var(--accent);
  background: var(--card);
  color: var(--accent-deep);
}

.disabled {
  border-color: transparent;
  background: #e4ddd2;
  color: var(--ink-faint);
}

.pressed {
  opacity: 0.8;
}
</style>
