/** Returns a number in [0, 1). */
export type Random = () => number;

/** Marsaglia's xorshift (2003) with a fixed seed, so that the layout is deterministic. */
export function createSeededRandom(): Random {
  const state = Int32Array.of(0x2545f491);
  return () => {
    state[0] ^= state[0] << 13;
    state[0] ^= state[0] >>> 17;
    state[0] ^= state[0] << 5;
    return (state[0] >>> 8) / 2 ** 24;
  };
}
