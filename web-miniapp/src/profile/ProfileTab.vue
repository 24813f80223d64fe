<script setup lang="ts">
import { computed, ref } from 'vue'
import { locale, t } from '@/i18n'
import { open } from '@/navigation'
import { inWeChat } from '@/platform'
import { logIn, logOut, promptLogin, session, token } from '@/session/session'
import { callShop, shop } from '@/shop/shop'
import AppButton from '@/ui/AppButton.vue'
import { useAction } from '@/ui/feedback'
import ListRow from '@/ui/ListRow.vue'
import SegmentedControl from '@/ui/SegmentedControl.vue'
import PasswordSheet from './PasswordSheet.vue'

const languages = [
  { value: 'zh', label: '中文' },
  { value: 'en', label: 'English' },
]
const { run } = useAction()
const changingPassword = ref(false)
const isGuest = computed(() => session.value?.via === 'guest')
const name = computed(() => {
  if (!session.value?.token) return t.value.me.stranger
  return session.value.via === 'phone' ? session.value.phone : t.value.me.names[session.value.via]
})
// WeChat would log the diner straight back in.
const canLogOut = computed(() => token.value && !isGuest.value && (!inWeChat || session.value?.via === 'phone'))

function setLanguage(value: string) {
  locale.value = value === 'zh' ? 'zh' : 'en'
}
</script>

<template>
  <view class="cards stack">
    <view class="who row">
      <view class="avatar"><view class="icon icon-user-round" /></view>
      <view class="grow">
        <view class="headline">{{ name }}</view>
        <view class="note">{{ token && !isGuest ? t.me.greeting : t.login.why }}</view>
      </view>
      <AppButton v-if="!token || isGuest" small @press="run(isGuest ? promptLogin : logIn)">{{ t.login.submit }}</AppButton>
    </view>
    <view class="card card--list">
      <ListRow icon="map-pin" :label="t.address.book" link @press="open('addresses')" />
      <ListRow v-if="shop?.phone" icon="phone" :label="t.callShop" :value="shop.phone" link @press="callShop" />
      <ListRow icon="languages" :label="t.me.language" last>
        <view class="end row"><SegmentedControl :choices="languages" :chosen="locale" @choose="setLanguage" /></view>
      </ListRow>
    </view>
    <view v-if="canLogOut" class="card card--list">
      <ListRow v-if="session?.phone" icon="key-round" :label="t.me.changePassword" link @press="changingPassword = true" />
      <ListRow icon="log-out" :label="t.me.logOut" link last @press="run(logOut)" />
    </view>
    <view class="brand row note"><view class="mark" />开饭 Kaifan</view>
    <PasswordSheet v-if="changingPassword && session?.phone" :phone="session.phone" @close="changingPassword = false" />
  </view>
</template>

<style scoped>
.who {
  gap: 14px;
  padding: 8px 6px 14px;
}

.avatar {
  padding: 15px;
  border-radius: 50%;
  background: var(--card);
  color: var(--accent);
  font-size: 30px;
}

.end {
  justify-content: flex-end;
}

.brand {
  justify-content: center;
  margin-top: 20px;
}

.mark {
  font-size: 18px;
}
</style>
