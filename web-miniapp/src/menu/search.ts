interface Searchable {
  name: string
  description: string
  categoryName: string
}

function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase()
}

/** The items that hold every word, whatever its case or width. Matches in the name come first. */
export function search<T extends Searchable>(items: T[], text: string): T[] {
  const words = fold(text).split(/\s+/)
  const holdsAll = (within: string) => words.every((word) => fold(within).includes(word))
  const byName = items.filter((item) => holdsAll(item.name))
  const byOther = items.filter((item) => holdsAll(`${item.name} ${item.description} ${item.categoryName}`))
  return [...new Set([...byName, ...byOther])]
}
