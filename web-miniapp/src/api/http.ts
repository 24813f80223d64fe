import { locale, t } from '@/i18n'
import { serverUrl } from '@/platform'
import { Failure } from './failure'
import type { Method, Parts, PathOf, Reply } from './types'

interface Envelope {
  code?: number
  msg?: string
  error?: string
  data?: unknown
}

interface AnyParts {
  path?: Record<string, string | number>
  query?: Record<string, string | number | undefined>
  header?: Record<string, string>
  body?: object
}

function urlOf(route: string, { path = {}, query = {} }: AnyParts): string {
  const filled = route.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(String(path[name])))
  const pairs = Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : `${name}=${encodeURIComponent(value)}`))
  return serverUrl + filled + (pairs.length ? `?${pairs.join('&')}` : '')
}

export function offline(): never {
  throw new Failure('offline', t.value.offline)
}

/** Makes one request and returns the envelope's `data`, or throws a Failure. */
export async function send<M extends Method, P extends PathOf<M>>(method: M, route: P, parts?: Parts<M, P>, token?: string): Promise<Reply<M, P>> {
  const given = (parts ?? {}) as AnyParts
  const reply = await uni
    .request({
      method: method.toUpperCase() as Uppercase<Method>,
      url: urlOf(route, given),
      data: given.body,
      header: { ...given.header, 'Accept-Language': locale.value, ...(token && { authentication: token }) },
      timeout: 15_000,
    })
    .catch(offline)
  const envelope = (reply.data ?? {}) as Envelope
  if (envelope.code === 1) return envelope.data as Reply<M, P>
  throw new Failure(envelope.error ?? 'unavailable', envelope.msg ?? t.value.unavailable, reply.statusCode)
}
