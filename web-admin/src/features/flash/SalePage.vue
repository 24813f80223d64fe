<script setup lang="ts">
import { useTimeoutPoll } from '@vueuse/core'
import { ElButton, ElProgress } from 'element-plus'
import { computed, ref } from 'vue'
import { RouterLink, useRoute } from 'vue-router'
import { api, unwrap } from '@/api/client'
import { count, money } from '@/format/numbers'
import { words } from '@/i18n/words'
import { useCommands } from '@/ui/feedback'
import FigureRow from '@/ui/FigureRow.vue'
import LoadState from '@/ui/LoadState.vue'
import PageFrame from '@/ui/PageFrame.vue'
import { useLoad } from '@/ui/useLoad'
import { t } from './messages'
import RestockDialog from './RestockDialog.vue'
import SaleDialog from './SaleDialog.vue'
import SaleTitle from './SaleTitle.vue'
import SaleWinners from './SaleWinners.vue'

const id = Number(useRoute().params.id)

const sale = useLoad(() => unwrap(api.GET('/admin/seckill/{id}', { params: { path: { id } } })))
useTimeoutPoll(() => sale.reload(), 1500)
const commands = useCommands(() => sale.reload())
const dialog = ref<'edit' | 'restock'>()

const figures = computed(() => {
  if (!sale.data) return []
  const { sold, paid, remaining, price, originalPrice } = sale.data
  return [
    { label: t.sold, value: count(sold) },
    { label: t.paid, value: count(paid) },
    { label: t.remaining, value: count(remaining) },
    { label: t.price, value: money(price), note: t.usually(money(originalPrice)) },
  ]
})

function stop() {
  const ask = { title: t.stopTitle, body: t.stopBody, action: t.stop }
  return commands.run(id, () => unwrap(api.POST('/admin/seckill/{id}/stop', { params: { path: { id } } })), { ask })
}
</script>

<template>
  <PageFrame>
    <template #actions><RouterLink class="link" to="/sales">{{ t.back }}</RouterLink></template>
    <LoadState v-slot="{ data }" :load="sale">
      <section class="summary card stack">
        <div class="row wrap spread">
          <SaleTitle :sale="data" />
          <div v-if="data.phase !== 'ended'" class="row">
            <ElButton :loading="commands.isBusy(id)" @click="stop">{{ t.stop }}</ElButton>
            <ElButton v-if="data.phase === 'upcoming'" type="primary" @click="dialog = 'edit'">{{ words.edit }}</ElButton>
            <ElButton v-else type="primary" @click="dialog = 'restock'">{{ t.addStock }}</ElButton>
          </div>
        </div>
        <ElProgress :percentage="(100 * data.sold) / data.stock" :stroke-width="10" :show-text="false" :aria-label="t.sold" />
      </section>
      <FigureRow :figures />
      <h2>{{ t.winners }}</h2>
      <SaleWinners :sale="data" />
      <SaleDialog v-if="dialog === 'edit'" :sale="data" @saved="sale.reload()" @close="dialog = undefined" />
      <RestockDialog v-if="dialog === 'restock'" :id @saved="sale.reload()" @close="dialog = undefined" />
    </LoadState>
  </PageFrame>
</template>

<style scoped>
.summary {
  padding: calc(var(--gap) + 4px);
}
</style>
