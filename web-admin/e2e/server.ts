import { spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { createServer, type AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { delimiter, join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

// Browser tests run from their npm project, which sits beside bin/.
const binary = resolve('../bin/kaifan')
const startLimitMs = 60_000

export interface ServerOptions {
  /** `demo` is the sample shop (the default); `serve` is an empty real one. */
  command?: 'demo' | 'serve'
  args?: string[]
  env?: Record<string, string>
}

export interface Server {
  /** The origin, without a trailing slash. */
  url: string
  /** Ends the process and keeps its data. */
  stop(): Promise<void>
  /** Starts it again on the same port and data. */
  start(): Promise<void>
  /** Ends the process and deletes its data. */
  close(): Promise<void>
}

/** Runs the built binary on a free loopback port with a private data folder. */
export async function startServer({ command = 'demo', args = [], env = {} }: ServerOptions = {}): Promise<Server> {
  if (!existsSync(binary)) throw new Error(`${binary} is missing: run "make build" first`)
  const data = mkdtempSync(join(tmpdir(), 'kaifan-browser-'))
  const address = `127.0.0.1:${String(await freePort())}`
  const url = `http://${address}`
  // A developer's own KAIFAN_MYSQL or KAIFAN_REDIS must never receive test orders.
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('KAIFAN_')))
  let child: ChildProcess | undefined

  const running = () => child?.exitCode === null && child.signalCode === null
  const kill = () => child?.kill('SIGKILL')

  async function start() {
    let output = ''
    child = spawn(binary, [command, '--data', data, '--listen', address, ...args], { env: { ...inherited, ...env } })
    for (const stream of [child.stdout, child.stderr]) {
      stream?.on('data', (chunk: Buffer) => (output = (output + chunk.toString()).slice(-4000)))
    }
    const deadline = Date.now() + startLimitMs
    while (running() && Date.now() < deadline) {
      if (await isReady(url)) return
      await sleep(100)
    }
    kill()
    throw new Error(`kaifan ${command} did not become ready:\n${output}`)
  }

  async function stop() {
    if (!child || !running()) return
    child.kill('SIGTERM')
    await once(child, 'exit')
  }

  async function close() {
    await stop()
    process.off('exit', kill)
    rmSync(data, { recursive: true, force: true })
  }

  process.on('exit', kill)
  await start()
  return { url, start, stop, close }
}

/** The browser to drive: KAIFAN_TEST_CHROMIUM, or the first Chromium on PATH. */
export function chromiumPath(): string {
  const folders = (process.env.PATH ?? '').split(delimiter)
  const candidates = ['chromium', 'chromium-browser'].flatMap((name) => folders.map((folder) => join(folder, name)))
  const path = process.env.KAIFAN_TEST_CHROMIUM ?? candidates.find((candidate) => existsSync(candidate))
  if (!path) throw new Error('Chromium is missing: run "apt-get install chromium", or set KAIFAN_TEST_CHROMIUM')
  return path
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address() as AddressInfo
  await once(probe.close(), 'close')
  return port
}

function isReady(url: string): Promise<boolean> {
  return fetch(`${url}/readyz`).then(
    (reply) => reply.ok,
    () => false,
  )
}
