<script setup lang="ts">
import { ElInput } from 'element-plus'
import FormField from '@/ui/FormField.vue'
import { t } from './messages'

const values = defineModel<{ oldPassword: string; newPassword: string; repeat: string }>({ required: true })
</script>

<template>
  <FormField name="oldPassword" :label="t.oldPassword" required>
    <ElInput v-model="values.oldPassword" type="password" autocomplete="current-password" show-password />
  </FormField>
  <FormField name="newPassword" :label="t.newPassword" :hint="t.newPasswordHint" required>
    <ElInput v-model="values.newPassword" type="password" autocomplete="new-password" show-password />
  </FormField>
  <FormField name="repeat" :label="t.repeatPassword" required>
    <ElInput v-model="values.repeat" type="password" autocomplete="new-password" show-password />
  </FormField>
</template>
