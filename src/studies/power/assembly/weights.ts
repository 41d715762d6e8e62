/** Weights in numbered slots, summed up a binary tree, to draw a slot in proportion to its own. */
export class Weights {
  /** After `find`: how far into its slot's weight the point fell. */
  remainder: f64 = 0;
  private slots: i32 = 2;
  private sums: StaticArray<f64> = new StaticArray<f64>(4);

  get total(): f64 {
    return this.sums[1];
  }

  /** Also forgets the tree's size, which would otherwise change how sums are rounded. */
  clear(): void {
    this.sums.fill(0);
    this.slots = 2;
  }

  /** Sums are made afresh from both children, so no rounding error builds up. */
  set(slot: i32, weight: f64): void {
    while (slot >= this.slots) this.double();
    const sums = this.sums;
    let node = this.slots + slot;
    for (; node > 1; node >>= 1) {
      sums[node] = weight;
      weight += sums[node ^ 1];
    }
    sums[1] = weight;
  }

  /** The slot that holds `point`, with all the weights laid end to end. */
  find(point: f64): i32 {
    const sums = this.sums;
    const slots = this.slots;
    let node = 1;
    while (node < slots) {
      const left = sums[2 * node];
      const beyond = (point >= left) as i32;
      // A branch here would be mispredicted half the time.
      point -= reinterpret<f64>(reinterpret<i64>(left) & -(beyond as i64));
      node = 2 * node + beyond;
    }
    this.remainder = point;
    return node - slots;
  }

  private double(): void {
    const old = this.sums;
    const slots = this.slots;
    const sums = old.length < 4 * slots ? new StaticArray<f64>(4 * slots) : old;
    for (let slot = 0; slot < slots; slot++) sums[2 * slots + slot] = old[slots + slot];
    for (let node = 2 * slots - 1; node > 0; node--)
      sums[node] = sums[2 * node] + sums[2 * node + 1];
    this.sums = sums;
    this.slots = 2 * slots;
  }
}
