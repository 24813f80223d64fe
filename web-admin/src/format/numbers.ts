const twoDecimals = new Intl.NumberFormat('en', { minimumFractionDigits: 2, maximumFractionDigits: 2 })
const grouped = new Intl.NumberFormat('en')
const percentage = new Intl.NumberFormat('en', { style: 'percent', maximumFractionDigits: 1 })

/** Yuan, as "¥1,234.50". */
export function money(yuan: number): string {
  return `${yuan < 0 ? '−' : ''}¥${twoDecimals.format(Math.abs(yuan))}`
}

export const count = (value: number) => grouped.format(value)

export const percent = (fraction: number) => percentage.format(fraction)

/** The total of priced quantities, added in fen so that no rounding error builds up. */
export function sumMoney(parts: { price: number; quantity: number }[]): number {
  return parts.reduce((fen, part) => fen + Math.round(part.price * 100) * part.quantity, 0) / 100
}

/** Adds amounts of yuan in the same way. */
export const addUp = (...amounts: number[]) => sumMoney(amounts.map((price) => ({ price, quantity: 1 })))

/**
 * Reads a number as people type it: spaces, full-width digits, a yuan sign, thousands commas and
 * the Chinese full stop. Blank is null. Anything else, too many decimals included, is NaN.
 */
export function parseNumber(typed: string, decimals: number): number | null {
  const text = typed.normalize('NFKC').replaceAll('。', '.').replace(/[¥元]|,(?=\d{3}\b)/g, '').trim()
  if (text === '') return null
  const match = /^-?(?=\.?\d)\d*(?:\.(\d*?)0*)?$/.exec(text)
  return match && (match[1] ?? '').length <= decimals ? Number(text) : NaN
}
