import type { paths } from './schema'

/** The methods that both `wx.request` and the API have. */
export type Method = 'get' | 'post' | 'put' | 'delete'

export type PathOf<M extends Method> = { [P in keyof paths]: paths[P][M] extends object ? P : never }[keyof paths]

type Operation<M extends Method, P extends keyof paths> = paths[P][M]

export type Body<M extends Method, P extends keyof paths> =
  Operation<M, P> extends { requestBody?: { content: { 'application/json': infer B } } } ? B : never

/** The path, query, header and body that a route takes. */
export type Parts<M extends Method, P extends keyof paths> = (Operation<M, P> extends { parameters: infer Given } ? Given : never) & {
  body?: Body<M, P>
}

/** The `data` of a route's successful reply. */
export type Reply<M extends Method, P extends keyof paths> =
  Operation<M, P> extends { responses: { 200: { content: { 'application/json': { data: infer D } } } } } ? D : never

export type Shop = Reply<'get', '/user/shop/info'>
export type Menu = Reply<'get', '/user/menu'>
export type Dish = Menu['dishes'][number]
export type OptionGroup = Dish['optionGroups'][number]
export type Setmeal = Menu['setmeals'][number]
export type CartLine = Reply<'get', '/user/shoppingCart/list'>[number]
export type Address = Reply<'get', '/user/addressBook/list'>[number]
export type Quote = Reply<'post', '/user/order/quote'>
export type Order = Reply<'get', '/user/order/historyOrders'>['records'][number]
export type OrderDetail = Reply<'get', '/user/order/orderDetail/{id}'>
export type Mode = Order['mode']
export type Sale = Reply<'get', '/user/seckill/{id}/detail'>
