import { nanoid } from 'nanoid/non-secure'
import { computed, ref, watch } from 'vue'
import { asFailure, Failure } from '@/api/failure'
import { offline, send } from '@/api/http'
import type { Mode } from '@/api/types'
import { t } from '@/i18n'
import { inWeChat } from '@/platform'
import { shopInfo } from '@/shop/shop'
import { table } from '@/shop/table'
import { stored } from '@/stored'

interface Session {
  id: number
  /** Empty once it has expired. The rest is kept, to log the same diner in again. */
  token: string
  via: 'wechat' | 'demo' | 'phone' | 'guest'
  phone?: string
}

export const session = stored<Session | null>('session', null)
export const token = computed(() => session.value?.token ?? '')

/** Calls `forget` the moment a diner logs out or gives way to another, before anything is loaded for the next. */
export function onDinerChange(forget: () => void): void {
  watch(() => session.value?.id, (_, before) => before && forget(), { flush: 'sync' })
}

/** The demo takes any code as a diner of its own, so each device keeps one. */
const demoCode = stored('demoCode', '')

/** Whether the login sheet is open. */
export const prompting = ref(false)

function begin(login: { id: number; token: string }, via: Session['via'], phone?: string): void {
  session.value = { id: login.id, token: login.token, via, phone }
  prompting.value = false
}

export async function logInToDemo(): Promise<void> {
  demoCode.value ||= nanoid()
  begin(await send('post', '/user/user/login', { body: { code: demoCode.value } }), 'demo')
}

export async function logInByPhone(phone: string, password: string, register: boolean): Promise<void> {
  const route = register ? '/user/user/register' : '/user/user/login'
  begin(await send('post', route, { body: { phone, password } }), 'phone', phone)
}

async function logInByWeChat(): Promise<void> {
  const { code } = await uni.login({ provider: 'weixin' }).catch(offline)
  begin(await send('post', '/user/user/login', { body: { code } }), 'wechat')
}

function loginNeeded(): Failure {
  return new Failure('login_needed', t.value.login.needed, 401)
}

/** Logs in without the diner's help where that cannot swap their account for another. */
async function renew(): Promise<void> {
  const shop = await shopInfo()
  const via = session.value?.via
  if (via === 'phone') throw loginNeeded()
  if (shop.demo && (inWeChat || via === 'demo')) return logInToDemo()
  if (shop.codeLogin && inWeChat) return logInByWeChat()
  if (!table.value) throw loginNeeded()
  begin(await send('post', '/user/user/guest', { body: { tableCode: table.value.code } }), 'guest')
}

/** Callers that arrive while `task` runs share that run. */
function shared(task: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined
  return () => (running ??= task().finally(() => (running = undefined)))
}

const renewOnce = shared(renew)

export async function logInSilently(): Promise<void> {
  if (!token.value) await renewOnce()
}

/** Opens the login sheet, and fails if the diner closes it without logging in. */
export const promptLogin = shared(async () => {
  const before = token.value
  prompting.value = true
  await new Promise((resolve) => watch(prompting, resolve, { once: true }))
  if (token.value === before) throw loginNeeded()
})

export async function logIn(): Promise<void> {
  try {
    await logInSilently()
  } catch (error) {
    if (!asFailure(error).needsLogin) throw error
    await promptLogin()
  }
}

/** Like `logIn`, but a table guest, who can order nowhere else, is asked for a real login. */
export async function logInFor(mode: Mode): Promise<void> {
  await logIn()
  if (session.value?.via === 'guest' && mode !== 'table') await promptLogin()
}

/** Drops a token that the server refused, unless another request has replaced it already. */
export function expire(refused: string): void {
  if (session.value?.token === refused) session.value = { ...session.value, token: '' }
}

export async function logOut(): Promise<void> {
  await send('post', '/user/user/logout', {}, token.value).catch((error: unknown) => {
    if (!asFailure(error).needsLogin) throw error
  })
  session.value = null
}
