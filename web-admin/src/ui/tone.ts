/** The meanings that colour may carry; each has a `tone-…` class. */
export type Tone = 'plain' | 'accent' | 'good' | 'warn' | 'bad'
