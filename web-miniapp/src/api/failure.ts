/** Why a call gave no data. `message` is fit to show to the diner. */
export class Failure extends Error {
  constructor(
    /** The server's stable code, such as `seckill.sold_out`. */
    readonly code: string,
    message: string,
    /** The HTTP status, or 0 when no reply came. */
    readonly status = 0,
  ) {
    super(message)
  }

  get needsLogin(): boolean {
    return this.status === 401
  }

  /** The server may or may not have acted: the connection broke, or a proxy gave up on it. */
  get unanswered(): boolean {
    return this.status === 0 || this.status >= 500
  }
}

/** Lets a Failure through as a value; anything else is a bug and is thrown again. */
export function asFailure(error: unknown): Failure {
  if (error instanceof Failure) return error
  throw error
}
