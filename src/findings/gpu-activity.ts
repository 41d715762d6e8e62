/** Why a GPU did not help, from counts and spans: for our own variants and for imported traces alike. */
import {
  formatBytes,
  formatCount,
  formatPercent,
  formatRatio,
  formatSeconds,
  plural,
} from "../report/format";
import type { Finding } from "../report/schema";
import { fix, snippet } from "./fix";
import keepOnDevice from "./snippets/keep_on_device.py?raw";
import readBackOnce from "./snippets/read_back_once.py?raw";
import wholeTensors from "./snippets/whole_tensors.py?raw";

export interface GpuActivity {
  /** Begins a sentence: “As written”, or The program. */
  actor: string;
  launches: number;
  /** Times that the host stopped for the device: a synchronisation, or a blocking copy back. */
  waits: number;
  /** Waits that the method cannot do without, such as one for each step of a sampler. */
  waitsNeeded?: number;
  /** Threads over all launches, where it is known. */
  threads?: number;
  bytesUp?: number;
  bytesDown?: number;
  /** The size of all that was uploaded to, where it is known. */
  bytesResident?: number;
  /** Leave it out where the times are not the GPU's. Only counts are then judged. */
  seconds?: {
    wall: number;
    /** In which some kernel was running. */
    kernels: number;
    /** In which data was crossing, either way. */
    copies?: number;
  };
}

export type GpuRule = "launch-overhead" | "transfer-bound" | "sync-stall";
export type GpuFinding = Pick<Finding, "severity" | "title" | "evidence" | "fix"> & {
  rule: GpuRule;
};

/** Fewer than these are too few to be a pattern. They are not round, as programs' own counts are. */
export const MANY_LAUNCHES = 87;
const MANY_WAITS = 17;
/** A GPU runs threads in groups of 32 or 64, however few are asked for. */
const WARP = 32;
/** About what a launch costs the host. */
const SHORT_KERNEL_SECONDS = 1e-5;
/** With longer gaps between launches, the host is busy with something else. */
const LAUNCH_GAP_SECONDS = 2e-4;
const IDLE_BELOW = 0.5;

function isIdle({ seconds }: GpuActivity): boolean {
  return seconds !== undefined && seconds.kernels < IDLE_BELOW * seconds.wall;
}

function describeBusy({ seconds }: GpuActivity): string {
  if (!seconds) return "This rests on counts alone.";
  const { wall, kernels } = seconds;
  const ceiling =
    kernels > 0 ? `, so keeping it busy could gain ${formatRatio(wall / kernels)}` : "";
  return `Kernels ran for ${formatPercent(Math.min(1, kernels / wall))} of ${formatSeconds(wall)}${ceiling}.`;
}

function launchOverhead(activity: GpuActivity): GpuFinding | null {
  const { actor, launches, threads, seconds } = activity;
  if (launches < MANY_LAUNCHES) return null;
  const each = threads === undefined ? Infinity : Math.round(threads / launches);
  const narrow = each < WARP;
  const short =
    seconds !== undefined &&
    seconds.kernels < launches * SHORT_KERNEL_SECONDS &&
    seconds.wall < launches * LAUNCH_GAP_SECONDS;
  if (!narrow && !(short && isIdle(activity))) return null;
  const work = narrow
    ? `${plural(each, "thread")} each, on a device that runs thousands at once`
    : `${formatSeconds((seconds?.kernels ?? 0) / launches)} each, about what it costs to start one`;
  const busy =
    narrow && seconds
      ? `The device was busy for ${formatPercent(Math.min(1, seconds.kernels / seconds.wall))} of the time, but a utilisation figure counts one thread as it counts a full device.`
      : describeBusy(activity);
  return {
    rule: "launch-overhead",
    severity: narrow || threads === undefined ? "high" : "medium",
    title: narrow
      ? `The GPU is launched for ${plural(each, "element")} at a time`
      : "Launching the kernels takes longer than running them",
    evidence: `${actor} makes ${formatCount(launches)} launches of ${work}. Launches run in the order given, so independent work in a loop does not overlap. ${busy}`,
    fix: fix(
      "Give each launch a whole tensor, in place of a loop over its elements or rows:",
      snippet("python", wholeTensors),
    ),
  };
}

function transferBound(activity: GpuActivity): GpuFinding | null {
  const { actor, bytesUp = 0, bytesDown = 0, bytesResident, seconds } = activity;
  const times = bytesResident ? bytesUp / bytesResident : 1;
  const repeated = times >= 1.9 && bytesUp >= 2 ** 16;
  const copies = seconds?.copies ?? 0;
  const slow = seconds !== undefined && copies > seconds.kernels && copies > 0.3 * seconds.wall;
  if (!repeated && !slow) return null;
  const moved =
    bytesUp + bytesDown > 0
      ? `${actor} copies ${formatBytes(bytesUp)} to the device and ${formatBytes(bytesDown)} back.`
      : `${actor} copies data to and from the device.`;
  const once = repeated
    ? ` It fills only ${formatBytes(bytesResident ?? 0)} there, so data that stayed would cut the uploads ${formatRatio(times)}.`
    : "";
  const timed = slow
    ? `Copies take ${formatPercent(Math.min(1, copies / seconds.wall))} of the time, against ${formatPercent(seconds.kernels / seconds.wall)} for kernels.`
    : describeBusy(activity);
  return {
    rule: "transfer-bound",
    severity: repeated || copies > 0.5 * (seconds?.wall ?? 0) ? "high" : "medium",
    title: repeated
      ? `The data is copied to the GPU ${formatCount(times)} times over`
      : "Copies to and from the GPU take longer than its kernels",
    evidence: `${moved}${once} ${timed}`,
    fix: fix(
      "Copy the data once, before the loop, and transform it on the device:",
      snippet("python", keepOnDevice),
    ),
  };
}

function syncStall(activity: GpuActivity): GpuFinding | null {
  const { actor, launches, waits, waitsNeeded = 1, seconds } = activity;
  const frequent = waits >= MANY_WAITS && waits > 4 * waitsNeeded && launches <= 10 * waits;
  if (!frequent || launches === 0 || (seconds && !isIdle(activity))) return null;
  const between = Math.round(launches / waits);
  return {
    rule: "sync-stall",
    severity: "medium",
    title: `The host stops for the GPU after every ${between > 1 ? `${between} launches` : "launch"}`,
    evidence: `${actor} waits ${formatCount(waits)} times in ${plural(launches, "launch", "launches")}. Each wait empties the queue, and the device idles until the host has filled it again. ${describeBusy(activity)}`,
    fix: fix(
      "`.item()`, `.cpu()`, `print` and `if` on a tensor all wait. Keep results on the device, and read them once after the loop:",
      snippet("python", readBackOnce),
    ),
  };
}

/** The caller adds where the evidence is: `variant`, `view` and `frame`. */
export function diagnoseGpu(activity: GpuActivity): GpuFinding[] {
  return [launchOverhead, transferBound, syncStall].flatMap((rule) => rule(activity) ?? []);
}
