import { computed, reactive, watch } from 'vue'
import { useRoute, useRouter } from 'vue-router'

/** Text values kept in the URL's query, so that reloading and sharing keep them. Defaults are left out. */
export function useUrlState<K extends string>(defaults: Record<K, string>): Record<K, string> {
  const route = useRoute()
  const router = useRouter()
  const { path } = route
  const keys = Object.keys(defaults) as K[]

  const inUrl = computed(() => {
    const entries = keys.map((key) => [key, typeof route.query[key] === 'string' ? route.query[key] : defaults[key]])
    return Object.fromEntries(entries) as Record<K, string>
  })
  const state = reactive({ ...inUrl.value }) as Record<K, string>

  watch(inUrl, (values) => {
    if (route.path === path) Object.assign(state, values)
  })
  watch(state, () => {
    const own = keys.map((key) => [key, state[key] === defaults[key] ? undefined : state[key]] as const)
    void router.replace({ query: { ...route.query, ...Object.fromEntries(own) } })
  })
  return state
}
