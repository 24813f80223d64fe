const fold = (text: string) => text.normalize('NFKC').toLowerCase()

/** A search that ignores letter case and full-width forms. */
export const includesLoosely = (text: string, sought: string) => fold(text).includes(fold(sought))
