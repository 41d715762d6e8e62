import { GpuError } from "./errors";

/** A launch's arguments are a uniform struct of at most this size, at `@group(1) @binding(0)`. */
export const ARGUMENT_BYTES = 256;

/**
 * The entry point of a kernel that is launched with a count of threads. `body` can use `group` (the
 * workgroup's number, whatever grid it was folded into), `lane` (within it) and `thread` (overall).
 */
export function entryPoint(groupSize: number, body: string): string {
  return /* wgsl */ `
@compute @workgroup_size(${groupSize})
fn main(
  @builtin(workgroup_id) cell: vec3u,
  @builtin(num_workgroups) grid: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let group = cell.x + cell.y * grid.x;
  let thread = group * ${groupSize} + lane;
  ${body}
}`;
}

export interface Kernel {
  name: string;
  pipeline: GPUComputePipeline;
  /** Threads in a workgroup, which is what a count of threads is divided by. */
  groupSize: number;
  compileSeconds: number;
  /** By slot in the buffer of arguments. */
  argumentGroups: GPUBindGroup[];
}

/** A kernel with its buffers, in the order of their bindings in group 0. */
export interface Bound {
  kernel: Kernel;
  buffers: GPUBindGroup;
}

export async function compileKernel(
  device: GPUDevice,
  name: string,
  code: string,
  groupSize: number,
): Promise<Kernel> {
  const start = performance.now();
  const module = device.createShaderModule({ label: name, code });
  const { messages } = await module.getCompilationInfo();
  const fault = messages.find(({ type }) => type === "error");
  if (fault) {
    throw new GpuError(
      `The WGSL of ${name} has an error on line ${fault.lineNum}: ${fault.message}`,
    );
  }
  const pipeline = await device
    .createComputePipelineAsync({ label: name, layout: "auto", compute: { module } })
    .catch(({ message }: Error) => {
      throw new GpuError(`The GPU cannot run ${name}: ${message.split("\n")[0]}`);
    });
  const compileSeconds = (performance.now() - start) / 1000;
  return { name, pipeline, groupSize, compileSeconds, argumentGroups: [] };
}

/** The grid for a row of workgroups. The kernel must ignore the few that it adds. */
export function foldGrid(groups: number, mostPerSide: number): [number, number] {
  const rows = Math.max(1, Math.ceil(groups / mostPerSide));
  return [Math.ceil(groups / rows), rows];
}
