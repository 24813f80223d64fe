<script setup lang="ts">
import { ElButton } from 'element-plus'
import { words } from '@/i18n/words'
import FormBody from '@/ui/FormBody.vue'
import DoorFrame from './DoorFrame.vue'
import { t } from './messages'
import PasswordFields from './PasswordFields.vue'
import { usePasswordForm } from './usePasswordForm'
import { useSession } from './useSession'

const session = useSession()
const form = usePasswordForm()
</script>

<template>
  <DoorFrame :title="t.firstTitle" :subtitle="t.firstHint">
    <FormBody :form>
      <PasswordFields v-model="form.values" />
      <ElButton type="primary" size="large" native-type="submit" :loading="form.saving">{{ words.save }}</ElButton>
    </FormBody>
    <ElButton text @click="session.signOut()">{{ t.signOut }}</ElButton>
  </DoorFrame>
</template>
