<script setup lang="ts">
import { Printer } from '@lucide/vue'
import { ElButton, ElSegmented, ElSwitch } from 'element-plus'
import { api, unwrap } from '@/api/client'
import LoadState from '@/ui/LoadState.vue'
import PanelCard from '@/ui/PanelCard.vue'
import { useLoad } from '@/ui/useLoad'
import { t } from './messages'
import { paperChoices } from './printer'
import TicketSheet from './TicketSheet.vue'
import { usePrinting } from './usePrinting'

const printing = usePrinting()
const sample = useLoad(async () => {
  const { columns } = printing
  return { columns, lines: await unwrap(api.GET('/admin/printer/sample', { params: { query: { columns } } })) }
}, () => printing.columns)
</script>

<template>
  <PanelCard :title="t.device" :hint="t.deviceHint">
    <div class="stack">
      <div class="row spread">
        <div>
          <strong>{{ t.automatic }}</strong>
          <p class="faint small">{{ t.automaticHint }}</p>
        </div>
        <ElSwitch v-model="printing.automatic" :aria-label="t.automatic" />
      </div>
      <ElSegmented v-model="printing.columns" :options="paperChoices()" :aria-label="t.paper" />
      <LoadState v-slot="{ data: sheet }" :load="sample">
        <figure :aria-label="t.preview"><TicketSheet class="paper" :sheet /></figure>
        <ElButton :icon="Printer" @click="printing.print(sheet)">{{ t.test }}</ElButton>
      </LoadState>
    </div>
  </PanelCard>
</template>

<style scoped>
figure {
  display: grid;
  justify-content: center;
  padding-block: 20px;
  overflow: hidden;
  border-radius: 12px;
  background: var(--paper-deep);
}

.paper {
  box-sizing: content-box;
  padding: 16px 12px 22px;
  background: #fff;
  box-shadow: 0 2px 8px rgb(50 32 16 / 10%);
}
</style>
