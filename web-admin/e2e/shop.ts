import { randomUUID } from 'node:crypto'
import createClient from 'openapi-fetch'
import type { paths } from '../src/api/schema'
import type { Role } from '../src/api/types'

export const owner = { username: 'admin', password: '123456' }

/** The data of a reply that must succeed. */
export async function ok<Body extends { code: 1; data?: unknown }>(call: Promise<{ data?: Body; error?: unknown; response: Response }>): Promise<Body['data']> {
  const { data, error, response } = await call
  if (!data) throw new Error(`${response.url} answered ${response.status}: ${JSON.stringify(error)}`)
  return data.data
}

export async function staffAt(baseUrl: string, body = owner) {
  const { token } = await ok(createClient<paths>({ baseUrl }).POST('/admin/employee/login', { body }))
  return createClient<paths>({ baseUrl, headers: { token } })
}

export type Staff = Awaited<ReturnType<typeof staffAt>>

export async function newDinerAt(baseUrl: string) {
  const { token } = await ok(createClient<paths>({ baseUrl }).POST('/user/user/login', { body: { code: randomUUID() } }))
  return createClient<paths>({ baseUrl, headers: { authentication: token } })
}

/** Adds an employee who has already chosen a password. */
export async function hire(baseUrl: string, name: string, role: Role) {
  const username = `u${randomUUID().slice(0, 8)}`
  const { password: oldPassword } = await ok((await staffAt(baseUrl)).POST('/admin/employee', { body: { name, username, role } }))
  const password = 'rice-and-noodles'
  const newcomer = await staffAt(baseUrl, { username, password: oldPassword })
  await ok(newcomer.PUT('/admin/employee/editPassword', { body: { oldPassword, newPassword: password } }))
  return { username, password }
}

/** Puts a dish with no options or stock limit on sale, and returns its id. */
export async function addDish(staff: Staff, name: string, price = 18) {
  const [category] = await ok(staff.GET('/admin/category/list', { params: { query: { type: 1 } } }))
  return (await ok(staff.POST('/admin/dish', { body: { name, price, categoryId: category?.id ?? 0, status: 1 } }))).id
}

export interface Wish {
  dishId: number
  optionIds?: number[]
  portions?: number
  remark?: string
  payInPerson?: boolean
}

/** Places and pays a pickup order as a new diner. */
export async function placeOrder(baseUrl: string, { dishId, optionIds, portions = 1, remark, payInPerson }: Wish) {
  const diner = await newDinerAt(baseUrl)
  for (let added = 0; added < portions; added++) await ok(diner.POST('/user/shoppingCart/add', { body: { dishId, optionIds } }))
  const { id, orderNumber } = await ok(diner.POST('/user/order/submit', { body: { mode: 'pickup', remark } }))
  await ok(diner.PUT('/user/order/payment', { body: { orderNumber, payMethod: payInPerson ? 3 : 1 } }))
  const byId = { params: { path: { id } } }
  const { pickupNumber, amount } = await ok(diner.GET('/user/order/orderDetail/{id}', byId))
  return { id, orderNumber, amount, pickupNumber, call: `#${pickupNumber}`, remind: () => ok(diner.GET('/user/order/reminder/{id}', byId)) }
}
