import { StorageSerializers, useLocalStorage } from '@vueuse/core'
import { defineStore } from 'pinia'
import { computed, ref } from 'vue'
import { api, unwrap } from '@/api/client'
import { asFailure } from '@/api/failure'
import { token } from '@/api/token'
import type { Login, Role } from '@/api/types'

const rank: Record<Role, number> = { clerk: 1, manager: 2, owner: 3 }

export const useSession = defineStore('session', () => {
  const profile = useLocalStorage<Omit<Login, 'token'> | null>('kaifan.console.employee', null, { serializer: StorageSerializers.object })
  const changingPassword = ref(false)

  // Changing the password voids the token for a moment, which must not look like a sign-out.
  const employee = computed(() => (token.value || changingPassword.value ? profile.value : null))
  /** The server ended the session; the user did not sign out. */
  const ended = computed(() => !employee.value && profile.value !== null)

  function keep({ token: issued, ...rest }: Login) {
    token.value = issued
    profile.value = rest
  }

  async function signIn(username: string, password: string) {
    keep(await unwrap(api.POST('/admin/employee/login', { body: { username, password } })))
  }

  /** Leaves this device signed out even when the server cannot be told. */
  async function signOut() {
    await unwrap(api.POST('/admin/employee/logout')).catch(asFailure)
    profile.value = null
    token.value = ''
  }

  /** Extends the session and picks up a changed role. A failure can wait for the next renewal. */
  async function renew() {
    const renewing = token.value
    await unwrap(api.POST('/admin/employee/refresh')).then((login) => token.value === renewing && keep(login), asFailure)
  }

  async function changePassword(oldPassword: string, newPassword: string) {
    changingPassword.value = true
    try {
      await unwrap(api.PUT('/admin/employee/editPassword', { body: { oldPassword, newPassword } }))
      await signIn(profile.value?.userName ?? '', newPassword)
    } finally {
      changingPassword.value = false
    }
  }

  const may = (role: Role) => employee.value !== null && rank[employee.value.role] >= rank[role]

  return { employee, ended, signIn, signOut, renew, changePassword, may }
})
