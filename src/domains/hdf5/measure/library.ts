/**
 * A file open in the HDF5 library. It calls the C functions under h5wasm's classes, which would look
 * each path up several times and convert every value.
 */
import type { File as Hdf5File, Metadata } from "h5wasm";
import { product } from "../../../analysis/statistics";
import { loadHdf5, openHdf5, readingHdf5, type AroundRead } from "../../../io/hdf5";
import type { ByteSource } from "../../../io/source";
import { quote } from "../../../report/format";
import type { Call, Read } from "./calls";

export type Module = Awaited<(typeof import("h5wasm"))["ready"]>;

/** Told what the library is about to do, and of each read. */
export interface Observer {
  step<T>(name: "look-up" | "values", filtered: boolean, work: () => T): T;
  around?: AroundRead;
}

/** Is handed each result: an array's bytes, each variable-length string, or a shape as doubles. */
type Collect = (bytes: Uint8Array) => void;

const UNOBSERVED: Observer = { step: (_name, _filtered, work) => work() };
const STRING_CLASS = 3;

export function bigInts(values: readonly number[]): bigint[] {
  return values.map(BigInt);
}

export function withMemory<T>(module: Module, bytes: number, work: (pointer: number) => T): T {
  const pointer = module._malloc(Math.max(1, bytes));
  if (pointer === 0) throw new Error(`no memory is left for ${bytes} bytes`);
  try {
    return work(pointer);
  } finally {
    module._free(pointer);
  }
}

/** The library allocates such values itself, and must be told to free them. */
function holdsVlen({ vlen, vlen_type, array_type, compound_type }: Metadata): boolean {
  const parts = [...(compound_type?.members ?? []), ...(array_type ? [array_type] : [])];
  return vlen || vlen_type !== undefined || parts.some(holdsVlen);
}

export class Library {
  /** The size of all values asked for so far. */
  wanted = 0;
  private readonly opened = new Map<string, Metadata>();

  private constructor(
    readonly module: Module,
    private readonly file: Hdf5File,
    private readonly name: string,
    private readonly observer: Observer,
  ) {}

  static async open(source: ByteSource, observer = UNOBSERVED): Promise<Library> {
    const file = await openHdf5(source, observer.around);
    return new Library(await (await loadHdf5()).ready, file, source.name, observer);
  }

  /** Returns how many objects or attributes were read. */
  perform(calls: readonly Call[], collect?: Collect): number {
    let done = 0;
    for (const call of calls) {
      done += readingHdf5(this.name, quote(call.path), () => {
        if (call.op === "attributes") return this.attributes(call.path, call.most, collect);
        if (call.op === "read") this.read(call, collect);
        else if (call.op === "reads") for (const read of call.reads) this.read(read, collect);
        else if (call.op === "shape") this.shape(call.path, collect);
        else this.attributeNames(call.path);
        return 1;
      });
    }
    return done;
  }

  results(calls: readonly Call[]): Uint8Array[] {
    const results: Uint8Array[] = [];
    this.perform(calls, (bytes) => results.push(bytes));
    return results;
  }

  attributeValues(path: string, names: readonly string[]): unknown[] {
    return readingHdf5(this.name, quote(path), () => {
      const object = this.file.get(path);
      const attributes = object && "attrs" in object ? object.attrs : {};
      return names.map((name) => attributes[name]?.value);
    });
  }

  /** The settings of a dataset's filter, to write a copy with. A virtual dataset has none. */
  filterSettings(path: string, id: number): number[] | undefined {
    const filters = this.module.get_dataset_filters(this.file.file_id, path);
    return filters.find((filter) => filter.id === id)?.cd_values;
  }

  private lookUp(path: string): Metadata {
    return this.observer.step("look-up", false, () =>
      this.module.get_dataset_metadata(this.file.file_id, path),
    );
  }

  private shape(path: string, collect?: Collect): void {
    const { shape } = this.lookUp(path);
    collect?.(new Uint8Array(Float64Array.from(shape ?? []).buffer));
  }

  private read({ path, box, filtered }: Read, collect?: Collect): void {
    const { module } = this;
    const id = this.file.file_id;
    const type = this.opened.get(path) ?? this.lookUp(path);
    this.opened.set(path, type);
    const elements = box ? product(box.count) : type.total_size;
    const [count, start, step] = [box?.count, box?.start, box?.step].map((each) =>
      each ? bigInts(each) : null,
    );
    withMemory(module, elements * type.size, (pointer) => {
      this.observer.step("values", filtered, () =>
        module.get_dataset_data(id, path, count, start, step, BigInt(pointer)),
      );
      this.deliver(type, pointer, elements, collect);
      if (!holdsVlen(type)) return;
      if (count) module.reclaim_vlen_memory_count(id, path, "", BigInt(pointer), count);
      else module.reclaim_vlen_memory(id, path, "", BigInt(pointer));
    });
  }

  /** Also the one call that opens a group with a single look-up. */
  private attributeNames(path: string): string[] {
    return this.observer.step("look-up", false, () =>
      this.module.get_attribute_names(this.file.file_id, path),
    );
  }

  private attributes(path: string, most: number, collect?: Collect): number {
    const { module } = this;
    const id = this.file.file_id;
    const all = this.attributeNames(path);
    const names = all.slice(0, most);
    for (const name of names) {
      const type = this.observer.step("look-up", false, () =>
        module.get_attribute_metadata(id, path, name),
      );
      withMemory(module, type.total_size * type.size, (pointer) => {
        this.observer.step("values", false, () =>
          module.get_attribute_data(id, path, name, BigInt(pointer)),
        );
        this.deliver(type, pointer, type.total_size, collect);
        if (holdsVlen(type)) module.reclaim_vlen_memory(id, path, name, BigInt(pointer));
      });
    }
    return names.length;
  }

  private deliver(type: Metadata, pointer: number, elements: number, collect?: Collect): void {
    const heap = this.module.HEAPU8;
    if (!type.vlen || type.type !== STRING_CLASS) {
      this.wanted += elements * type.size;
      return collect?.(heap.slice(pointer, pointer + elements * type.size));
    }
    if (!collect && this.observer === UNOBSERVED) return;
    for (const text of new Uint32Array(heap.buffer, pointer, elements)) {
      const end = text === 0 ? 0 : heap.indexOf(0, text);
      this.wanted += end - text;
      collect?.(heap.slice(text, end));
    }
  }

  close(): void {
    this.file.close();
    // Or else the library's file system would keep every copy in memory.
    this.module.FS.unlink(this.file.filename);
  }
}
