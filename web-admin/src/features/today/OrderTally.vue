<script setup lang="ts">
import { watchThrottled } from '@vueuse/core'
import { api, unwrap } from '@/api/client'
import { useLiveOrders } from '@/features/live/useLiveOrders'
import { statuses } from '@/features/orders/messages'
import { Status } from '@/features/orders/order'
import { useShop } from '@/features/shop/useShop'
import { words } from '@/i18n/words'
import LoadState from '@/ui/LoadState.vue'
import { useLoad } from '@/ui/useLoad'

const live = useLiveOrders()
const shop = useShop()

const tally = useLoad(() => unwrap(api.GET('/admin/workspace/overviewOrders')), () => shop.today)
watchThrottled(() => live.revision, () => tally.reload(), { throttle: 3000 })
</script>

<template>
  <LoadState v-slot="{ data }" :load="tally">
    <dl>
      <div><dt>{{ words.all }}</dt><dd>{{ data.allOrders }}</dd></div>
      <div><dt>{{ statuses[Status.completed] }}</dt><dd>{{ data.completedOrders }}</dd></div>
      <div><dt>{{ statuses[Status.cancelled] }}</dt><dd>{{ data.cancelledOrders }}</dd></div>
    </dl>
  </LoadState>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: repeat(3, 1fr);
}

dt {
  color: var(--ink-faint);
  font-size: 12.5px;
}

dd {
  font-size: 21px;
  font-weight: 650;
}
</style>
