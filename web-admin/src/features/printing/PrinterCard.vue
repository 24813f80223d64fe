<script setup lang="ts">
import { Cloud, Network, Pencil, Trash2 } from '@lucide/vue'
import { ElButton } from 'element-plus'
import { api, unwrap } from '@/api/client'
import { useSession } from '@/features/session/useSession'
import { inLocale } from '@/i18n/locale'
import { words } from '@/i18n/words'
import { deletion, useCommands } from '@/ui/feedback'
import IconButton from '@/ui/IconButton.vue'
import NoticeBar from '@/ui/NoticeBar.vue'
import StatusSwitch from '@/ui/StatusSwitch.vue'
import ToneTag from '@/ui/ToneTag.vue'
import { kinds, papers, t } from './messages'
import type { Printer } from './printer'
import { usePrinting } from './usePrinting'

const { printer } = defineProps<{ printer: Printer }>()
defineEmits<{ edit: [] }>()
const session = useSession()
const printing = usePrinting()
const commands = useCommands(() => printing.printers.reload())
const byId = { params: { path: { id: printer.id } } }

const test = () => commands.run('test', () => unwrap(api.POST('/admin/printer/{id}/test', byId)), { done: t.testSent })
const setStatus = (status: 0 | 1) => commands.run('status', () => unwrap(api.PUT('/admin/printer', { body: { id: printer.id, status } })))
const remove = () => commands.run('remove', () => unwrap(api.DELETE('/admin/printer/{id}', byId)), { ask: deletion(printer.name), done: words.deleted })

function discard() {
  const ask = { title: t.discardTitle(printer.name), body: t.discardBody, action: t.discard }
  return commands.run('discard', () => unwrap(api.DELETE('/admin/printer/{id}/tickets', byId)), { ask })
}
</script>

<template>
  <article class="card stack" :aria-label="printer.name">
    <header class="row">
      <span class="icon" :class="printer.failure ? 'tone-bad' : 'tone-plain'"><component :is="printer.kind === 'feie' ? Cloud : Network" :size="20" /></span>
      <div class="grow">
        <div class="row wrap">
          <h2>{{ printer.name }}</h2>
          <ToneTag v-if="printer.waiting > 0" :tone="printer.failure ? 'bad' : 'warn'">{{ t.waiting(printer.waiting) }}</ToneTag>
          <ToneTag v-else-if="printer.status === 1" tone="good">{{ t.idle }}</ToneTag>
          <ToneTag v-else>{{ t.off }}</ToneTag>
        </div>
        <p class="faint small">{{ [kinds[printer.kind], papers[printer.columns], printer.address || printer.serial].filter(Boolean).join(' · ') }}</p>
      </div>
      <StatusSwitch v-if="session.may('owner')" :status="printer.status" :label="`${printer.name}: ${t.on}`" :busy="commands.isBusy('status')" @change="setStatus" />
    </header>
    <NoticeBar v-if="printer.failure" tone="bad">
      {{ inLocale(printer.failure) }}
      <span class="later small">{{ t.retrying }}</span>
      <template #action>
        <button type="button" @click="discard">{{ t.discard }}</button>
      </template>
    </NoticeBar>
    <footer class="row spread">
      <ElButton :loading="commands.isBusy('test')" @click="test">{{ t.test }}</ElButton>
      <div v-if="session.may('owner')" class="row">
        <IconButton :icon="Pencil" :label="words.edit" @click="$emit('edit')" />
        <IconButton :icon="Trash2" :label="words.delete" @click="remove" />
      </div>
    </footer>
  </article>
</template>

<style scoped>
article {
  padding: calc(var(--gap) + 4px);
}

header {
  gap: 12px;
}

.icon {
  display: grid;
  flex: none;
  place-items: center;
  width: 44px;
  height: 44px;
  border-radius: 12px;
}

.later {
  display: block;
  font-weight: 400;
}
</style>
