<script setup lang="ts">
import type { Sheet } from './printer'

defineProps<{ sheet: Sheet }>()

/** Splits a line into runs of Latin text and single wide characters. */
const runsOf = (text: string) => (text.match(/[ -~]+|./gu) ?? []).map((run) => ({ run, columns: run.charCodeAt(0) > 126 ? 2 : run.length }))
</script>

<template>
  <div class="sheet" :style="{ '--columns': sheet.columns, '--printable': sheet.columns === 32 ? '48mm' : '72mm' }">
    <p v-for="(line, row) in sheet.lines" :key="row" :class="[line.size, { bold: line.bold, centered: line.centered }]">
      <span v-for="({ run, columns }, place) in runsOf(line.text)" :key="place" :style="{ '--span': columns }" :class="{ wide: columns > run.length }">{{ run }}</span>
    </p>
  </div>
</template>

<style scoped>
/* A grid of columns, as in a printer, so that prices line up whatever fonts the device has. */
.sheet {
  --column: calc(var(--printable) / var(--columns));

  width: var(--printable);
  color: #000;
}

p {
  --cell: var(--column);

  font-size: calc(var(--cell) * 2);
  line-height: 1.3;
  white-space: pre;
  break-inside: avoid;
}

span {
  display: inline-block;
  width: calc(var(--cell) * var(--span));
  font-family: ui-monospace, Consolas, monospace;
  font-size: calc(var(--cell) * 1.75);
  letter-spacing: calc(var(--cell) - 1ch);
}

.wide {
  font: inherit;
  letter-spacing: 0;
  text-align: center;
}

.tall {
  margin-block: 0.55em;
  scale: 1 1.8;
}

.tall + .tall {
  margin-top: 1.1em;
}

.large {
  --cell: calc(var(--column) * 2);
}

.bold, .large {
  font-weight: 700;
}

.centered {
  text-align: center;
}
</style>
