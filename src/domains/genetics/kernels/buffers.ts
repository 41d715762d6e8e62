import type { Kernels } from "./load";

/** The kernels' memory is never freed, so a buffer is reused by whoever next asks for its name. */
export class Buffers {
  private readonly taken = new Map<string, { address: number; bytes: number }>();

  constructor(private readonly kernels: Kernels) {}

  /** Zeroed memory, valid until the name is reserved again. Views taken earlier may be detached. */
  reserve(name: string, bytes: number): number {
    const earlier = this.taken.get(name);
    if (earlier && earlier.bytes >= bytes) {
      this.kernels.bytes(earlier.address, bytes).fill(0);
      return earlier.address;
    }
    const size = Math.max(bytes, Math.ceil(1.5 * (earlier?.bytes ?? 0)));
    const address = this.kernels.allocate(size);
    this.taken.set(name, { address, bytes: size });
    return address;
  }
}
