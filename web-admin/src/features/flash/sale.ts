import type { Sale } from '@/api/types'
import type { Tone } from '@/ui/tone'
import { phases } from './messages'

const tones: Record<keyof typeof phases, Tone> = { upcoming: 'warn', live: 'accent', soldOut: 'good', ended: 'plain', stopped: 'plain' }

export function standingOf({ stopped, phase, remaining }: Sale) {
  const running = phase === 'live' && remaining === 0 ? 'soldOut' : phase
  const standing = stopped ? 'stopped' : running
  return { label: phases[standing], tone: tones[standing] }
}
