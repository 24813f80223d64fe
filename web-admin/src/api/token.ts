import { useLocalStorage } from '@vueuse/core'

/** The signed-in employee's token, shared by this browser's tabs. Empty when signed out. */
export const token = useLocalStorage('kaifan.console.token', '')
