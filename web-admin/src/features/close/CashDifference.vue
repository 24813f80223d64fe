<script setup lang="ts">
import { money } from '@/format/numbers'
import ToneTag from '@/ui/ToneTag.vue'
import { t } from './messages'

defineProps<{ over: number }>()
</script>

<template>
  <ToneTag v-if="over === 0" tone="good">{{ t.agrees }}</ToneTag>
  <ToneTag v-else-if="over > 0" tone="warn">{{ t.over(money(over)) }}</ToneTag>
  <ToneTag v-else tone="bad">{{ t.short(money(-over)) }}</ToneTag>
</template>
