<script setup lang="ts">
import { api, unwrap } from '@/api/client'
import type { Reply } from '@/api/types'
import LoadState from '@/ui/LoadState.vue'
import NoticeBar from '@/ui/NoticeBar.vue'
import PanelCard from '@/ui/PanelCard.vue'
import { useLoad } from '@/ui/useLoad'
import { t } from './messages'

const load = useLoad(() => unwrap(api.GET('/admin/payment/setup')))

function factsOf(setup: Reply<'/admin/payment/setup'>): Record<string, string> {
  const accounts = { [t.login]: setup.appId || t.off, [t.merchant]: setup.merchantId || t.off }
  if (!setup.merchantId) return accounts
  const shipping = setup.shippingRequired ? t.shippingOn : t.shippingOff
  return {
    ...accounts,
    [t.shipping]: setup.shippingRequired === null ? t.unknown : shipping,
    [t.certificate]: setup.certSerial,
    [t.verifiedBy]: setup.publicKeyId || t.platformCertificates,
    [t.callbacks]: setup.notifyUrl,
  }
}
</script>

<template>
  <PanelCard :title="t.setup" :hint="t.setupHint">
    <LoadState v-slot="{ data }" :load>
      <div class="stack">
        <NoticeBar v-if="data.failure" tone="bad">{{ t.unanswered(data.failure) }}</NoticeBar>
        <NoticeBar v-if="data.shippingBacklog.count" tone="warn">{{ t.backlog(data.shippingBacklog.count, data.shippingBacklog.failure) }}</NoticeBar>
        <NoticeBar v-if="data.apiUrl" tone="warn">{{ t.elsewhere(data.apiUrl) }}</NoticeBar>
        <dl>
          <div v-for="(value, label) in factsOf(data)" :key="label">
            <dt class="faint small">{{ label }}</dt>
            <dd>{{ value }}</dd>
          </div>
        </dl>
      </div>
    </LoadState>
  </PanelCard>
</template>

<style scoped>
.stack {
  overflow-wrap: anywhere;
}

dl {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(320px, 100%), 1fr));
  gap: var(--gap);
}
</style>
