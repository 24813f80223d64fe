import type { BrowserContext, Fixtures, PlaywrightTestArgs, PlaywrightTestOptions } from '@playwright/test'
import { deepEqual } from 'node:assert/strict'
import { startServer, type Server, type ServerOptions } from './server'

export interface GuardedShop {
  serverOptions: ServerOptions
  server: Server
  /** Console errors that the test provokes. Chromium logs one for each refused or failed request. */
  expectedErrors: RegExp[]
}

/**
 * Each test has its own shop, and fails on a console error or a request to another host.
 * Both apps use this, each with its own copy of Playwright, so only types are imported from it.
 */
export const guardedShop: Fixtures<GuardedShop, object, PlaywrightTestArgs & PlaywrightTestOptions> = {
  serverOptions: [{ args: ['--history', '0'] }, { option: true }],
  server: async ({ serverOptions }, use) => {
    const server = await startServer(serverOptions)
    await use(server)
    await server.close()
  },
  baseURL: ({ server }, use) => use(server.url),
  expectedErrors: [
    async ({ context, server }, use) => {
      const expected: RegExp[] = []
      const faults = watchForFaults(context, server.url)
      await use(expected)
      deepEqual(faults.filter((fault) => !expected.some((pattern) => pattern.test(fault))), [])
    },
    { auto: true },
  ],
}

function watchForFaults(context: BrowserContext, origin: string): string[] {
  const faults: string[] = []
  context.on('console', (message) => message.type() === 'error' && faults.push(`${message.text()} at ${message.location().url}`))
  context.on('weberror', (event) => faults.push(String(event.error().stack)))
  context.on('request', (request) => new URL(request.url()).origin !== origin && faults.push(`Request to ${request.url()}`))
  return faults
}
