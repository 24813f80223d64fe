import type { Page } from '@playwright/test'
import { chimes } from '../src/features/live/chimes'

interface Sound {
  source: AudioBufferSourceNode
  ended: boolean
}

/** Notes what the page plays. Call it before the page loads. */
export async function listenTo(page: Page) {
  await page.addInitScript(() => {
    const sounds: Sound[] = []
    Object.assign(window, {
      sounds,
      AudioBufferSourceNode: class extends AudioBufferSourceNode {
        override start() {
          const sound = { source: this, ended: false }
          this.addEventListener('ended', () => (sound.ended = true))
          sounds.push(sound)
          super.start()
        }
      },
    })
  })

  const heard = () =>
    page.evaluate(() =>
      (window as unknown as { sounds: Sound[] }).sounds
        .filter(({ source }) => source.context.state === 'running' && source.buffer?.getChannelData(0).some((level) => level > 0.3))
        .map(({ source, ended }) => ({ seconds: source.buffer?.duration, repeating: source.loop && !ended })),
    )

  return {
    /** Whether the new-order bell is sounding and set to repeat. */
    isRinging: async () => (await heard()).some((sound) => sound.repeating && sound.seconds === chimes.order.seconds),
    reminders: async () => (await heard()).filter((sound) => sound.seconds === chimes.reminder.seconds).length,
  }
}
