<script setup lang="ts">
import { onHide, onLaunch, onShow } from '@dcloudio/uni-app'
import { watchEffect } from 'vue'
import { locale } from '@/i18n'
import { watchForReadyOrders } from '@/order/readyNotice'
import { inWeChat } from '@/platform'
import { setListening } from '@/push'
import { tableCode } from '@/shop/shop'

onLaunch(() => {
  watchForReadyOrders()
  if (inWeChat) return
  tableCode.value = new URLSearchParams(location.search).get('table') ?? ''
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
