import type { Run } from "../run";
import type { GpuDescription, GpuStatus } from "./adapter";

/** Puts the adapter in the Report, or says there why the GPU's variants are missing. */
export function announceGpu(
  run: Pick<Run, "results" | "machine" | "publish">,
  status: GpuStatus,
): GpuDescription | null {
  const { caveats, machine = run.machine } = run.results;
  if ("missing" in status) {
    caveats.push(`The GPU variants were skipped: ${status.missing}.`);
    return null;
  }
  if (status.gpu.software) {
    caveats.push(
      `The GPU is software that runs on the CPU (${status.gpu.name}). Its answers and counts hold, but its times say nothing of a real GPU, and no finding rests on them.`,
    );
  }
  run.publish({ machine: { ...machine, gpu: status.gpu } });
  return status.gpu;
}

/** So that a software adapter's times are marked wherever they appear. */
export function labelOn(gpu: GpuDescription | null | undefined, label: string): string {
  return gpu?.software ? `${label} (software)` : label;
}
