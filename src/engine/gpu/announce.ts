import type { Run } from "../run";
import type { GpuDescription, GpuStatus } from "./adapter";

/** Puts the adapter in the Report, or says there why the GPU's variants are missing. */
export function announceGpu(run: Run, status: GpuStatus): GpuDescription | null {
  if ("missing" in status) {
    run.caveat(`The GPU variants were skipped: ${status.missing}.`);
    return null;
  }
  if (status.gpu.software) {
    run.caveat(
      `The GPU is software that runs on the CPU (${status.gpu.name}). Its answers and counts hold, but its times say nothing of a real GPU, and no finding rests on them.`,
    );
  }
  run.emit({ type: "machine", machine: { gpu: status.gpu } });
  return status.gpu;
}

/** So that a software adapter's times are marked wherever they appear. */
export function labelOn(gpu: GpuDescription | null | undefined, label: string): string {
  return gpu?.software ? `${label} (software)` : label;
}
