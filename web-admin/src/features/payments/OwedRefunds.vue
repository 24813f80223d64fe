<script setup lang="ts">
import { useIntervalFn } from '@vueuse/core'
import { ElButton } from 'element-plus'
import { api, unwrap } from '@/api/client'
import { moneyStates, t as orderText } from '@/features/orders/messages'
import { useOpenedOrder } from '@/features/orders/useOpenedOrder'
import { money } from '@/format/numbers'
import { useCommands } from '@/ui/feedback'
import LoadState from '@/ui/LoadState.vue'
import PanelCard from '@/ui/PanelCard.vue'
import ToneTag from '@/ui/ToneTag.vue'
import { useLoad } from '@/ui/useLoad'
import { t } from './messages'

const refreshMs = 10_000

const opened = useOpenedOrder()
const owed = useLoad(() => unwrap(api.GET('/admin/refund/owed', { params: { query: { pageSize: 50 } } })))
const commands = useCommands(() => owed.reload())
useIntervalFn(() => void owed.reload(), refreshMs)

function retry(id: number) {
  return commands.run(id, () => unwrap(api.PUT('/admin/refund/retry/{id}', { params: { path: { id } } })), { done: orderText.refundMade })
}
</script>

<template>
  <PanelCard v-if="owed.data?.total || owed.failure" :title="t.owed" :hint="owed.data && t.owedHint(owed.data.total)">
    <LoadState v-slot="{ data }" :load="owed">
      <ul class="ruled">
        <li v-for="refund in data.records" :key="refund.id" class="row wrap">
          <div class="about">
            <button type="button" class="link" @click="opened.open(refund.orderId)">{{ refund.orderNumber }}</button>
            <p class="faint small">{{ refund.createTime }} · {{ refund.reason }}</p>
            <p v-if="refund.failure" class="small">{{ refund.failure }}</p>
          </div>
          <div class="row">
            <ElButton v-if="refund.state === 'failed'" :loading="commands.isBusy(refund.id)" @click="retry(refund.id)">{{ orderText.retryRefund }}</ElButton>
            <ToneTag :tone="refund.state === 'failed' ? 'bad' : 'warn'">{{ moneyStates[refund.state] }}</ToneTag>
            <strong>{{ money(refund.amount) }}</strong>
          </div>
        </li>
      </ul>
    </LoadState>
  </PanelCard>
</template>

<style scoped>
.about {
  flex: 1 1 240px;
  overflow-wrap: anywhere;
}
</style>
