<script setup lang="ts">
import { ref } from 'vue'
import { t } from '@/i18n'
import { phoneKeyboard } from '@/platform'
import { shop } from '@/shop/shop'
import AppButton from '@/ui/AppButton.vue'
import BottomSheet from '@/ui/BottomSheet.vue'
import { useAction } from '@/ui/feedback'
import NoticeLine from '@/ui/NoticeLine.vue'
import { logInByPhone, logInToDemo, prompting, session } from './session'

const phone = ref(session.value?.phone ?? '')
const password = ref('')
const registering = ref(false)
const refusal = ref('')
const { busy, run } = useAction((failure) => (refusal.value = failure.message))

function submit() {
  refusal.value = ''
  void run(() => logInByPhone(phone.value, password.value, registering.value))
}

function switchForm() {
  registering.value = !registering.value
  refusal.value = ''
}
</script>

<template>
  <BottomSheet :title="t.login.submit" @close="prompting = false">
    <template #head>
      <view class="row">
        <view class="logo mark" />
        <view>
          <view class="headline">{{ registering ? t.login.registerTitle : t.login.title }}</view>
          <view class="note">{{ session?.via === 'phone' ? t.login.expired : t.login.why }}</view>
        </view>
      </view>
    </template>
    <view class="stack">
      <template v-if="shop?.demo">
        <AppButton :disabled="busy" @press="run(logInToDemo)">{{ t.login.demo }}</AppButton>
        <view class="centred note">{{ t.login.orByPhone }}</view>
      </template>
      <input v-model="phone" class="field" :type="phoneKeyboard" :placeholder="t.phone" placeholder-class="placeholder" :cursor-spacing="140" />
      <input
        v-model="password"
        class="field"
        password
        :placeholder="registering ? t.login.newPassword : t.login.password"
        placeholder-class="placeholder"
        :cursor-spacing="90"
        @confirm="submit"
      />
      <NoticeLine v-if="refusal" :text="refusal" />
      <AppButton :kind="shop?.demo ? 'quiet' : undefined" :busy="busy" @press="submit">
        {{ registering ? t.login.register : t.login.submit }}
      </AppButton>
      <view class="centred accent" role="button" @click="switchForm">{{ registering ? t.login.toLogin : t.login.toRegister }}</view>
      <view v-if="!registering" class="centred note">{{ t.login.forgot }}</view>
    </view>
  </BottomSheet>
</template>

<style scoped>
.logo {
  margin-right: 4px;
  font-size: 44px;
}

.centred {
  text-align: center;
}
</style>
