import createClient from 'openapi-fetch'
import { locale } from '@/i18n/locale'
import { words } from '@/i18n/words'
import { Failure } from './failure'
import type { paths } from './schema'
import { token } from './token'

const replyLimitMs = 30_000

/** The typed API. Wrap a call in `unwrap` to get its data or a Failure. */
export const api = createClient<paths>({
  querySerializer: { array: { style: 'form', explode: false } },
  fetch: (request) => fetch(request, { signal: AbortSignal.timeout(replyLimitMs) }),
})

api.use({
  onRequest({ request }) {
    request.headers.set('Accept-Language', locale.value)
    if (token.value) request.headers.set('token', token.value)
  },
  onResponse({ request, response }) {
    // A late refusal of an old token must not end the session that replaced it.
    if (response.status === 401 && request.headers.get('token') === token.value) token.value = ''
  },
})

type Call<Body> = Promise<{ data?: Body; error?: unknown; response: Response }>

/** The whole body of a successful reply, for the few that have no envelope. */
export async function bodyOf<Body>(call: Call<Body>): Promise<Body> {
  const { data, error, response } = await call.catch(() => {
    throw new Failure(words.unreachable)
  })
  if (response.ok) return data as Body
  // A proxy's error page has none of these fields.
  const refusal = (error ?? {}) as { msg?: string; error?: string; field?: string }
  throw new Failure(refusal.msg ?? words.unexpected(response.status), response.status, refusal.error, refusal.field)
}

/** The `data` of a successful reply. */
export async function unwrap<Body extends { code: 1; data?: unknown }>(call: Call<Body>): Promise<Body['data']> {
  return (await bodyOf(call)).data
}

/** The options of a call that uploads one file, as the multipart part `file`. */
export function fileForm(file: File) {
  const form = new FormData()
  form.set('file', file)
  return { body: { file: file.name }, bodySerializer: () => form }
}
