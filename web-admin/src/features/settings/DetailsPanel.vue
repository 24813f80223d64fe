<script setup lang="ts">
import { ElInput } from 'element-plus'
import type { Settings } from '@/api/types'
import FormField from '@/ui/FormField.vue'
import NumberInput from '@/ui/NumberInput.vue'
import PanelCard from '@/ui/PanelCard.vue'
import { labels, t } from './messages'

const values = defineModel<Settings>({ required: true })
</script>

<template>
  <PanelCard :title="t.details">
    <div class="fields">
      <FormField name="name" :label="labels.name" required><ElInput v-model="values.name" /></FormField>
      <FormField name="phone" :label="labels.phone"><ElInput v-model="values.phone" inputmode="tel" /></FormField>
    </div>
    <FormField name="notice" :label="labels.notice"><ElInput v-model="values.notice" type="textarea" :autosize="{ minRows: 2 }" resize="none" /></FormField>
    <FormField name="address" :label="labels.address"><ElInput v-model="values.address" /></FormField>
    <div class="fields">
      <FormField v-for="name in (['longitude', 'latitude'] as const)" :key="name" :name :label="labels[name]">
        <NumberInput v-model="values[name]" :decimals="15" />
      </FormField>
    </div>
    <p class="faint small">{{ t.pointHint }}</p>
  </PanelCard>
</template>
