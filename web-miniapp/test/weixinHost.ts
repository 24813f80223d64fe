import { createRequire } from 'node:module'
import { join, resolve } from 'node:path'

const require = createRequire(import.meta.url)

export const buildFolder = resolve('build/weixin')

/** The part of miniprogram-simulate's rendered node that the tests use. */
interface Rendered {
  dom: HTMLElement
  instance: { onLoad(query: object): void; onShow(): void; onUnload(): void }
  attach(parent: HTMLElement): void
}

interface Simulate {
  load(path: string, tag: string, options: { rootPath: string }): string
  render(id: string): Rendered
}

interface Callbacks {
  success?(result: unknown): void
  fail?(reason: unknown): void
}

export interface WxRequest extends Callbacks {
  url: string
  method: string
  header: Record<string, string>
  data?: object
}

/**
 * Stands in for WeChat around the real build: its own WXML compiler and component runtime draw
 * the home page, and `wx.request` goes to `serverUrl` whatever address was compiled in.
 */
export function launchHomePage(serverUrl: string) {
  const simulate = require('miniprogram-simulate') as Simulate
  const requests: WxRequest[] = []
  const visited: string[] = []
  const storage = new Map<string, unknown>()
  const system = { language: 'zh_CN', system: 'iOS 17', model: 'iPhone', brand: 'Apple', platform: 'ios', windowWidth: 375, pixelRatio: 2, SDKVersion: '3.5.0' }
  const ignore = () => undefined
  let app: { onLaunch(options: object): void; onShow(options: object): void; onHide(): void } | undefined

  const host = globalThis as unknown as { wx: object; Component: (page: object) => void }
  Object.assign(host.wx, {
    getAppBaseInfo: () => system,
    getDeviceInfo: () => system,
    getWindowInfo: () => system,
    getLaunchOptionsSync: () => ({}),
    getMenuButtonBoundingClientRect: () => ({ bottom: 80 }),
    getStorageSync: (key: string) => storage.get(key) ?? '',
    setStorageSync: (key: string, value: unknown) => storage.set(key, value),
    connectSocket: () => ({ onClose: ignore, onError: ignore, onMessage: ignore, close: ignore }),
    navigateTo: ({ url }: { url: string }) => visited.push(url),
    request(request: WxRequest) {
      requests.push(request)
      const { pathname, search } = new URL(request.url)
      const headers = { 'Content-Type': 'application/json', ...request.header }
      fetch(serverUrl + pathname + search, { method: request.method, headers, body: JSON.stringify(request.data) })
        .then(async (reply) => request.success?.({ statusCode: reply.status, data: (await reply.json()) as unknown }))
        .catch((error: unknown) => request.fail?.({ errMsg: String(error) }))
    },
  })
  Object.assign(globalThis, {
    App: (definition: typeof app) => (app = definition),
    Page: host.Component,
    getApp: () => app,
    getCurrentPages: () => [],
  })

  require(join(buildFolder, 'app.js'))
  app?.onLaunch({})
  app?.onShow({})
  const page = simulate.render(simulate.load(join(buildFolder, 'pages/home'), 'home', { rootPath: buildFolder }))
  page.attach(document.body)
  page.instance.onLoad({})
  page.instance.onShow()

  function close() {
    page.instance.onUnload()
    app?.onHide()
  }

  return { requests, visited, close }
}

/** The rendered elements with a class, which the runtime prefixes with the component's tag. */
export function byClass(name: string, within: Element = document.body): Element[] {
  return [...within.querySelectorAll('[class]')].filter((element) => [...element.classList].some((each) => each.endsWith(`--${name}`)))
}

/** The runtime makes a tap from a touch that starts and ends in one place. */
export function tap(element: Element | undefined): void {
  if (!element) throw new Error('nothing to tap')
  const touch = { identifier: 0, pageX: 0, pageY: 0, clientX: 0, clientY: 0 }
  element.dispatchEvent(Object.assign(new Event('touchstart', { bubbles: true }), { touches: [touch], changedTouches: [touch] }))
  element.dispatchEvent(Object.assign(new Event('touchend', { bubbles: true }), { touches: [], changedTouches: [touch] }))
}
