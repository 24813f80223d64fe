<script setup lang="ts">
import FormField from '@/ui/FormField.vue'
import NumberInput from '@/ui/NumberInput.vue'
import { labels } from './messages'

const model = defineModel<number>({ required: true })
defineProps<{ name: keyof typeof labels; hint?: string; money?: boolean; unit?: string }>()
</script>

<template>
  <FormField :name :label="labels[name]" :hint required><NumberInput v-model="model" :money :unit /></FormField>
</template>
