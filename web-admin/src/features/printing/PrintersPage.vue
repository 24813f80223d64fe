<script setup lang="ts">
import { Plus, Printer as PrinterIcon } from '@lucide/vue'
import { ElButton } from 'element-plus'
import { shallowRef } from 'vue'
import { useSession } from '@/features/session/useSession'
import { useShop } from '@/features/shop/useShop'
import EmptyState from '@/ui/EmptyState.vue'
import LoadState from '@/ui/LoadState.vue'
import NoticeBar from '@/ui/NoticeBar.vue'
import PageFrame from '@/ui/PageFrame.vue'
import DevicePanel from './DevicePanel.vue'
import { t } from './messages'
import type { Printer } from './printer'
import PrinterCard from './PrinterCard.vue'
import PrinterDialog from './PrinterDialog.vue'
import { usePrinting } from './usePrinting'

const shop = useShop()
const session = useSession()
const { printers } = usePrinting()
const editing = shallowRef<{ printer?: Printer }>()
</script>

<template>
  <PageFrame :subtitle="t.subtitle">
    <template #actions>
      <ElButton v-if="session.may('owner')" type="primary" :icon="Plus" @click="editing = {}">{{ t.add }}</ElButton>
    </template>
    <div class="halves">
      <div class="stack">
        <NoticeBar v-if="shop.info?.demo" tone="plain">{{ t.demo }}</NoticeBar>
        <LoadState v-slot="{ data }" :load="printers">
          <PrinterCard v-for="printer in data" :key="printer.id" :printer @edit="editing = { printer }" />
          <EmptyState v-if="data.length === 0" class="card" :icon="PrinterIcon" :text="t.none" />
        </LoadState>
      </div>
      <DevicePanel />
    </div>
    <PrinterDialog v-if="editing" :printer="editing.printer" @saved="printers.reload()" @close="editing = undefined" />
  </PageFrame>
</template>

<style scoped>
.halves {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: var(--gap);
  align-items: start;
}

@media (width >= 960px) {
  .halves {
    grid-template-columns: minmax(0, 1fr) 400px;
  }
}
</style>
