import { useMemoize } from '@vueuse/core'
import { ref } from 'vue'
import { chimes, synthesize, type ChimeName } from './chimes'

const sampleRate = 22_050

/** Whether the browser is refusing to play sound. It relents after a tap or key press on the page. */
export const soundBlocked = ref(false)

const audio = useMemoize(() => {
  const context = new AudioContext()
  const check = () => (soundBlocked.value = context.state !== 'running')
  context.addEventListener('statechange', check)
  // A context that is allowed to run still starts suspended, and a blocked one never says so.
  setTimeout(check, 600)
  return context
})

const recording = useMemoize((name: ChimeName) => {
  const samples = synthesize(chimes[name], sampleRate)
  const buffer = new AudioBuffer({ length: samples.length, sampleRate })
  buffer.copyToChannel(samples, 0)
  return buffer
})

function play(name: ChimeName, loop: boolean) {
  const source = new AudioBufferSourceNode(audio(), { buffer: recording(name), loop })
  source.connect(audio().destination)
  source.start()
  return source
}

/** Asks for sound. Call it at the start and from every user gesture. */
export function wakeSound() {
  if (audio().state !== 'running') void audio().resume()
}

export function ringOnce(name: ChimeName) {
  if (!soundBlocked.value) play(name, false)
}

/** Rings until the returned function is called. The audio thread repeats it, so a hidden tab's slow timers do not matter. */
export function keepRinging(name: ChimeName): () => void {
  const source = play(name, true)
  return () => source.stop()
}
