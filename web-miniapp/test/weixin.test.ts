// @vitest-environment jsdom
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { startServer } from '../../web-admin/e2e/server'
import { buildFolder, byClass, launchHomePage, tap } from './weixinHost'

const files = readdirSync(buildFolder, { recursive: true, encoding: 'utf8' }).filter((name) => statSync(join(buildFolder, name)).isFile())
const read = (name: string) => readFileSync(join(buildFolder, name), 'utf8')

test('the main package is under 1.5 MB', () => {
  const bytes = files.reduce((total, name) => total + statSync(join(buildFolder, name)).size, 0)
  expect(files).toContain('app.js')
  expect(bytes).toBeLessThan(1_500_000)
})

test("WeChat's compilers accept every template and style sheet", () => {
  const compiler = createRequire(import.meta.url)('miniprogram-compiler') as Record<'wxmlToJs' | 'wxssToJs', (root: string, options: object) => string>
  const options = { maxBuffer: 64 << 20 }
  const compiled = compiler.wxmlToJs(buildFolder, options) + compiler.wxssToJs(buildFolder, options)
  expect(files.filter((name) => /\.(wxml|wxss)$/.test(name) && !compiled.includes(name))).toEqual([])
})

test("it loads nothing from uni-app's own hosts", () => {
  expect(files.filter((name) => /url\(["']?https?:|preloadAssets/.test(read(name)))).toEqual([])
})

test('the menu page renders, logs in silently and fills the cart', async () => {
  const server = await startServer({ args: ['--history', '0'] })
  const { requests, visited, close } = launchHomePage(server.url)
  onTestFinished(() => {
    close()
    return server.close()
  })
  const find = (name: string, text = '', within?: Element) =>
    vi.waitUntil(() => byClass(name, within).find((element) => element.textContent?.includes(text)), { timeout: 20_000 })

  tap(await find('item', '珍珠奶茶'))
  tap(await find('chip', '大杯'))
  await find('foot', '¥17')
  tap(await find('button', '加入购物袋'))
  await find('summary', '¥17')

  const rice = await find('item', '当季新米')
  tap(await find('more', '', rice))
  tap(await find('more', '', rice))
  await find('summary', '¥21')
  tap(await find('button', '去结算'))
  await expect.poll(() => visited).toEqual(['/pages/checkout'])

  // wx.request has no PATCH, and needs an absolute address.
  expect(requests.filter(({ method, url }) => !['GET', 'POST', 'PUT', 'DELETE'].includes(method) || !url.startsWith('http'))).toEqual([])
})
