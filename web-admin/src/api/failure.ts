/** A call that did not succeed. Its message is fit to show, in the user's language. */
export class Failure extends Error {
  constructor(
    message: string,
    /** The HTTP status, or 0 when no reply came. */
    readonly status = 0,
    /** The server's stable code, such as `order.wrong_state`. */
    readonly code = '',
    /** The dotted JSON path of the input at fault, if there is one. */
    readonly field = '',
  ) {
    super(message)
  }

  /** A form's own refusal of one field. */
  static at(field: string, message: string) {
    return new Failure(message, 0, '', field)
  }
}

/** Narrows a caught value to a Failure. Anything else is a bug, and is thrown on. */
export function asFailure(caught: unknown): Failure {
  if (caught instanceof Failure) return caught
  throw caught
}
