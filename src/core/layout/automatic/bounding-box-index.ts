const BANDS = 64;
const SIDES = 4;

/**
 * Finds the items whose bounding boxes may meet a given box. For each side of a box and each band of the layout, a
 * bit set holds the items whose side has reached that band, so a search is the intersection of four sets.
 */
export class BoundingBoxIndex {
  /** The result of the last search. */
  readonly matches: Int32Array;
  /** The number of operations that searches have used. */
  work = 0;
  private readonly words: number;
  private readonly sets: Int32Array;
  private readonly itemBands: Uint8Array;
  private readonly perX: number;
  private readonly perY: number;

  constructor(items: number, width: number, height: number) {
    this.matches = new Int32Array(items);
    this.words = Math.ceil(items / 32);
    this.sets = new Int32Array(SIDES * BANDS * this.words);
    this.itemBands = new Uint8Array(SIDES * items).fill(BANDS);
    this.perX = BANDS / width;
    this.perY = BANDS / height;
  }

  /** Sets the bounding box of `item`, given by its centre and half extents. */
  setBox(item: number, x: number, y: number, halfWidth: number, halfHeight: number): void {
    this.setSide(item, 0, toBand((x - halfWidth) * this.perX));
    this.setSide(item, 1, toBand((y - halfHeight) * this.perY));
    this.setSide(item, 2, BANDS - 1 - toBand((x + halfWidth) * this.perX));
    this.setSide(item, 3, BANDS - 1 - toBand((y + halfHeight) * this.perY));
  }

  private setSide(item: number, side: number, to: number): void {
    const from = this.itemBands[SIDES * item + side];
    this.itemBands[SIDES * item + side] = to;
    for (let passed = Math.min(from, to); passed < Math.max(from, to); passed++) {
      this.sets[(side * BANDS + passed) * this.words + (item >> 5)] ^= 1 << (item & 31);
    }
  }

  /** Fills `matches`, and returns how many there are. */
  search(x: number, y: number, halfWidth: number, halfHeight: number): number {
    const { sets, words, matches } = this;
    const left = toBand((x + halfWidth) * this.perX) * words;
    const top = (BANDS + toBand((y + halfHeight) * this.perY)) * words;
    const right = (3 * BANDS - 1 - toBand((x - halfWidth) * this.perX)) * words;
    const bottom = (4 * BANDS - 1 - toBand((y - halfHeight) * this.perY)) * words;
    let count = 0;
    for (let word = 0; word < words; word++) {
      let bits = sets[left + word] & sets[top + word] & sets[right + word] & sets[bottom + word];
      for (; bits !== 0; bits &= bits - 1) matches[count++] = 32 * word + 31 - Math.clz32(bits & -bits);
    }
    this.work += 4 + (words >> 2) + count;
    return count;
  }
}

function toBand(position: number): number {
  return Math.max(0, Math.min(BANDS - 1, position | 0));
}
