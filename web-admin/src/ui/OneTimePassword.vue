<script setup lang="ts">
import { useClipboard } from '@vueuse/core'
import { ElButton, ElDialog } from 'element-plus'
import { defineMessages } from '@/i18n/locale'
import { words } from '@/i18n/words'

defineProps<{ account: string; password: string }>()
const emit = defineEmits<{ close: [] }>()

const t = defineMessages({
  title: (account: string) => [`${account} 的新密码`, `New password for ${account}`],
  once: ['只显示这一次，请现在交给本人。', 'It is shown only this once. Pass it on now.'],
  copy: ['复制', 'Copy'],
  copied: ['已复制', 'Copied'],
})

// A shop's own network often has no HTTPS, where only the legacy clipboard exists.
const { copy, copied } = useClipboard({ legacy: true })
</script>

<template>
  <ElDialog model-value align-center append-to-body :width="420" :title="t.title(account)" :close-on-click-modal="false" @close="emit('close')">
    <p class="faint">{{ t.once }}</p>
    <code>{{ password }}</code>
    <template #footer>
      <div class="row end">
        <ElButton @click="copy(password)">{{ copied ? t.copied : t.copy }}</ElButton>
        <ElButton type="primary" @click="emit('close')">{{ words.done }}</ElButton>
      </div>
    </template>
  </ElDialog>
</template>

<style scoped>
code {
  display: block;
  margin-top: 14px;
  padding: 16px;
  border-radius: 10px;
  background: var(--paper-deep);
  font: 600 22px ui-monospace, monospace;
  letter-spacing: 0.06em;
  text-align: center;
  user-select: all;
}
</style>
