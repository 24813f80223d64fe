<script setup lang="ts">
import { Sparkles } from '@lucide/vue'
import { ElButton, ElInput } from 'element-plus'
import { useShop } from '@/features/shop/useShop'
import FormBody from '@/ui/FormBody.vue'
import FormField from '@/ui/FormField.vue'
import NoticeBar from '@/ui/NoticeBar.vue'
import { useForm } from '@/ui/useForm'
import DoorFrame from './DoorFrame.vue'
import { t } from './messages'
import { useSession } from './useSession'

const session = useSession()
const shop = useShop()
const form = useForm({ username: '', password: '' }, ({ username, password }) => session.signIn(username, password))
</script>

<template>
  <DoorFrame :title="t.signInTitle" :subtitle="shop.info?.name">
    <NoticeBar v-if="session.ended" tone="warn">{{ t.ended }}</NoticeBar>
    <FormBody :form>
      <FormField name="username" :label="t.username" required>
        <ElInput v-model="form.values.username" size="large" autocomplete="username" autocapitalize="none" autofocus />
      </FormField>
      <FormField name="password" :label="t.password" required>
        <ElInput v-model="form.values.password" size="large" type="password" autocomplete="current-password" show-password />
      </FormField>
      <ElButton type="primary" size="large" native-type="submit" :loading="form.saving">{{ t.signIn }}</ElButton>
    </FormBody>
    <NoticeBar v-if="shop.info?.demo" tone="plain" :icon="Sparkles">{{ t.demoAccount }}</NoticeBar>
  </DoorFrame>
</template>
