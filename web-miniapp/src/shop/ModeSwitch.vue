<script setup lang="ts">
import { computed } from 'vue'
import type { Mode } from '@/api/types'
import { t } from '@/i18n'
import SegmentedControl from '@/ui/SegmentedControl.vue'

const props = defineProps<{ modes: Mode[]; chosen: Mode }>()
defineEmits<{ choose: [mode: Mode] }>()
const choices = computed(() => props.modes.map((value) => ({ value, label: t.value.modes[value] })))
</script>

<template>
  <SegmentedControl :choices="choices" :chosen="chosen" @choose="$emit('choose', $event)" />
</template>
