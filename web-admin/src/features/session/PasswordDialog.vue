<script setup lang="ts">
import FormDialog from '@/ui/FormDialog.vue'
import { t } from './messages'
import PasswordFields from './PasswordFields.vue'
import { usePasswordForm } from './usePasswordForm'

const form = usePasswordForm()
</script>

<template>
  <FormDialog :form :title="t.changePassword"><PasswordFields v-model="form.values" /></FormDialog>
</template>
