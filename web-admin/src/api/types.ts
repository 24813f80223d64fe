import type { paths } from './schema'

type Json<Message> = Message extends { content: { 'application/json': infer Body } } ? Body : never

/** The `data` of an operation's successful reply. */
export type Reply<Path extends keyof paths, Method extends keyof paths[Path] & string = 'get'> =
  paths[Path][Method] extends { responses: { 200: infer Success } } ? (Json<Success> extends { data: infer Data } ? Data : never) : never

/** One record of a paged list. */
export type Row<Path extends keyof paths> = Reply<Path> extends { records: (infer Record)[] } ? Record : never

/** The query that a GET takes. */
export type Query<Path extends keyof paths> = paths[Path]['get'] extends { parameters: { query?: infer Fields } } ? NonNullable<Fields> : never

/** The JSON body that an operation takes. */
export type Input<Path extends keyof paths, Method extends keyof paths[Path]> = paths[Path][Method] extends { requestBody?: infer Body } ? Json<Body> : never

export type Login = Reply<'/admin/employee/login', 'post'>
export type Role = Login['role']
export type Order = Row<'/admin/order/conditionSearch'>
export type OrderDetails = Reply<'/admin/order/details/{id}'>
export type Category = Row<'/admin/category/page'>
export type Dish = Reply<'/admin/dish/{id}'>
export type Setmeal = Reply<'/admin/setmeal/{id}'>
export type Employee = Row<'/admin/employee/page'>
export type Settings = Reply<'/admin/shop/settings'> & Pick<Input<'/admin/shop/settings', 'put'>, 'slotMinutes'>
export type Sale = Reply<'/admin/seckill/{id}'>
export type Table = Reply<'/admin/table/list'>[number]
