import { api } from '@/api/client'
import { download } from '@/api/download'

export interface Progress {
  orders: number
  /** From 0 to 1. The server only estimates the size, so it stops short of 1. */
  fraction: number
}

/** Every workbook ends with a record of this length, which starts with these bytes. */
const ending = { length: 22, mark: [0x50, 0x4b, 5, 6] }

/** Passes a workbook on, reporting progress. It fails on one that is cut short, even if a proxy hid the break. */
export function watched(response: Response, report: (progress: Progress) => void): Response {
  if (!response.ok || !response.body) return response
  const orders = Number(response.headers.get('X-Total-Count'))
  const expected = Number(response.headers.get('X-Expected-Length'))
  let received = 0
  let tail: number[] = []
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      received += chunk.length
      tail = [...tail, ...chunk.subarray(-ending.length)].slice(-ending.length)
      report({ orders, fraction: Math.min(0.99, received / expected) })
      output.enqueue(chunk)
    },
    flush(output) {
      if (ending.mark.some((byte, at) => tail[at] !== byte)) output.error(new Error('The workbook is unfinished'))
    },
  })
  return new Response(response.body.pipeThrough(counter), response)
}

/** Saves the orders of some business days. Only `signal` limits its time. */
export function exportOrders(range: { begin?: string; end?: string }, name: string, signal: AbortSignal, report: (progress: Progress) => void) {
  const send = async (request: Request) => watched(await fetch(request, { signal }), report)
  return download(api.GET('/admin/order/export', { params: { query: range }, parseAs: 'blob', fetch: send }), name)
}
