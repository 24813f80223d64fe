import { computed } from 'vue'
import { useRoute } from 'vue-router'
import { useLiveOrders } from '@/features/live/useLiveOrders'
import { useSession } from '@/features/session/useSession'
import { screens } from '@/screens'

/** The navigation links that this employee may follow. */
export function useNavigation() {
  const session = useSession()
  const live = useLiveOrders()
  const route = useRoute()

  return computed(() =>
    screens.flatMap(({ path, title, role, nav }) => {
      if (!nav || !session.may(role)) return []
      const badge = path === '/board' ? live.waiting.length : 0
      return { ...nav, path, title: title(), badge, current: `${route.path}/`.startsWith(`${path}/`) }
    }),
  )
}
