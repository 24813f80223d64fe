export const inWeChat = process.env.UNI_PLATFORM === 'mp-weixin'

export const serverUrl = inWeChat
  ? (import.meta.env.VITE_SERVER_URL ?? 'http://127.0.0.1:8080').replace(/\/+$/, '')
  : location.origin

/** The server gives root-relative picture URLs unless it knows its public address. */
export function pictureUrl(path: string): string {
  return path.startsWith('/') ? serverUrl + path : path
}

/** The input type that brings up a keypad for a phone number. */
export const phoneKeyboard = inWeChat ? 'number' : 'tel'

/** The height, in pixels, of WeChat's status bar and capsule, which a page without a title bar must clear. */
export const titleBarHeight = inWeChat ? uni.getMenuButtonBoundingClientRect().bottom : 0
