<script setup lang="ts">
import { FileSpreadsheet } from '@lucide/vue'
import { ElButton, ElDialog } from 'element-plus'
import { computed, ref, shallowRef } from 'vue'
import { api, fileForm, unwrap } from '@/api/client'
import { download } from '@/api/download'
import { asFailure, Failure } from '@/api/failure'
import type { Reply } from '@/api/types'
import { words } from '@/i18n/words'
import { toast, useCommands } from '@/ui/feedback'
import NoticeBar from '@/ui/NoticeBar.vue'
import ImportPlan from './ImportPlan.vue'
import { t } from './messages'

const emit = defineEmits<{ saved: []; close: [] }>()
const commands = useCommands()
const file = shallowRef<File>()
const plan = shallowRef<Reply<'/admin/dish/import', 'post'>>()
const problem = ref('')
const doing = ref<'reading' | 'saving'>()
const count = computed(() => plan.value?.dishes.length ?? 0)

const send = (workbook: File, preview: boolean) => unwrap(api.POST('/admin/dish/import', { params: { query: { preview } }, ...fileForm(workbook) }))
const downloadTemplate = () => commands.run('template', () => download(api.GET('/admin/dish/template', { parseAs: 'blob' }), t.templateName))

async function attempt(step: typeof doing.value, work: () => Promise<void>) {
  doing.value = step
  problem.value = ''
  await work().catch((caught: unknown) => (problem.value = asFailure(caught).message))
  doing.value = undefined
}

async function preview(event: Event) {
  const input = event.target as HTMLInputElement
  const chosen = input.files?.[0]
  if (!chosen) return
  plan.value = undefined
  await attempt('reading', async () => {
    // A copy, so that what is saved is what was previewed even if the file is edited meanwhile.
    const content = await chosen.arrayBuffer().catch(() => Promise.reject(new Failure(t.unreadable)))
    file.value = new File([content], chosen.name)
    plan.value = await send(file.value, true)
  })
  // Otherwise choosing the same file again would not be a change.
  input.value = ''
}

function save(workbook: File) {
  return attempt('saving', async () => {
    const { added, changed } = await send(workbook, false)
    toast(t.saved(added, changed))
    emit('saved')
    emit('close')
  })
}

function leave() {
  if (doing.value !== 'saving') emit('close')
}
</script>

<template>
  <ElDialog model-value append-to-body align-center :width="620" :title="t.title" :before-close="leave" :close-on-click-modal="!file">
    <div class="stack">
      <div class="drop" :class="file ? 'row' : 'waiting'">
        <FileSpreadsheet class="link" :size="file ? 22 : 34" :stroke-width="1.5" />
        <strong class="grow">{{ file?.name ?? t.choose }}</strong>
        <span v-if="file" class="link small">{{ doing === 'reading' ? t.reading : t.chooseAgain }}</span>
        <span v-else class="faint small">{{ t.needs }}</span>
        <input type="file" accept=".xlsx" :aria-label="t.choose" :disabled="doing !== undefined" @change="preview" />
      </div>
      <NoticeBar v-if="problem" tone="bad">{{ problem }}</NoticeBar>
      <ImportPlan v-if="plan" :plan />
      <p v-else class="faint">
        {{ t.promise }} <button type="button" class="link" @click="downloadTemplate">{{ t.template }}</button>
      </p>
    </div>
    <template #footer>
      <div class="row end">
        <ElButton @click="leave">{{ words.cancel }}</ElButton>
        <ElButton type="primary" :disabled="count === 0" :loading="doing === 'saving'" @click="file && save(file)">{{ count > 0 ? t.save(count) : t.import }}</ElButton>
      </div>
    </template>
  </ElDialog>
</template>

<style scoped>
.drop {
  position: relative;
  padding: 10px 14px;
  border: 1px dashed var(--line-strong);
  border-radius: 12px;
  background: var(--paper);
  color: var(--ink);
}

.drop:hover, .drop:focus-within {
  border-color: var(--accent);
}

.waiting {
  display: grid;
  gap: 6px;
  justify-items: center;
  padding-block: 36px;
  text-align: center;
}

/* The input covers the box, so the browser handles both a tap and a drop. */
input {
  position: absolute;
  inset: 0;
  width: 100%;
  opacity: 0;
  cursor: pointer;
}
</style>
