import { useMediaQuery } from '@vueuse/core'

/** The same break as the style sheets use. */
export const isPhone = useMediaQuery('(width < 768px)')
