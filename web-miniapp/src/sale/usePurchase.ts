import { computed, ref, shallowRef } from 'vue'
import { command, query } from '@/api/client'
import { asFailure } from '@/api/failure'
import type { Reply } from '@/api/types'
import { useLoad } from '@/ui/useLoad'

type Captcha = Reply<'get', '/user/seckill/{id}/captcha'>

/** One diner's try at a sale: captcha, personal path, purchase, and the result as the server tells it. */
export function usePurchase(saleId: () => number, addressId: () => number | undefined) {
  const result = useLoad(() => query('get', '/user/seckill/{id}/result', { path: { id: saleId() } }))
  /** Set while a puzzle waits for its answer. */
  const captcha = shallowRef<Captcha>()
  const refusal = ref('')
  /** The path of an entry that the server queued and has not decided. */
  const queuedPath = ref<string>()
  const state = computed(() => {
    const told = result.data.value?.state ?? 'none'
    return told === 'none' && queuedPath.value ? 'queued' : told
  })

  async function newCaptcha(): Promise<void> {
    captcha.value = await command('get', '/user/seckill/{id}/captcha', { path: { id: saleId() } })
  }

  async function execute(path: string): Promise<void> {
    const addressBookId = addressId()
    const reply = await command('post', '/user/seckill/{id}/{path}/execution', { path: { id: saleId(), path }, body: { addressBookId } })
    queuedPath.value = reply.state === 'queued' ? path : undefined
  }

  /** Runs a step, then asks for the result: a winner who tries again may be told "sold out", and a lost reply may hide a win. */
  async function step(action: () => Promise<void>): Promise<void> {
    let message = ''
    await action().catch((error: unknown) => (message = asFailure(error).message))
    await result.load()
    refusal.value = state.value === 'won' || state.value === 'queued' ? '' : message
  }

  /** Buys, with the captcha's answer if the sale has one. A wrong answer brings a new puzzle. */
  function buy(answer?: string): Promise<void> {
    return step(async () => {
      const body = { captchaId: captcha.value?.captchaId, answer }
      try {
        const { path } = await command('post', '/user/seckill/{id}/exposer', { path: { id: saleId() }, body })
        captcha.value = undefined
        await execute(path)
      } catch (error) {
        if (asFailure(error).code === 'seckill.bad_captcha') await newCaptcha()
        else captcha.value = undefined
        throw error
      }
    })
  }

  /** Reads the result. An entry that the queue has lost is sent again, which is harmless. */
  async function check(): Promise<void> {
    await result.load()
    const path = queuedPath.value
    if (!path || result.data.value?.state !== 'none') return
    queuedPath.value = undefined
    await step(() => execute(path))
  }

  return { state, result: result.data, captcha, refusal, newCaptcha, buy, check }
}
