const SLAB_CELLS = 4096;
const MAX_SHARED_CELLS = 512;

let slab = new ArrayBuffer(0);
let used = SLAB_CELLS;

/** Reserves `cells` doubles in `slab`, which it replaces when full, and returns their byte offset. */
function reserveCells(cells: number): number {
  if (used + cells > SLAB_CELLS) {
    slab = new ArrayBuffer(Float64Array.BYTES_PER_ELEMENT * SLAB_CELLS);
    used = 0;
  }
  used += cells;
  return Float64Array.BYTES_PER_ELEMENT * (used - cells);
}

/** Small tables share a buffer, because allocating one for each costs more than the arithmetic on it. */
export function allocateZeros(cells: number): Float64Array {
  if (cells > MAX_SHARED_CELLS) return new Float64Array(cells);
  const offset = reserveCells(cells);
  return new Float64Array(slab, offset, cells);
}

export function allocateIntegers(count: number): Int32Array {
  if (count > MAX_SHARED_CELLS) return new Int32Array(count);
  const offset = reserveCells(Math.ceil(count / 2));
  return new Int32Array(slab, offset, count);
}
