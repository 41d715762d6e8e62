const PAGE_BYTES = 65_536;
const ALIGNMENT = 64;

const compiled = new Map<string, WebAssembly.Module>();

/** An instance of a module that the bundler inlined as a data URL, with memory to hand out. */
export class Wasm<Exports> {
  readonly exports: Exports;
  private readonly memory: WebAssembly.Memory;
  private readonly reserved = new Map<string, { pointer: number; bytes: number }>();
  private free: number;

  constructor(dataUrl: string, imports?: WebAssembly.Imports) {
    let module = compiled.get(dataUrl);
    if (!module) {
      const binary = atob(dataUrl.slice(dataUrl.indexOf(",") + 1));
      module = new WebAssembly.Module(Uint8Array.from(binary, (char) => char.charCodeAt(0)));
      compiled.set(dataUrl, module);
    }
    const { exports } = new WebAssembly.Instance(module, imports);
    this.exports = exports as Exports;
    this.memory = exports.memory as WebAssembly.Memory;
    this.free = this.memory.buffer.byteLength;
  }

  /**
   * Zeroed memory that lives as long as the instance. Slack follows it, so that a vector load may
   * run past its end. Views taken earlier may be detached.
   */
  allocate(bytes: number): number {
    const pointer = this.free;
    this.free += (Math.ceil(bytes / ALIGNMENT) + 1) * ALIGNMENT;
    const missing = this.free - this.memory.buffer.byteLength;
    if (missing > 0) this.memory.grow(Math.ceil(missing / PAGE_BYTES));
    return pointer;
  }

  /** Like `allocate`, but valid only until the name is reserved again, which reuses the memory. */
  reserve(name: string, bytes: number): number {
    const earlier = this.reserved.get(name);
    if (earlier && earlier.bytes >= bytes) {
      this.bytes(earlier.pointer, bytes).fill(0);
      return earlier.pointer;
    }
    const size = Math.max(bytes, Math.ceil(1.5 * (earlier?.bytes ?? 0)));
    const pointer = this.allocate(size);
    this.reserved.set(name, { pointer, bytes: size });
    return pointer;
  }

  /** Allocates a copy of `data`. */
  store(data: ArrayBufferView): number {
    const pointer = this.allocate(data.byteLength);
    this.write(pointer, data);
    return pointer;
  }

  write(pointer: number, data: ArrayBufferView): void {
    this.bytes(pointer, data.byteLength).set(
      new Uint8Array(data.buffer, data.byteOffset, data.byteLength),
    );
  }

  bytes(pointer: number, length: number): Uint8Array {
    return this.view(Uint8Array, pointer, length);
  }

  view<View>(
    type: new (buffer: ArrayBuffer, offset: number, length: number) => View,
    pointer: number,
    length: number,
  ): View {
    return new type(this.memory.buffer, pointer, length);
  }
}
