<script setup lang="ts">
import { onHide, onLaunch, onShow } from '@dcloudio/uni-app'
import { watchEffect } from 'vue'
import { locale } from '@/i18n'
import { watchForReadyOrders } from '@/order/readyNotice'
import { inWeChat } from '@/platform'
import { setListening } from '@/push'
import { sitAt } from '@/shop/table'

onLaunch(() => {
  watchForReadyOrders()
  if (inWeChat) return
  const tableCode = new URLSearchParams(location.search).get('table')
  if (tableCode) void sitAt(tableCode)
  watchEffect(() => (document.documentElement.lang = locale.value))
})
onShow(() => setListening(true))
// WeChat cuts sockets in the background; a browser tab keeps its own.
onHide(() => setListening(!inWeChat))
</script>

<style lang="scss">
@import './styles/base';
@import './styles/icons';
@import './styles/parts';
</style>
