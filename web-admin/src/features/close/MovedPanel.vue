<script setup lang="ts">
import { computed } from 'vue'
import { modes, paymentMethods } from '@/features/orders/messages'
import { count, money } from '@/format/numbers'
import { textFor } from '@/i18n/locale'
import PanelCard from '@/ui/PanelCard.vue'
import type { Figures } from './close'
import { channels, t } from './messages'

const { figures } = defineProps<{ figures: Figures }>()

const groups = computed(() =>
  [
    { title: t.byMethod, parts: figures.byMethod, name: (key: string) => textFor(paymentMethods, key) },
    { title: t.byMode, parts: figures.byMode, name: (key: string) => textFor(modes, key) },
    { title: t.byChannel, parts: figures.byChannel, name: (key: string) => textFor(channels, key) },
    { title: t.cashByEmployee, parts: figures.cashByEmployee, name: (key: string) => key },
  ].filter(({ parts }) => parts.length > 0),
)
</script>

<template>
  <PanelCard :title="t.sales">
    <div class="groups">
      <table v-for="{ title, parts, name } in groups" :key="title" :aria-label="title">
        <thead class="faint small">
          <tr><th>{{ title }}</th><th class="extra">{{ t.paymentCount }}</th><th>{{ t.received }}</th><th>{{ t.refunded }}</th><th>{{ t.net }}</th></tr>
        </thead>
        <tbody>
          <tr v-for="part in parts" :key="part.key">
            <td>{{ name(part.key) }}</td>
            <td class="extra">{{ count(part.payments) }}</td>
            <td>{{ money(part.received) }}</td>
            <td :class="{ faint: !part.refunded }">{{ money(-part.refunded) }}</td>
            <td><strong>{{ money(part.net) }}</strong></td>
          </tr>
        </tbody>
      </table>
    </div>
    <p v-if="groups.length === 0" class="faint">{{ t.nothingMoved }}</p>
  </PanelCard>
</template>

<style scoped>
.groups {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 440px), 1fr));
  gap: 16px 56px;
  align-items: start;
}

table {
  width: 100%;
  border-collapse: collapse;
  table-layout: fixed;
  break-inside: avoid;
}

th,
td {
  padding: 7px 0;
  text-align: right;
}

th {
  font-weight: 550;
}

td {
  border-top: 1px solid var(--line);
}

tr > :first-child {
  width: 27%;
  text-align: left;
}

.extra {
  width: 13%;
}

@media screen and (width < 768px) {
  table {
    font-size: 12.5px;
  }

  .extra {
    display: none;
  }
}

@media print {
  th,
  td {
    padding: 3px 0;
  }
}
</style>
