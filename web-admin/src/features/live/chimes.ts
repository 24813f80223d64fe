export interface Chime {
  /** Its length, with the silence before it repeats. */
  seconds: number
  /** How fast a note dies away. */
  decay: number
  notes: [hertz: number, startSecond: number][]
}

export const chimes = {
  /** A rising peal. */
  order: { seconds: 5, decay: 3.5, notes: [[784, 0], [988, 0.18], [1175, 0.36], [1568, 0.6]] },
  /** Low, quick double knocks. */
  reminder: { seconds: 2, decay: 16, notes: [[587, 0], [587, 0.14], [440, 0.5], [440, 0.64], [587, 1], [587, 1.14]] },
  /** A falling pair: orders can no longer arrive. */
  trouble: { seconds: 3, decay: 4, notes: [[523, 0], [349, 0.35]] },
} satisfies Record<string, Chime>

export type ChimeName = keyof typeof chimes

const attackSeconds = 0.004

/** The samples of a chime: each note is a struck tone with one overtone. */
export function synthesize({ seconds, decay, notes }: Chime, sampleRate: number) {
  return Float32Array.from({ length: seconds * sampleRate }, (_, index) => {
    let level = 0
    for (const [hertz, start] of notes) {
      const age = index / sampleRate - start
      if (age < 0) continue
      const phase = 2 * Math.PI * hertz * age
      level += Math.min(1, age / attackSeconds) * Math.exp(-decay * age) * (Math.sin(phase) + 0.3 * Math.sin(2 * phase))
    }
    return Math.tanh(level * 0.6)
  })
}
