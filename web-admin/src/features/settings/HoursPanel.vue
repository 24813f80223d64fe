<script setup lang="ts">
import { Plus, X } from '@lucide/vue'
import { ElButton, ElCheckboxButton, ElCheckboxGroup, ElDatePicker, ElOption, ElSelect, ElTag } from 'element-plus'
import type { Settings } from '@/api/types'
import { addDays, dayFormat, weekdayOf } from '@/format/time'
import { words } from '@/i18n/words'
import FormField from '@/ui/FormField.vue'
import IconButton from '@/ui/IconButton.vue'
import PanelCard from '@/ui/PanelCard.vue'
import TimeInput from '@/ui/TimeInput.vue'
import { labels, t } from './messages'

const values = defineModel<Settings>({ required: true })

const week = [1, 2, 3, 4, 5, 6, 7]
const aSunday = '2023-01-01'
const zones = Intl.supportedValuesOf('timeZone')

function addHoliday(day: string) {
  if (day) values.value.holidays = [...new Set([...values.value.holidays, day])].sort()
}
</script>

<template>
  <PanelCard :title="t.hours">
    <FormField v-for="(span, at) in values.hours" :key="at" :name="`hours.${at}`">
      <div class="span" role="group" :aria-label="`${labels.hours} ${at + 1}`">
        <ElCheckboxGroup v-model="span.days" class="days" :aria-label="labels.hours">
          <ElCheckboxButton v-for="day in week" :key="day" :value="day">{{ weekdayOf(addDays(aSunday, day)) }}</ElCheckboxButton>
        </ElCheckboxGroup>
        <div class="row">
          <TimeInput v-model="span.open" :aria-label="t.opens" />
          <span class="faint nowrap">– {{ span.close <= span.open ? t.nextDay : '' }}</span>
          <TimeInput v-model="span.close" :aria-label="t.closes" />
          <IconButton :icon="X" :label="words.remove" @click="values.hours.splice(at, 1)" />
        </div>
      </div>
    </FormField>
    <FormField name="hours" :hint="values.hours.length === 0 ? t.allDay : ''">
      <ElButton :icon="Plus" @click="values.hours.push({ days: [...week], open: '10:00', close: '21:00' })">{{ t.addSpan }}</ElButton>
    </FormField>
    <FormField name="holidays" :label="labels.holidays">
      <div class="row wrap">
        <ElTag v-for="(day, at) in values.holidays" :key="day" size="large" closable @close="values.holidays.splice(at, 1)">{{ day }}</ElTag>
        <ElDatePicker :key="values.holidays.length" model-value="" :value-format="dayFormat" :placeholder="t.addHoliday" @update:model-value="addHoliday" />
      </div>
    </FormField>
    <div class="fields">
      <FormField name="timeZone" :label="labels.timeZone" required>
        <ElSelect v-model="values.timeZone" filterable default-first-option :persistent="false">
          <ElOption v-for="zone in zones" :key="zone" :value="zone" />
        </ElSelect>
      </FormField>
      <FormField name="dayCutoff" :label="labels.dayCutoff" :hint="t.cutoffHint" required><TimeInput v-model="values.dayCutoff" /></FormField>
    </div>
  </PanelCard>
</template>

<style scoped>
.span {
  display: grid;
  gap: 8px;
  width: 100%;
  padding: 12px;
  border-radius: 12px;
  background: var(--paper);
}

.span .el-input {
  flex: 1;
  width: 0;
}

.days {
  display: flex;
}

.days :deep(.el-checkbox-button__inner) {
  width: 100%;
  padding: 10px 0;
  font-size: 13px;
}

.days > * {
  --el-checkbox-button-checked-bg-color: var(--accent-tint);
  --el-checkbox-button-checked-text-color: var(--accent-deep);
  --el-checkbox-button-checked-border-color: var(--el-color-primary-light-5);

  flex: 1;
}
</style>
