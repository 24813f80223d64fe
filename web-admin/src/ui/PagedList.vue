<script setup lang="ts" generic="Row">
import { SearchX } from '@lucide/vue'
import { ElButton, ElPagination } from 'element-plus'
import { words } from '@/i18n/words'
import EmptyState from './EmptyState.vue'
import LoadState from './LoadState.vue'
import { pageSize, type PagedList } from './usePagedList'

const props = defineProps<{ list: PagedList<Row>; empty: string }>()
defineSlots<{ filters?(): unknown; default(props: { rows: Row[] }): unknown }>()

function turnTo(page: number) {
  props.list.turnTo(page)
  window.scrollTo({ top: 0 })
}
</script>

<template>
  <div v-if="$slots.filters" class="row wrap" role="search"><slot name="filters" /></div>
  <section class="card list" :aria-busy="list.load.loading">
    <LoadState v-slot="{ data }" :load="list.load">
      <template v-if="data.total > 0">
        <slot :rows="data.records" />
        <footer class="row spread">
          <span class="faint small nowrap">{{ words.total(data.total) }}</span>
          <ElPagination
            layout="prev, pager, next"
            hide-on-single-page
            :current-page="list.page"
            :page-size
            :pager-count="5"
            :total="data.total"
            @update:current-page="turnTo"
          />
        </footer>
      </template>
      <EmptyState v-else-if="list.filtered" :icon="SearchX" :text="words.noMatch">
        <ElButton @click="list.clearFilters()">{{ words.clearFilters }}</ElButton>
      </EmptyState>
      <EmptyState v-else :text="empty" />
    </LoadState>
  </section>
</template>

<style scoped>
.list {
  position: relative;
  overflow: hidden;
}

/* A slow load shows as a line along the top edge; a quick one shows nothing. */
.list[aria-busy='true']::before {
  position: absolute;
  height: 2px;
  background: var(--accent);
  content: '';
  animation: advance 8s 0.25s cubic-bezier(0, 0.8, 0.2, 1) both;
}

@keyframes advance {
  from {
    width: 0;
  }

  to {
    width: 96%;
  }
}

footer {
  min-height: 48px;
  padding: 0 12px 0 20px;
  border-top: 1px solid var(--line);
}
</style>
