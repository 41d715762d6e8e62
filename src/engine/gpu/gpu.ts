import { sum } from "../../analysis/statistics";
import { formatBytes, formatCount, formatSeconds, plural } from "../../report/format";
import type { Range } from "../shares";
import type { DeviceSpan, Tracer } from "../tracer";
import { findAdapter, type GpuDescription } from "./adapter";
import { DeviceClock, type Pass } from "./clock";
import type { Counters } from "./counters";
import { DeviceError, ErrorScopes, TooSlow } from "./errors";
import { ARGUMENT_BYTES, compileKernel, foldGrid, type Bound, type Kernel } from "./kernel";
import { tilesOf } from "./tiles";

const COMPILE_FRAME = "compile shader";
const SUBMIT_FRAME = "submit";
const WAIT_FRAME = "wait for the GPU";
const SLOW_WAIT_FRAME = "wait for the browser to answer";

/** What one run of a variant may lose to a browser that is slow to answer. */
const MOST_WAITING_SECONDS = 5;
/** A run that is still asking for waits after this long is stopped, whatever the cause. */
const MOST_RUN_SECONDS = 20;
const LAUNCHES_PER_SUBMIT = 256;
const RAISED_LIMITS = ["maxBufferSize", "maxStorageBufferBindingSize"] as const;

interface Batch {
  encoder: GPUCommandEncoder;
  pass: GPUComputePassEncoder;
  names: Set<string>;
  launches: number;
  argumentSlots: number;
}

function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array<ArrayBuffer> {
  return new Uint8Array(buffer as ArrayBuffer, byteOffset, byteLength);
}

/**
 * A WebGPU device that counts what it is asked to do, and puts it on the timeline. Commands take
 * effect in the order of the calls. Launches are batched until `submit`, an upload or a wait.
 */
export class Gpu {
  /** What the kernels asked for took to compile, counted again when one is reused. */
  compileSeconds = 0;
  private readonly errors: ErrorScopes;
  private readonly clock?: DeviceClock;
  private readonly kernels = new Map<string, Kernel>();
  private readonly arguments = new Uint8Array(LAUNCHES_PER_SUBMIT * ARGUMENT_BYTES);
  private readonly argumentBuffer: GPUBuffer;
  private readonly buffers = new Set<GPUBuffer>();
  private staging?: GPUBuffer;
  private batch?: Batch;
  private passes: Pass[] = [];
  private waitsLeft = Infinity;
  private deadline = Infinity;

  private constructor(
    private readonly device: GPUDevice,
    readonly description: GpuDescription,
    private readonly tracer: Tracer,
    private readonly counters: Counters,
  ) {
    this.errors = new ErrorScopes(device);
    if (device.features.has("timestamp-query"))
      this.clock = new DeviceClock(device, () => tracer.seconds());
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    this.argumentBuffer = device.createBuffer({ size: this.arguments.length, usage });
  }

  /** Ask `gpuStatus` first: with no adapter this is an error. `tried` is what that found. */
  static async open(tracer: Tracer, counters: Counters, tried?: GpuDescription): Promise<Gpu> {
    const found = await findAdapter();
    if ("missing" in found) throw new DeviceError(`There is no GPU: ${found.missing}.`);
    const { features, limits } = found.adapter;
    const device = await found.adapter
      .requestDevice({
        requiredFeatures: features.has("timestamp-query") ? ["timestamp-query"] : [],
        requiredLimits: Object.fromEntries(RAISED_LIMITS.map((name) => [name, limits[name]])),
      })
      .catch(({ message }: Error) => {
        throw new DeviceError(`The GPU could not be opened: ${message.split("\n")[0]}`);
      });
    return new Gpu(device, tried ?? found.gpu, tracer, counters);
  }

  get maxBufferBytes(): number {
    return Math.min(...RAISED_LIMITS.map((name) => this.device.limits[name]));
  }

  get maxGroupsPerSide(): number {
    return this.device.limits.maxComputeWorkgroupsPerDimension;
  }

  /** Whether any launch has not been waited for. */
  get hasWorkPending(): boolean {
    return this.batch !== undefined || this.passes.length > 0;
  }

  /** Stops `run` at its next wait, once it has taken too long. */
  async bounded(run: () => unknown): Promise<void> {
    this.waitsLeft = Math.floor(MOST_WAITING_SECONDS / (this.description.waitSeconds ?? 0));
    this.deadline = this.tracer.seconds() + MOST_RUN_SECONDS;
    try {
      await run();
    } finally {
      this.waitsLeft = this.deadline = Infinity;
    }
  }

  /** Runs of items that each fit in one buffer. */
  tiles(items: number, bytesEach: number): Range[] {
    return tilesOf(items, bytesEach, this.maxBufferBytes);
  }

  /** `code` has one entry point, with `groupSize` threads in a workgroup. */
  async compile(name: string, code: string, groupSize: number): Promise<Kernel> {
    const kernel =
      this.kernels.get(name + code) ??
      (await this.tracer.spanAsync(COMPILE_FRAME, () =>
        compileKernel(this.device, name, code, groupSize),
      ));
    this.compileSeconds += kernel.compileSeconds;
    this.kernels.set(name + code, kernel);
    return kernel;
  }

  /** Zeroed storage that lasts until it is freed. */
  buffer(name: string, bytes: number): GPUBuffer {
    if (bytes > this.maxBufferBytes) {
      throw new DeviceError(
        `${name} needs ${formatBytes(bytes)}, and the GPU's buffers hold ${formatBytes(this.maxBufferBytes)}.`,
      );
    }
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const size = 4 * Math.max(1, Math.ceil(bytes / 4));
    const usage = STORAGE | COPY_SRC | COPY_DST;
    const buffer = this.device.createBuffer({ label: name, size, usage });
    this.buffers.add(buffer);
    return buffer;
  }

  bind(kernel: Kernel, buffers: readonly GPUBuffer[]): Bound {
    const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
    const layout = kernel.pipeline.getBindGroupLayout(0);
    return { kernel, buffers: this.device.createBindGroup({ layout, entries }) };
  }

  upload(target: GPUBuffer, data: ArrayBufferView, offset = 0): void {
    this.submit();
    this.counters.noteUpload(target.label, target, offset, data.byteLength);
    this.copy("upload", () => this.device.queue.writeBuffer(target, offset, bytesOf(data)));
  }

  /** `size` is a count of threads (see `entryPoint`), or a grid of workgroups. */
  launch(
    { kernel, buffers }: Bound,
    size: number | [number, number],
    args?: ArrayBufferView,
  ): void {
    const batch = (this.batch ??= this.beginBatch());
    const isGrid = Array.isArray(size);
    const [x, y] = isGrid
      ? size
      : foldGrid(Math.ceil(size / kernel.groupSize), this.maxGroupsPerSide);
    batch.pass.setPipeline(kernel.pipeline);
    batch.pass.setBindGroup(0, buffers);
    if (args) batch.pass.setBindGroup(1, this.placeArguments(kernel, batch.argumentSlots++, args));
    batch.pass.dispatchWorkgroups(x, y);
    batch.names.add(kernel.name);
    this.counters.note("device", kernel.name);
    this.counters.threads += isGrid ? x * y * kernel.groupSize : size;
    if (++batch.launches === LAUNCHES_PER_SUBMIT) this.submit();
  }

  /** Hands the launches so far to the device, without waiting for them. */
  submit(): void {
    const { batch, device } = this;
    if (!batch) return;
    this.batch = undefined;
    const name = [...batch.names].join(", ");
    this.passes.push({ name, calls: batch.launches, submitted: this.tracer.seconds() });
    this.counters.submits++;
    this.tracer.span(SUBMIT_FRAME, () => {
      const used = batch.argumentSlots * ARGUMENT_BYTES;
      if (used > 0) device.queue.writeBuffer(this.argumentBuffer, 0, this.arguments, 0, used);
      batch.pass.end();
      device.queue.submit([batch.encoder.finish()]);
    });
  }

  /** Waits for all the work so far, and fills `into` from `source`. */
  async download(source: GPUBuffer, into: ArrayBufferView, offset = 0): Promise<void> {
    const bytes = into.byteLength;
    if (!this.staging || this.staging.size < bytes) {
      this.staging?.destroy();
      const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
      this.staging = this.device.createBuffer({ size: bytes, usage });
    }
    const { staging } = this;
    const encoder = this.device.createCommandEncoder();
    encoder.copyBufferToBuffer(source, offset, staging, 0, bytes);
    await this.finish(encoder, () => staging.mapAsync(GPUMapMode.READ, 0, bytes));
    this.counters.note("download", source.label, bytes);
    this.copy("download", () => {
      bytesOf(into).set(new Uint8Array(staging.getMappedRange(0, bytes)));
      staging.unmap();
    });
  }

  /** Waits for all the work so far. */
  wait(): Promise<void> {
    const { device } = this;
    return this.finish(device.createCommandEncoder(), () => device.queue.onSubmittedWorkDone());
  }

  free(buffers: Iterable<GPUBuffer>): void {
    this.submit();
    for (const buffer of buffers) if (this.buffers.delete(buffer)) buffer.destroy();
  }

  /** Frees every buffer. Compiled kernels stay. */
  release(): void {
    this.free(this.buffers);
    this.staging?.destroy();
    this.staging = undefined;
  }

  close(): void {
    this.device.destroy();
  }

  private copy(direction: string, work: () => void): void {
    const start = performance.now();
    this.tracer.span(direction, work);
    this.counters.copySeconds += (performance.now() - start) / 1000;
  }

  private beginBatch(): Batch {
    const encoder = this.device.createCommandEncoder();
    const timestampWrites = this.clock?.writesFor(this.passes.length);
    const pass = encoder.beginComputePass(timestampWrites ? { timestampWrites } : {});
    return { encoder, pass, names: new Set(), launches: 0, argumentSlots: 0 };
  }

  private placeArguments(kernel: Kernel, slot: number, args: ArrayBufferView): GPUBindGroup {
    const resource = {
      buffer: this.argumentBuffer,
      offset: slot * ARGUMENT_BYTES,
      size: ARGUMENT_BYTES,
    };
    this.arguments.set(bytesOf(args), resource.offset);
    return (kernel.argumentGroups[slot] ??= this.device.createBindGroup({
      layout: kernel.pipeline.getBindGroupLayout(1),
      entries: [{ binding: 0, resource }],
    }));
  }

  /** The timestamps come back with whatever is waited for, so that they cost no wait of their own. */
  private async finish(encoder: GPUCommandEncoder, done: () => Promise<unknown>): Promise<void> {
    this.submit();
    const { passes, tracer, counters } = this;
    this.passes = [];
    const { software, waitSeconds = 0 } = this.description;
    if (this.waitsLeft-- === 0) {
      throw new TooSlow(
        `one run waits more than ${formatCount(counters.waits)} times, and each answer takes ${formatSeconds(waitSeconds)}.`,
      );
    }
    if (tracer.seconds() > this.deadline) {
      throw new TooSlow(
        `one run had not ended after ${MOST_RUN_SECONDS} s and ${plural(counters.waits, "wait")}. Try a smaller size.`,
      );
    }
    counters.waits++;
    const readClock = this.clock?.read(passes, encoder);
    const frame = waitSeconds > 0 ? SLOW_WAIT_FRAME : WAIT_FRAME;
    const [reading = { flaw: "are not offered" }] = await tracer.spanAsync(frame, () => {
      this.device.queue.submit([encoder.finish()]);
      return this.errors.guard(Promise.all([readClock?.(), done()]));
    });
    const spans = "spans" in reading ? reading.spans : untimed(passes, tracer.seconds());
    if ("spans" in reading) counters.deviceSeconds += sum(spans.map((span) => span.duration));
    else if (passes.length > 0) counters.clockFlaw ??= reading.flaw;
    for (const span of spans) tracer.onDevice(software ? "GPU (software)" : "GPU", span);
  }
}

/** By the host's clock, all that is known is that the work lay between its submission and `end`. */
function untimed(passes: readonly Pass[], end: number): DeviceSpan[] {
  if (passes.length === 0) return [];
  const start = passes[0].submitted;
  const calls = sum(passes.map((pass) => pass.calls));
  return [{ name: "queued or running", calls, start, duration: end - start }];
}
