<script setup lang="ts">
import { reactive, ref } from 'vue'
import { command } from '@/api/client'
import { t } from '@/i18n'
import { logInByPhone } from '@/session/session'
import AppButton from '@/ui/AppButton.vue'
import BottomSheet from '@/ui/BottomSheet.vue'
import { toast, useAction } from '@/ui/feedback'
import NoticeLine from '@/ui/NoticeLine.vue'

const props = defineProps<{ phone: string }>()
const emit = defineEmits<{ close: [] }>()
const body = reactive({ oldPassword: '', newPassword: '' })
const refusal = ref('')
const { busy, run } = useAction((failure) => (refusal.value = failure.message))

async function change() {
  await command('put', '/user/user/password', { body })
  // The change ends every session, this one too.
  await logInByPhone(props.phone, body.newPassword, false)
  toast(t.value.me.passwordChanged)
  emit('close')
}
</script>

<template>
  <BottomSheet :title="t.me.changePassword" @close="emit('close')">
    <view class="stack">
      <input v-model="body.oldPassword" class="field" password :placeholder="t.me.oldPassword" placeholder-class="placeholder" :cursor-spacing="140" />
      <input v-model="body.newPassword" class="field" password :placeholder="t.login.newPassword" placeholder-class="placeholder" :cursor-spacing="90" />
      <NoticeLine v-if="refusal" :text="refusal" />
      <AppButton :busy="busy" @press="run(change)">{{ t.me.savePassword }}</AppButton>
    </view>
  </BottomSheet>
</template>
