/** Why the GPU of a PyTorch trace was idle. Short kernels alone prove nothing, so each rule asks that first. */
import { fix, snippet } from "../../../findings/fix";
import { diagnoseGpu, type GpuFinding } from "../../../findings/gpu-activity";
import { formatPercent, formatSeconds, plural } from "../../../report/format";
import type { Answer } from "../answer";
import largerBatches from "../snippets/larger_batches.py?raw";
import loaderWorkers from "../snippets/loader_workers.py?raw";
import warmUp from "../snippets/warm_up.py?raw";
import { amdahlBound, patternRule, profileRule, severityOf } from "./common";

/** Shares of the wall time: the most of the GPU's idle time that each cause can explain. */
function idleShares({ gpu, wall, evidence }: Answer): Record<"setup" | "loading" | "rest", number> {
  const whole = wall || evidence.basis || 1;
  const idle = Math.max(0, 1 - (gpu?.busyShareWithCopies ?? 0));
  const setup = Math.min(idle, (gpu?.setup?.time ?? 0) / whole);
  const loading = Math.min(idle, (evidence.loading?.time ?? 0) / whole);
  return { setup, loading, rest: Math.max(0, idle - setup - loading) };
}

const startUp = profileRule((answer) => {
  const { gpu, wall = 0 } = answer;
  const { setup } = idleShares(answer);
  if (!gpu?.setup || setup < 0.3) return null;
  return {
    rule: "gpu-startup",
    severity: severityOf(setup),
    title: `Starting the GPU likely takes ${formatPercent(setup)} of this trace`,
    evidence: `${formatSeconds(wall)} hold only ${formatSeconds(gpu.kernelTime)} of kernels. A few calls to the runtime, most of all ${gpu.setup.name}, take ${formatSeconds(gpu.setup.time)}, as first calls do while they create a context and load libraries. This is not launch overhead, and no compiler helps. Leaving it out gains ${amdahlBound(setup)}, but a long run pays it only once. To confirm, see whether the slow calls are the first of their kind.`,
    fix: fix("Warm up before you time or profile:", snippet("python", warmUp)),
    view: "timeline",
    frame: gpu.setup.name,
  };
});

const dataLoading = patternRule("loading", (loading, answer) => {
  const { gpu } = answer;
  const share = idleShares(answer).loading;
  if (share < 0.15) return null;
  const where = loading.inWorkers
    ? "Its workers do not keep up."
    : "It prepares each batch in the main process, and nothing else runs meanwhile.";
  return {
    rule: "data-loading",
    severity: severityOf(share, gpu ? 0.2 : 0.4),
    title: `Training waits for its DataLoader ${formatPercent(share)} of the time`,
    evidence: `${loading.ownerAndPlace} spends ${formatSeconds(loading.time)} in ${loading.callee.name}${gpu ? `, and the GPU is busy for ${formatPercent(gpu.busyShare)} of the wall time` : ""}. ${where} Compiling the model would not help. Loading alongside the training gains ${amdahlBound(share)}.`,
    fix: fix(
      loading.inWorkers
        ? "Give the loader more workers and the job as many cores, or decode the data once beforehand:"
        : "Load in worker processes, and ask the scheduler for a core for each:",
      snippet("python", loaderWorkers),
    ),
    events: gpu?.kernels,
  };
});

const communication = profileRule(({ gpu }) => {
  if (!gpu?.collective) return null;
  const computing = gpu.busyShareWithoutNccl;
  const exposed = Math.max(0, gpu.busyShare - computing);
  if (exposed < 0.1) return null;
  return {
    rule: "communication",
    severity: exposed > 0.5 * computing ? severityOf(exposed, 0.2) : "info",
    title: `The GPU only communicates for ${formatPercent(exposed)} of the time, and computes for ${formatPercent(computing)}`,
    evidence: `Communication kernels, most of all ${gpu.collective}, run with no computing beside them for ${formatPercent(exposed)} of the wall time. Such a kernel also runs while it waits for another rank, so either a rank is late or the link is slow. To tell, open the other ranks' traces: a late rank is the one that spends least in it. It is native code already. Hiding it all gains ${amdahlBound(exposed)}.`,
    fix: "If one rank is late, even out the ranks' work. If all wait alike, communicate less often, by accumulating gradients under no_sync(), or keep the job within one node.",
    view: "timeline",
    frame: gpu.collective,
    events: gpu.kernels,
  };
});

/** Launches, copies and waits, judged as for the built-in studies, on the time that is not explained. */
function activityFindings(answer: Answer): GpuFinding[] {
  const { gpu, wall = 0 } = answer;
  const { setup, loading } = idleShares(answer);
  if (!gpu || setup + loading > 0.3) return [];
  const { bytesUp, bytesDown, time } = gpu.copies;
  return diagnoseGpu({
    actor: answer.evidence.hostSpans?.[0]?.name ?? "The program",
    launches: gpu.kernels,
    waits: gpu.waits.count,
    bytesUp,
    bytesDown,
    seconds: { wall, kernels: gpu.busyShare * wall, copies: time / gpu.devices },
  });
}

const activity = profileRule((answer) =>
  activityFindings(answer).map((finding) => ({
    ...finding,
    view: "timeline",
    study: finding.rule === "transfer-bound" ? "glm" : "ema",
    events: answer.events,
  })),
);

const hostBound = profileRule((answer) => {
  const { gpu } = answer;
  const { hostSpans = [], tinyOps } = answer.evidence;
  const { rest } = idleShares(answer);
  if (!gpu || gpu.kernels < 44 || rest < 0.5 || tinyOps) return null;
  const spans =
    hostSpans.length > 0
      ? ` The host's time is mostly in ${hostSpans.map(({ name }) => name).join(" and ")}.`
      : "";
  return {
    rule: "host-bound",
    severity: rest >= 0.6 ? "medium" : "info",
    title: `The GPU is busy for only ${formatPercent(gpu.busyShare)} of the time, likely waiting for the host`,
    evidence: `It finishes its ${plural(gpu.kernels, "kernel")}, of ${formatSeconds(gpu.medianKernel)} at the median, faster than the host issues them.${spans} A faster GPU would change nothing; a compiler that fuses kernels would help. Keeping the GPU busy gains ${amdahlBound(rest)}. Profiling slows the host too: to confirm, time some steps without it, and see whether a batch twice as large takes any longer.`,
    fix: fix(
      'Give each launch more work, with larger batches. torch.compile(model, mode="reduce-overhead") also fuses kernels and replays them as CUDA graphs.',
      snippet("python", largerBatches),
    ),
    view: "timeline",
    frame: hostSpans[0]?.name,
    study: "ema",
    events: answer.events,
  };
});

export const GPU_RULES = [startUp, dataLoading, communication, activity, hostBound];
