<script setup lang="ts">
import { ElButton, ElDialog, ElProgress } from 'element-plus'
import { onUnmounted, reactive, ref } from 'vue'
import { asFailure } from '@/api/failure'
import { count } from '@/format/numbers'
import { defineMessages } from '@/i18n/locale'
import { words } from '@/i18n/words'
import DayRange from '@/ui/DayRange.vue'
import NoticeBar from '@/ui/NoticeBar.vue'
import { exportOrders, type Progress } from './exporting'

const props = defineProps<{ title: string; begin: string; end: string }>()
const emit = defineEmits<{ close: [] }>()

const t = defineMessages({
  hint: [
    '导出这些营业日的全部订单，不受其他筛选条件影响。日期留空表示不限；一个文件最多 100 万单。',
    'Every order of these business days, whatever the other filters say. Leave a date blank for no limit. A file holds up to 1,000,000 orders.',
  ],
  start: ['导出 .xlsx', 'Export .xlsx'],
  exporting: (orders: number) => [`正在导出 ${count(orders)} 个订单`, `Exporting ${count(orders)} ${orders === 1 ? 'order' : 'orders'}`],
  broken: ['下载中断了，没有保存文件。请重试。', 'The download broke off, and no file was saved. Try again.'],
  orders: ['订单', 'Orders'],
})

const range = reactive({ begin: props.begin, end: props.end })
const running = ref(false)
const progress = ref<Progress>()
const problem = ref('')
const leaving = new AbortController()
onUnmounted(() => leaving.abort())

async function start() {
  running.value = true
  problem.value = ''
  const [begin, end] = [range.begin || undefined, range.end || undefined]
  try {
    await exportOrders({ begin, end }, `${[t.orders, begin, end].filter(Boolean).join(' ')}.xlsx`, leaving.signal, (latest) => (progress.value = latest))
    emit('close')
  } catch (caught) {
    problem.value = progress.value ? t.broken : asFailure(caught).message
  } finally {
    running.value = false
    progress.value = undefined
  }
}
</script>

<template>
  <ElDialog model-value append-to-body align-center :width="460" :title :close-on-click-modal="!running" :before-close="() => emit('close')">
    <div class="stack">
      <NoticeBar v-if="problem" tone="bad">{{ problem }}</NoticeBar>
      <DayRange v-model:begin="range.begin" v-model:end="range.end" clearable />
      <p class="faint small">{{ t.hint }}</p>
      <div v-if="progress" role="status">
        {{ t.exporting(progress.orders) }}
        <ElProgress :percentage="Math.floor(progress.fraction * 100)" :stroke-width="10" />
      </div>
    </div>
    <template #footer>
      <div class="row end">
        <ElButton @click="emit('close')">{{ words.cancel }}</ElButton>
        <ElButton type="primary" :loading="running" @click="start">{{ t.start }}</ElButton>
      </div>
    </template>
  </ElDialog>
</template>
