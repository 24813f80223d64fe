import { api, unwrap } from '@/api/client'
import type { Category } from '@/api/types'

export const CategoryType = { dish: 1, setmeal: 2 } as const

const largestPage = 1000

/** Every category of a type, hidden ones included, as the options of a select. */
export async function fetchCategoryChoices(type: Category['type']) {
  const { records } = await unwrap(api.GET('/admin/category/page', { params: { query: { type, pageSize: largestPage } } }))
  return records.map(({ id, name, status }) => ({ value: id, label: name, hidden: status === 0 }))
}

export type CategoryChoice = Awaited<ReturnType<typeof fetchCategoryChoices>>[number]
