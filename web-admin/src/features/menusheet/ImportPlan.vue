<script setup lang="ts">
import { CircleCheck } from '@lucide/vue'
import { computed, ref } from 'vue'
import type { Reply } from '@/api/types'
import { count, money } from '@/format/numbers'
import { inLocale } from '@/i18n/locale'
import FigureRow from '@/ui/FigureRow.vue'
import NoticeBar from '@/ui/NoticeBar.vue'
import ToneTag from '@/ui/ToneTag.vue'
import { t } from './messages'

const shownAtFirst = 200

const { plan } = defineProps<{ plan: Reply<'/admin/dish/import', 'post'> }>()
const showingAll = ref(false)

// Changes come first: they are what a slip of the hand could spoil.
const steps = computed(() => plan.dishes.toSorted((a, b) => Number(a.added) - Number(b.added)).slice(0, showingAll.value ? undefined : shownAtFirst))
const figures = computed(() => (['added', 'changed', 'unchanged'] as const).map((kind) => ({ label: t[kind], value: count(plan[kind]) })))
const notes = computed(() => (['newCategories', 'ignoredSheets', 'ignoredColumns'] as const).filter((kind) => plan[kind].length > 0).map((kind) => t[kind](plan[kind])))
</script>

<template>
  <template v-if="plan.problemCount > 0">
    <NoticeBar tone="bad">{{ t.problems(plan.problemCount) }}</NoticeBar>
    <ul class="list ruled" tabindex="0">
      <li v-for="(problem, index) in plan.problems" :key="index">
        <p><strong>{{ t.place(problem.row, problem.column) }}</strong> <span class="faint small">{{ problem.sheet }}</span></p>
        <p>{{ inLocale(problem.message) }}</p>
      </li>
      <li v-if="plan.problemCount > plan.problems.length" class="faint">{{ t.firstOnly(plan.problems.length) }}</li>
    </ul>
  </template>
  <template v-else-if="steps.length > 0">
    <FigureRow class="counts" :figures />
    <ul class="list ruled" tabindex="0">
      <li v-for="step in steps" :key="step.name" class="row">
        <ToneTag :tone="step.added ? 'good' : 'warn'">{{ step.added ? t.added : t.changed }}</ToneTag>
        <div class="grow">
          <p><strong>{{ step.name }}</strong> <span class="faint small">{{ step.category }}</span></p>
          <p v-for="change in step.changes" :key="change.title.en" class="small">
            {{ inLocale(change.title) }} <del class="faint">{{ change.before || t.blank }}</del> → {{ change.after }}
          </p>
        </div>
        <strong>{{ money(step.price) }}</strong>
      </li>
      <li v-if="steps.length < plan.dishes.length">
        <button type="button" class="link" @click="showingAll = true">{{ t.showAll(plan.dishes.length) }}</button>
      </li>
    </ul>
  </template>
  <NoticeBar v-else-if="plan.unchanged > 0" tone="good" :icon="CircleCheck">{{ t.same }}</NoticeBar>
  <NoticeBar v-else tone="warn">{{ t.empty }}</NoticeBar>
  <div v-if="notes.length > 0" class="faint small">
    <p v-for="note in notes" :key="note">{{ note }}</p>
  </div>
</template>

<style scoped>
.list {
  max-height: 36dvh;
  padding-inline: 14px;
  overflow-y: auto;
  border: 1px solid var(--line);
  border-radius: 12px;
  color: var(--ink);
}

li.row {
  align-items: baseline;
}

.counts > :deep(div) {
  flex-basis: 0;
  padding-block: 8px;
}
</style>
