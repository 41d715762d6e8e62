/** The real adapter of the shader tests, made to behave as other devices and browsers do. */
import { setTimeout as sleep } from "node:timers/promises";

interface Quirks {
  /** By default it passes for hardware. */
  info?: Partial<GPUAdapterInfo>;
  /** Added to every mapping of a buffer. */
  waitMs?: number;
  /** What becomes of each timestamp. */
  stamp?(nanoseconds: bigint): bigint;
  /** Asked at each upload, with the name of the buffer: whether the device is lost then. */
  isLostAt?(name: string): boolean;
  /** Whether there is no room for the buffer of this name. */
  isFullAt?(name: string): boolean;
}

/** `target` itself, with some members replaced. */
function withMembers<T extends object>(target: T, members: object): T {
  for (const [name, value] of Object.entries(members))
    Object.defineProperty(target, name, { value, configurable: true });
  return target;
}

function alterBuffer(buffer: GPUBuffer, { waitMs, stamp }: Quirks): GPUBuffer {
  const [map, range] = [buffer.mapAsync.bind(buffer), buffer.getMappedRange.bind(buffer)];
  return withMembers(buffer, {
    mapAsync: (...args: Parameters<typeof map>) =>
      Promise.all([map(...args), waitMs && sleep(waitMs)]),
    getMappedRange: (...args: number[]) =>
      stamp && buffer.label === "timestamps"
        ? new BigInt64Array(range(...args)).map(stamp).buffer
        : range(...args),
  });
}

function alterDevice(device: GPUDevice, quirks: Quirks): GPUDevice {
  const { queue } = device;
  const write = queue.writeBuffer.bind(queue);
  const create = device.createBuffer.bind(device);
  const [push, pop] = [device.pushErrorScope.bind(device), device.popErrorScope.bind(device)];
  const scopes: { filter: GPUErrorFilter; error?: object }[] = [];
  return withMembers(device, {
    queue: withMembers(queue, {
      writeBuffer(...args: Parameters<typeof write>) {
        if (quirks.isLostAt?.(args[0].label)) device.destroy();
        write(...args);
      },
    }),
    createBuffer(asked: GPUBufferDescriptor) {
      const scope = scopes.findLast(({ filter }) => filter === "out-of-memory");
      if (scope && quirks.isFullAt?.(asked.label ?? "")) scope.error = { message: "No room." };
      return alterBuffer(create(asked), quirks);
    },
    pushErrorScope: (filter: GPUErrorFilter) => scopes.push({ filter }) && push(filter),
    popErrorScope() {
      const error = scopes.pop()?.error;
      return pop().then((real) => error ?? real);
    },
  });
}

/** A `navigator` for `runStudy`. */
export function standInGpu(quirks: Quirks = {}) {
  const real = navigator.gpu;
  async function requestAdapter() {
    const adapter = (await real.requestAdapter()) as GPUAdapter;
    return {
      info: quirks.info ?? { description: "A stand-in" },
      features: adapter.features,
      limits: adapter.limits,
      requestDevice: async (asked: GPUDeviceDescriptor) =>
        alterDevice(await adapter.requestDevice(asked), quirks),
    };
  }
  return { gpu: { requestAdapter } };
}
