/** Yuan as a menu prints it: 18, 9.9, 12.05. */
export function digits(amount: number): string {
  return String(Number(amount.toFixed(2)))
}

export function yuan(amount: number): string {
  return `¥${digits(amount)}`
}

/** Adds in whole fen, so that the result can be compared with the server's. */
export function sum(amounts: number[]): number {
  return amounts.reduce((fen, amount) => fen + Math.round(amount * 100), 0) / 100
}
