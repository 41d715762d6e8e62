/** Weights in numbered slots, summed up a binary tree, to draw a slot in proportion to its own. */
export class Weights {
  /** After `find`: how far into its slot's weight the point fell. */
  remainder: i64 = 0;
  private slots: i32 = 2;
  private sums: StaticArray<i64> = new StaticArray<i64>(4);

  get total(): i64 {
    return this.sums[1];
  }

  set(slot: i32, weight: i64): void {
    while (slot >= this.slots) this.double();
    const sums = this.sums;
    const change = weight - sums[this.slots + slot];
    for (let node = this.slots + slot; node > 0; node >>= 1) sums[node] += change;
  }

  /** The slot that holds `point`, with all the weights laid end to end. */
  find(point: i64): i32 {
    const sums = this.sums;
    const slots = this.slots;
    let node = 1;
    while (node < slots) {
      const left = sums[2 * node];
      // All ones or all zeros: a branch here would be mispredicted half the time.
      const beyond = ~((point - left) >> 63);
      point -= left & beyond;
      node = 2 * node - (beyond as i32);
    }
    this.remainder = point;
    return node - slots;
  }

  private double(): void {
    const slots = this.slots;
    const sums = new StaticArray<i64>(4 * slots);
    for (let slot = 0; slot < slots; slot++) sums[2 * slots + slot] = this.sums[slots + slot];
    for (let node = 2 * slots - 1; node > 0; node--)
      sums[node] = sums[2 * node] + sums[2 * node + 1];
    this.sums = sums;
    this.slots = 2 * slots;
  }
}
