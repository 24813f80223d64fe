<script setup lang="ts" generic="Row extends { id: number }, Key extends string">
import { ElCheckbox } from 'element-plus'
import { computed } from 'vue'
import { words } from '@/i18n/words'

/**
 * A table that becomes a list of cards on a phone. `columns` maps each slot to its heading:
 * the first is the card's title, and one called `actions` is its footer.
 */
const props = defineProps<{
  rows: Row[]
  columns: Record<Key, string>
  /** Columns of figures, set flush right. */
  figures?: NoInfer<Key>[]
  /** Giving rows a name makes them selectable. */
  nameOf?: (row: Row) => string
}>()
const selected = defineModel<number[]>('selected', { default: () => [] })
defineSlots<Record<Key, (props: { row: Row }) => unknown>>()

const keys = computed(() => Object.keys(props.columns) as Key[])
const allSelected = computed(() => selected.value.length === props.rows.length)
const classOf = (key: Key) => ({ lead: key === keys.value[0], figure: props.figures?.includes(key), actions: key === 'actions' })

function toggle(id: number) {
  selected.value = selected.value.includes(id) ? selected.value.filter((other) => other !== id) : [...selected.value, id]
}
</script>

<template>
  <div class="scroller">
    <table>
      <thead>
        <tr>
          <th v-if="nameOf" class="pick">
            <ElCheckbox
              :model-value="allSelected"
              :indeterminate="selected.length > 0 && !allSelected"
              :aria-label="words.selectAll"
              @change="selected = allSelected ? [] : rows.map((row) => row.id)"
            />
          </th>
          <th v-for="key in keys" :key scope="col" :class="classOf(key)">{{ columns[key] }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="row in rows" :key="row.id">
          <td v-if="nameOf" class="pick">
            <ElCheckbox :model-value="selected.includes(row.id)" :aria-label="words.select(nameOf(row))" @change="toggle(row.id)" />
          </td>
          <td v-for="key in keys" :key :class="classOf(key)" :data-label="columns[key]">
            <div><slot :name="key" :row /></div>
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.scroller {
  overflow-x: auto;
}

table {
  width: 100%;
  border-collapse: collapse;
}

.actions > div {
  display: flex;
  justify-content: flex-end;
}

@media (width >= 768px) {
  th,
  td {
    padding: 11px 12px;
    text-align: left;
  }

  th {
    color: var(--ink-faint);
    font-size: 12.5px;
    font-weight: 550;
    white-space: nowrap;
  }

  td {
    border-top: 1px solid var(--line);
  }

  tr > :first-child {
    padding-left: 20px;
  }

  tr > :last-child {
    padding-right: 20px;
  }

  tbody tr:hover {
    background: #fdfbf8;
  }

  .pick {
    width: 36px;
    padding-block: 0;
    padding-right: 0;
  }

  .figure,
  .actions {
    text-align: right;
    white-space: nowrap;
  }

  .figure:not(:last-child) {
    padding-right: 32px;
  }

  th.actions {
    padding-right: 29px;
  }
}

@media (width < 768px) {
  table,
  tbody {
    display: block;
  }

  thead {
    display: none;
  }

  tr {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    gap: 8px 20px;
    align-items: end;
    padding: 14px;
  }

  tr + tr {
    border-top: 1px solid var(--line);
  }

  td {
    max-width: 100%;
    padding: 0;
  }

  td:has(> div:empty) {
    display: none;
  }

  td:not(.lead, .actions, .pick) {
    align-self: start;
  }

  td:not(.lead, .actions, .pick)::before {
    content: attr(data-label);
    color: var(--ink-faint);
    font-size: 11.5px;
  }

  .pick {
    position: absolute;
    top: 10px;
    right: 14px;
  }

  .lead {
    width: 100%;
    padding-right: 28px;
  }

  .actions {
    margin: 0 -8px -4px auto;
  }
}
</style>
