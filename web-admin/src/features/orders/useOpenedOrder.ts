import { computed } from 'vue'
import { useRoute, useRouter } from 'vue-router'

/** The order whose details are showing. It is in the URL, over whichever screen is open. */
export function useOpenedOrder() {
  const route = useRoute()
  const router = useRouter()
  return {
    id: computed(() => Number(route.query.order) || undefined),
    open: (id: number) => void router.push({ query: { ...route.query, order: id } }),
    close: () => void router.replace({ query: { ...route.query, order: undefined } }),
  }
}
