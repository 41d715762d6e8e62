/** The second argument of a variant. */
import type { VariantContext } from "../../engine/benchmark/tasks";
import { GpuError } from "../../engine/gpu/errors";
import { formatCount } from "../../report/format";

export interface Tools {
  /** Times `work`, which must not be async, as a frame of the flame graph. */
  span<T>(name: string, work: () => T): T;
  /** Only for a variant with WGSL. */
  gpu?: {
    /** Zeroed storage, which lasts for this run. */
    buffer(bytes: number, name?: string): GPUBuffer;
    /** Copies to a new buffer, or to the start of `into`. */
    upload(data: ArrayBufferView, into?: GPUBuffer): GPUBuffer;
    /** Binds `buffers` in order, to group 0. */
    launch(threads: number, buffers: GPUBuffer[]): void;
    download<View extends ArrayBufferView>(buffer: GPUBuffer, into: View): Promise<View>;
  };
}

interface PreparedTools {
  tools: Tools;
  /** Frees what a run allocated. */
  tidy(): Promise<void> | void;
}

const MOST_SPAN_NAMES = 200;
const MOST_SPANS_A_RUN = 10_000;

function requireWords(data: ArrayBufferView): void {
  if (ArrayBuffer.isView(data) && data.byteLength > 0 && data.byteLength % 4 === 0) return;
  throw new GpuError("a copy needs a typed array whose bytes are a multiple of 4.");
}

async function gpuTools(
  id: string,
  wgsl: string,
  context: VariantContext,
): Promise<Pick<Tools, "gpu"> & Pick<PreparedTools, "tidy">> {
  const groupSize = Number(/@workgroup_size\(\s*(\d+)[ui]?\s*(,\s*1\s*)*\)/.exec(wgsl)?.[1]);
  if (!groupSize) throw new GpuError("its WGSL needs one number in @workgroup_size(…).");
  const gpu = await context.gpu();
  const kernel = await gpu.compile(id, wgsl, groupSize);
  let buffers: GPUBuffer[] = [];
  const buffer = (bytes: number, name = `buffer ${buffers.length + 1}`): GPUBuffer => {
    const label = buffers.length < 8 ? String(name).slice(0, 40) : "further buffers";
    buffers.push(gpu.buffer(label, bytes));
    return buffers[buffers.length - 1];
  };
  return {
    gpu: {
      buffer,
      upload(data, into) {
        requireWords(data);
        const target = into ?? buffer(data.byteLength);
        gpu.upload(target, data);
        return target;
      },
      launch(threads, bound) {
        const most = gpu.maxGroupsPerSide * groupSize;
        if (!(threads > 0 && threads <= most)) {
          throw new GpuError(`a launch needs 1 to ${formatCount(most)} threads, not ${threads}.`);
        }
        gpu.launch(gpu.bind(kernel, bound), threads);
      },
      async download(source, into) {
        requireWords(into);
        await gpu.download(source, into);
        return into;
      },
    },
    async tidy() {
      // Work that nobody waited for would be timed as part of the next variant.
      if (gpu.hasWorkPending) await gpu.wait();
      gpu.free(buffers);
      buffers = [];
    },
  };
}

export async function toolsFor(
  id: string,
  wgsl: string | undefined,
  context: VariantContext,
): Promise<PreparedTools> {
  const onGpu = wgsl === undefined ? undefined : await gpuTools(id, wgsl, context);
  const names = new Set<string>();
  let spans = 0;
  function span<T>(name: string, work: () => T): T {
    const short = String(name).slice(0, 60);
    if (++spans > MOST_SPANS_A_RUN || names.add(short).size > MOST_SPAN_NAMES) {
      throw new RangeError(
        "a run may have 10,000 spans with 200 names. Put the span around the loop.",
      );
    }
    const result = context.step(short, work);
    if (!(result instanceof Promise)) return result;
    result.catch(() => {});
    throw new TypeError(
      "a span cannot time async work. Put one around each part that does not wait.",
    );
  }
  return {
    tools: { span, gpu: onGpu?.gpu },
    tidy() {
      spans = 0;
      return onGpu?.tidy();
    },
  };
}
