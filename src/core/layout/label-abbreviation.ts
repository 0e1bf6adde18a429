const ELLIPSIS = "…";

/** After a separator, at a camel-case hump, and before a number that follows a word. */
const WORD_BOUNDARY =
  /(?<=[\s_/,-])(?=[^\s_/,-])|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L}{3})(?=\p{N})/u;

/** The words of `title`, each with its trailing separators, so that they concatenate to `title`. */
export function splitWords(title: string): string[] {
  return title.split(WORD_BOUNDARY);
}

const segmenter = new Intl.Segmenter();

export function splitGraphemes(text: string): string[] {
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

const getWordKey = (word: string) => word.replace(/[\s_/,-]+$/, "").toLowerCase();

/** Whether `title` consists of `parts`, two or more, with any text between them. */
function matchesParts(title: string, parts: readonly string[]): boolean {
  if (!title.startsWith(parts[0])) return false;
  let offset = 0;
  for (const part of parts.slice(0, -1)) {
    const index = title.indexOf(part, offset);
    if (index < 0) return false;
    offset = index + part.length;
  }
  return title.slice(offset).endsWith(parts[parts.length - 1]);
}

/** Joins the first `lengths[i]` graphemes of each word, with one ellipsis for each omitted run. */
function joinPrefixes(words: readonly string[][], lengths: readonly number[]): string {
  return words
    .map((word, index) => word.slice(0, lengths[index]).join("") + (lengths[index] < word.length ? ELLIPSIS : ""))
    .join("")
    .replace(/[\s_]*…[\s_…]*/g, ELLIPSIS);
}

/**
 * Returns a function that lists ever shorter forms of one of `titles`, starting with the title itself.
 * The words that most titles share are dropped first, and no form matches another title.
 */
export function createAbbreviator(titles: readonly string[]): (title: string) => readonly string[] {
  const titleCounts = new Map<string, number>();
  for (const title of titles)
    for (const key of new Set(splitWords(title).map(getWordKey))) titleCounts.set(key, (titleCounts.get(key) ?? 0) + 1);
  const cache = new Map<string, string[]>();

  const listForms = (title: string) => {
    const keys = splitWords(title).map(getWordKey);
    const words = splitWords(title).map(splitGraphemes);
    const getCount = (index: number) => titleCounts.get(keys[index]) ?? 0;
    const order = words.map((_, index) => index).sort((a, b) => getCount(b) - getCount(a) || b - a);
    // A number alone would be distinct but meaningless, so the rarest real word is never dropped.
    const keyword = order.findLast((index) => /\p{L}{3}/u.test(keys[index])) ?? order.at(-1);
    const droppable = order.filter((index) => index !== keyword);
    const forms = [title];
    let lengths = words.map((word) => word.length);

    const shortenWords = (indices: readonly number[], length: number) => {
      for (const index of indices) {
        // An ellipsis is as wide as two letters.
        if (lengths[index] <= length || (length > 0 && words[index].length <= length + 2)) continue;
        const form = joinPrefixes(words, lengths.with(index, length));
        const parts = form.split(ELLIPSIS);
        if (titles.some((other) => other !== title && matchesParts(other, parts))) continue;
        lengths = lengths.with(index, length);
        forms.push(form);
      }
    };
    const common = droppable.filter((index) => getCount(index) > Math.max(2, titles.length / 10));
    shortenWords(common, 0);
    for (const length of [16, 9, 6, 4]) shortenWords(order, length);
    shortenWords(droppable, 0);
    for (const length of [3, 2, 1]) shortenWords(order, length);
    return forms;
  };

  return (title) => {
    const forms = cache.get(title) ?? listForms(title);
    cache.set(title, forms);
    return forms;
  };
}
