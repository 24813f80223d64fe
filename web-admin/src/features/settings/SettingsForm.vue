<script setup lang="ts">
import { ElButton } from 'element-plus'
import { onBeforeRouteLeave } from 'vue-router'
import { api, unwrap } from '@/api/client'
import type { Settings } from '@/api/types'
import { useSession } from '@/features/session/useSession'
import { useShop } from '@/features/shop/useShop'
import { words } from '@/i18n/words'
import { confirmed, toast } from '@/ui/feedback'
import FormBody from '@/ui/FormBody.vue'
import { discardQuestion, useForm } from '@/ui/useForm'
import DetailsPanel from './DetailsPanel.vue'
import FeesPanel from './FeesPanel.vue'
import HoursPanel from './HoursPanel.vue'
import { t } from './messages'
import OrdersPanel from './OrdersPanel.vue'

const props = defineProps<{ settings: Settings }>()
const shop = useShop()
const session = useSession()

const form = useForm(props.settings, async (_, body) => {
  await unwrap(api.PUT('/admin/shop/settings', { body }))
  toast(words.saved)
  void shop.load.reload()
})

onBeforeRouteLeave(() => !form.dirty || !session.may('manager') || confirmed(discardQuestion()))
</script>

<template>
  <FormBody :form>
    <div class="panels">
      <div class="stack">
        <DetailsPanel v-model="form.values" />
        <HoursPanel v-model="form.values" />
      </div>
      <div class="stack">
        <OrdersPanel v-model="form.values" />
        <FeesPanel v-model="form.values" />
      </div>
    </div>
    <div v-if="form.dirty" class="unsaved row spread">
      {{ t.unsaved }}
      <ElButton type="primary" native-type="submit" :loading="form.saving">{{ words.save }}</ElButton>
    </div>
  </FormBody>
</template>

<style scoped>
.panels {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 440px), 1fr));
  gap: var(--gap);
}

.unsaved {
  position: fixed;
  z-index: 30;
  top: 10px;
  right: 12px;
  width: min(100vw - 24px, 360px);
  padding: 8px 8px 8px 18px;
  border-radius: var(--radius);
  background: var(--ink);
  box-shadow: var(--shadow-lifted);
  color: #fff;
}
</style>
