<script setup lang="ts">
import { ChevronsUpDown, KeyRound, Languages, LogOut, Tv } from '@lucide/vue'
import { ElDropdown, ElDropdownItem, ElDropdownMenu } from 'element-plus'
import { ref } from 'vue'
import { roles, t as sessionText } from '@/features/session/messages'
import PasswordDialog from '@/features/session/PasswordDialog.vue'
import { useSession } from '@/features/session/useSession'
import { otherLanguage, switchLanguage } from '@/i18n/locale'
import { t } from './messages'

const session = useSession()
const changingPassword = ref(false)
const openServingScreen = () => window.open('#/serving')
</script>

<template>
  <ElDropdown v-if="session.employee" trigger="click" placement="top-start" size="large" :persistent="false">
    <button type="button" class="account row" :aria-label="t.account">
      <span class="avatar">{{ [...session.employee.name][0] }}</span>
      <span class="grow roomy">
        <strong>{{ session.employee.name }}</strong>
        <span class="small">{{ roles[session.employee.role] }}</span>
      </span>
      <ChevronsUpDown class="roomy" :size="15" />
    </button>
    <template #dropdown>
      <ElDropdownMenu>
        <ElDropdownItem :icon="Tv" @click="openServingScreen">{{ t.serving }}</ElDropdownItem>
        <ElDropdownItem :icon="Languages" @click="switchLanguage">{{ otherLanguage }}</ElDropdownItem>
        <ElDropdownItem :icon="KeyRound" @click="changingPassword = true">{{ sessionText.changePassword }}</ElDropdownItem>
        <ElDropdownItem :icon="LogOut" divided @click="session.signOut()">{{ sessionText.signOut }}</ElDropdownItem>
      </ElDropdownMenu>
    </template>
  </ElDropdown>
  <PasswordDialog v-if="changingPassword" @close="changingPassword = false" />
</template>

<style scoped>
.account {
  gap: 11px;
  justify-content: center;
  width: 100%;
  padding: 13px 20px;
  border-top: 1px solid #3b342d;
  color: #a99d8d;
  line-height: 1.3;
  outline-offset: -4px;
}

strong {
  display: block;
  color: #fff;
}

.avatar {
  flex: none;
  width: 34px;
  border-radius: 50%;
  background: #4a423a;
  color: #fff;
  font-weight: 600;
  line-height: 34px;
  text-align: center;
}
</style>
