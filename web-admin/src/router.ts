import { createRouter, createWebHashHistory, type RouteLocationNormalized, type RouteLocationRaw } from 'vue-router'
import type { Role } from '@/api/types'
import LoginPage from '@/features/session/LoginPage.vue'
import { useSession } from '@/features/session/useSession'
import { words } from '@/i18n/words'
import { toast } from '@/ui/feedback'
import { screens } from './screens'

declare module 'vue-router' {
  interface RouteMeta {
    title?: () => string
    role?: Role
    /** Needs no login, and ignores one. */
    open?: boolean
  }
}

const home = '/today'
const login = '/login'
const firstPassword = '/first-password'

export const router = createRouter({
  history: createWebHashHistory(),
  scrollBehavior: (to, from) => (to.path === from.path ? false : { top: 0 }),
  routes: [
    { path: login, component: LoginPage },
    { path: firstPassword, component: () => import('@/features/session/FirstPasswordPage.vue') },
    { path: '/serving', component: () => import('@/features/serving/ServingPage.vue'), meta: { open: true } },
    {
      path: '/',
      redirect: home,
      component: () => import('@/features/shell/ConsoleShell.vue'),
      children: screens.map(({ path, title, role, page }) => ({ path, component: page, meta: { title, role } })),
    },
    { path: '/:unknown(.*)', redirect: home },
  ],
})

/** Where this session must go instead of `route`, if it may not be there. */
export function detour(route: RouteLocationNormalized, session: ReturnType<typeof useSession>): RouteLocationRaw | undefined {
  if (route.meta.open) return undefined
  if (!session.employee) return route.path === login ? undefined : { path: login, query: route.path === home ? {} : { next: route.fullPath } }
  if (session.employee.mustChangePassword) return route.path === firstPassword ? undefined : firstPassword
  if (route.path === login && typeof route.query.next === 'string') return route.query.next
  return route.meta.role && session.may(route.meta.role) ? undefined : home
}

router.beforeEach((to) => detour(to, useSession()))

// A screen's script could not be fetched: the network is down, or the server was upgraded.
router.onError(() => toast(words.pageUnavailable, 'error'))
