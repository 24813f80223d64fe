import { api, unwrap } from '@/api/client'
import type { Category, Dish, Query, Setmeal } from '@/api/types'
import type { Page } from '@/ui/usePagedList'
import { CategoryType } from './categories'
import { t } from './messages'

/** What dishes and set meals have in common. */
export type MenuItem = Pick<Dish | Setmeal, 'id' | 'name' | 'categoryId' | 'categoryName' | 'price' | 'image' | 'description' | 'status'>

/** One kind of menu item: how to list and change it, and what to call it. */
export interface Catalog<Item extends MenuItem> {
  categoryType: Category['type']
  texts(): { create: string; empty: string; stopping: string }
  page(query: Query<'/admin/dish/page'>): Promise<Page<Item>>
  get(id: number): Promise<Item>
  setStatus(ids: number[], status: 0 | 1): Promise<unknown>
  remove(ids: number[]): Promise<unknown>
}

export const dishes: Catalog<Dish> = {
  categoryType: CategoryType.dish,
  texts: () => ({ create: t.newDish, empty: t.noDishes, stopping: t.stopDishBody }),
  page: (query) => unwrap(api.GET('/admin/dish/page', { params: { query } })),
  get: (id) => unwrap(api.GET('/admin/dish/{id}', { params: { path: { id } } })),
  setStatus: (ids, status) => unwrap(api.POST('/admin/dish/status/{status}', { params: { path: { status }, query: { id: ids } } })),
  remove: (ids) => unwrap(api.DELETE('/admin/dish', { params: { query: { ids } } })),
}

export const setmeals: Catalog<Setmeal> = {
  categoryType: CategoryType.setmeal,
  texts: () => ({ create: t.newSetmeal, empty: t.noSetmeals, stopping: t.stopSetmealBody }),
  page: (query) => unwrap(api.GET('/admin/setmeal/page', { params: { query } })),
  get: (id) => unwrap(api.GET('/admin/setmeal/{id}', { params: { path: { id } } })),
  setStatus: (ids, status) => unwrap(api.POST('/admin/setmeal/status/{status}', { params: { path: { status }, query: { id: ids } } })),
  remove: (ids) => unwrap(api.DELETE('/admin/setmeal', { params: { query: { ids } } })),
}

/** The shared fields of an item's form. A new item goes on sale at once. */
export function basicsOf(item?: MenuItem) {
  const { name = '', categoryId, price, image = '', description = '', status = 1 } = item ?? {}
  return { name, categoryId, price, image, description, status }
}
