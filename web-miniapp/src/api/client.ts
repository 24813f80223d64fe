import { expire, logIn, logInSilently, token } from '@/session/session'
import { asFailure } from './failure'
import { send } from './http'
import type { Method, Parts, PathOf, Reply } from './types'

/** Sends as the diner. A refused token is replaced through `obtainToken`, and the request is repeated once. */
function asDiner(obtainToken: () => Promise<void>) {
  return async <M extends Method, P extends PathOf<M>>(method: M, route: P, parts?: Parts<M, P>): Promise<Reply<M, P>> => {
    await obtainToken()
    const used = token.value
    try {
      return await send(method, route, parts, used)
    } catch (error) {
      if (!asFailure(error).needsLogin) throw error
      expire(used)
      await obtainToken()
      return send(method, route, parts, token.value)
    }
  }
}

/** For what the app does by itself, such as loading and polling: it never opens the login sheet. */
export const query = asDiner(logInSilently)

/** For what the diner asked for: it opens the login sheet if need be, then carries on. */
export const command = asDiner(logIn)
