<script setup lang="ts">
import { useEventListener, useIntervalFn } from '@vueuse/core'
import { watch } from 'vue'
import TicketSheet from './TicketSheet.vue'
import { useAutomaticPrinting } from './useAutomaticPrinting'
import { usePrinting } from './usePrinting'

const printing = usePrinting()
useAutomaticPrinting()
useIntervalFn(() => void printing.printers.reload(), 5000)
// What is known may be from the last employee's session.
if (!printing.printers.loading) void printing.printers.reload()

// Tickets stay until a dialog has closed on them, so one that the browser blocked joins the next.
let inDialog = 0
function open() {
  if (printing.sheets.length === 0) return
  inDialog = printing.sheets.length
  window.print()
}
watch(() => printing.sheets, () => setTimeout(open), { flush: 'post' })

useEventListener('afterprint', () => {
  printing.sheets = printing.sheets.slice(inDialog)
  inDialog = 0
})
</script>

<template>
  <Teleport v-if="printing.sheets.length > 0" to="body">
    <div class="tickets-to-print">
      <TicketSheet v-for="(sheet, index) in printing.sheets" :key="index" :sheet />
    </div>
  </Teleport>
</template>

<style>
.tickets-to-print {
  display: none;
}

@media print {
  body:has(> .tickets-to-print) {
    width: auto !important;
    overflow: visible !important;
    page: ticket;
  }

  body:has(> .tickets-to-print) > :not(.tickets-to-print) {
    display: none !important;
  }

  .tickets-to-print {
    display: block;
  }

  .tickets-to-print > * {
    margin-inline: auto;
  }

  .tickets-to-print > * + * {
    break-before: page;
  }
}

@page ticket {
  margin: 0;
}
</style>
