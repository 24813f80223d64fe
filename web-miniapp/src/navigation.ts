import { ref } from 'vue'

export type Tab = 'menu' | 'orders' | 'me'

/** The home page's three tabs share one page, so switching is instant and the menu keeps its place. */
export const tab = ref<Tab>('menu')

export function goHome(to: Tab): void {
  tab.value = to
  const pages = getCurrentPages()
  if (pages[0]?.route !== 'pages/home') void uni.reLaunch({ url: '/pages/home' })
  else if (pages.length > 1) void uni.navigateBack({ delta: pages.length - 1 })
}

/** Goes back one page, or home when this page was opened from a link. */
export function goBack(): void {
  if (getCurrentPages().length > 1) void uni.navigateBack()
  else goHome('menu')
}

export function open(page: 'checkout' | 'order' | 'addresses' | 'address' | 'sale', query = ''): void {
  void uni.navigateTo({ url: `/pages/${page}${query && `?${query}`}` })
}
