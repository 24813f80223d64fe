import { watch } from 'vue'
import { useLoad, type Load } from './useLoad'
import { useUrlState } from './useUrlState'

export const pageSize = 20

export interface Page<Row> {
  total: number
  records: Row[]
}

export interface PagedList<Row, K extends string = string> {
  readonly load: Load<Page<Row>>
  /** Blank means unset. Changing one returns to the first page. */
  readonly filters: Record<K, string>
  readonly filtered: boolean
  readonly page: number
  turnTo: (page: number) => void
  clearFilters: () => void
  reload: () => Promise<void>
}

/** A list whose page and filters live in the URL. `fetch` gets only the filters that are set. */
export function usePagedList<Row, K extends string = never>(
  filterNames: K[],
  fetch: (query: { page: number; pageSize: number } & Partial<Record<K, string>>) => Promise<Page<Row>>,
): PagedList<Row, K> {
  const blank = Object.fromEntries(filterNames.map((name) => [name, ''])) as Record<K, string>
  const state = useUrlState<K | 'page'>({ ...blank, page: '1' })
  const setFilters = () => filterNames.filter((name) => state[name]).map((name) => [name, state[name]] as const)
  const page = () => Math.max(1, Number.parseInt(state.page) || 1)
  const query = () => ({ page: page(), pageSize, ...(Object.fromEntries(setFilters()) as Partial<Record<K, string>>) })

  const load = useLoad(
    () => fetch(query()),
    () => JSON.stringify(query()),
  )

  // Deleting the last rows of the last page must not strand the user on an empty one.
  watch(
    () => load.data,
    (data) => {
      if (data?.records.length === 0) state.page = String(Math.max(1, Math.ceil(data.total / pageSize)))
    },
  )

  return {
    load,
    filters: new Proxy(state, {
      set: (_, name: K, value: string | null | undefined) => !!Object.assign(state, { [name]: value ?? '', page: '1' }),
    }),
    get filtered() {
      return setFilters().length > 0
    },
    get page() {
      return page()
    },
    turnTo: (value) => (state.page = String(value)),
    clearFilters: () => Object.assign(state, blank, { page: '1' }),
    reload: () => load.reload(),
  }
}

/** Passes filters on as the text that the URL held. Anyone can edit a URL, so the server judges their values. */
export function fromUrl<Query>(query: NoInfer<{ [Name in keyof Query]?: unknown }>): Query {
  return query as Query
}
