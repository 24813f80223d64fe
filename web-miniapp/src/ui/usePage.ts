import { onHide, onShow, onUnload } from '@dcloudio/uni-app'

/** Titles the page's navigation bar each time it is shown. */
export function useTitle(title: () => string): void {
  onShow(() => void uni.setNavigationBarTitle({ title: title() }))
}

/** Runs `task` when the page comes into view, then every `seconds` until it leaves. */
export function useWhileShown(seconds: number, task: () => unknown): void {
  let timer: ReturnType<typeof setInterval> | undefined
  const stop = () => clearInterval(timer)
  onShow(() => {
    stop()
    timer = setInterval(task, seconds * 1000)
    task()
  })
  onHide(stop)
  onUnload(stop)
}
