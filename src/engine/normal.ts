/** Seeded standard normal values for sample data: Marsaglia's polar method on a mixed Weyl sequence. */
export function seededNormal(seed: number): () => number {
  let state = seed | 0;
  let spare = NaN;
  const signedUniform = (): number => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) + 0.5) / 2 ** 31;
  };
  return () => {
    const kept = spare;
    spare = NaN;
    if (!Number.isNaN(kept)) return kept;
    for (;;) {
      const u = signedUniform();
      const v = signedUniform();
      const radius = u * u + v * v;
      if (radius >= 1) continue;
      const scale = Math.sqrt((-2 * Math.log(radius)) / radius);
      spare = v * scale;
      return u * scale;
    }
  };
}
