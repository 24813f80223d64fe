import { bodyOf } from './client'

/** Saves the body of a call made with `parseAs: 'blob'` as a file. */
export async function download(call: Parameters<typeof bodyOf<Blob>>[0], name: string) {
  const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(await bodyOf(call)), download: name })
  link.click()
  // Safari reads the address only after the user agrees to the download.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
}
