<script setup lang="ts">
import { ElInput } from 'element-plus'
import { ref, watch } from 'vue'
import { parseNumber } from '@/format/numbers'

/** Blank is null, and unreadable text is NaN, which a form refuses. Nothing typed is ever rounded or dropped. */
const model = defineModel<number | null | undefined>({ required: true })
const props = defineProps<{ money?: boolean; decimals?: number; unit?: string }>()

const read = (typed: string) => parseNumber(typed, props.decimals ?? (props.money ? 2 : 0))
const text = ref('')

watch(
  model,
  (value) => {
    if (!Object.is(value ?? null, read(text.value))) text.value = String(value ?? '')
  },
  { immediate: true },
)
</script>

<template>
  <ElInput v-model="text" :inputmode="money || decimals ? 'decimal' : 'numeric'" @input="model = read($event)">
    <template v-if="money" #prefix>¥</template>
    <template v-if="unit" #suffix>{{ unit }}</template>
  </ElInput>
</template>
