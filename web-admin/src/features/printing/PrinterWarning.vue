<script setup lang="ts">
import { Printer } from '@lucide/vue'
import { computed } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import { useSession } from '@/features/session/useSession'
import { inLocale } from '@/i18n/locale'
import NoticeBar from '@/ui/NoticeBar.vue'
import { t } from './messages'
import { usePrinting } from './usePrinting'

const page = '/printers'
const printing = usePrinting()
const session = useSession()
const route = useRoute()
const router = useRouter()
const first = computed(() => printing.stuck[0])
</script>

<template>
  <NoticeBar v-if="first?.failure && route.path !== page" tone="bad" :icon="Printer">
    {{ t.stuck(first.name, first.waiting, inLocale(first.failure)) }}
    <template v-if="printing.stuck.length > 1">{{ t.othersStuck(printing.stuck.length - 1) }}</template>
    <template v-if="session.may('manager')" #action>
      <button type="button" @click="router.push(page)">{{ t.view }}</button>
    </template>
  </NoticeBar>
</template>
