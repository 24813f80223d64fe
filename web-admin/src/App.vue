<script setup lang="ts">
import { ElConfigProvider } from 'element-plus'
import en from 'element-plus/es/locale/lang/en'
import zhCn from 'element-plus/es/locale/lang/zh-cn'
import { watch, watchEffect } from 'vue'
import { RouterView, useRoute, useRouter } from 'vue-router'
import { useLiveOrders } from '@/features/live/useLiveOrders'
import { useSession } from '@/features/session/useSession'
import { locale } from '@/i18n/locale'
import { words } from '@/i18n/words'
import { detour } from './router'

const route = useRoute()
const router = useRouter()
const session = useSession()
const live = useLiveOrders()

// Signing in or out, or a change of role, can happen in another tab or on the server.
watch(
  () => route.matched.length > 0 && detour(route, session),
  (target) => target && router.replace(target),
)

watchEffect(() => {
  const waiting = live.waiting.length > 0 ? `(${live.waiting.length}) ` : ''
  document.title = waiting + [route.meta.title?.(), words.brand].filter(Boolean).join(' · ')
  document.documentElement.lang = locale.value
})
</script>

<template>
  <ElConfigProvider :locale="locale === 'en' ? en : zhCn" value-on-clear="">
    <RouterView />
  </ElConfigProvider>
</template>
