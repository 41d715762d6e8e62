/** What a browser does not say of its adapter, found by trying it. */
import { median } from "../../analysis/statistics";
import { roundToDigits } from "../../report/format";
import { errorMessage } from "../../report/input-error";
import { Tracer } from "../tracer";
import { findAdapter, UNNAMED, type GpuStatus } from "./adapter";
import { Counters } from "./counters";
import { Gpu } from "./gpu";
import { entryPoint } from "./kernel";

/** An idle GPU answers in a millisecond or so. Firefox looks for its answer every 100 ms. */
const SLOW_WAIT_SECONDS = 0.01;
const WAITS_TRIED = 9;

const GROUP_SIZE = 64;
const [ROUNDS, STEPS] = [256, 16];
/** Each step needs the one before. A GPU hides that behind its other threads, and a CPU cannot. */
const CHAIN = /* wgsl */ `
@group(0) @binding(0) var<storage, read_write> never: f32;
${entryPoint(
  GROUP_SIZE,
  /* wgsl */ `
  var x = f32(thread % 64) / 64;
  for (var round = 0; round < ${ROUNDS}; round++) { ${"x = x * x - 1.5; ".repeat(STEPS)} }
  if (x > 2) { never = x; }`,
)}`;
/** Above what a core does on the chain: 8 lanes of 2 operations in 4 cycles, at 4 GHz. */
const MOST_FLOPS_OF_A_CORE = 2e10;
/** A browser that hides its adapter may understate its cores too. */
const LEAST_CORES = 8;
/** Ever longer, so that software is found out before it is given much. */
const CHAIN_SECONDS = [0.0015, 0.006, 0.025, 0.1, 0.4];
const SLACK_SECONDS = 0.05;

async function secondsToAnswer(gpu: Gpu, buffer: GPUBuffer): Promise<number> {
  const start = performance.now();
  await gpu.download(buffer, new Float32Array(1));
  return (performance.now() - start) / 1000;
}

/** What a wait takes with nothing queued, or 0 if little. Some come just before the browser looks. */
async function idleWait(gpu: Gpu, buffer: GPUBuffer): Promise<number> {
  const seconds: number[] = [];
  while (seconds.length < WAITS_TRIED) seconds.push(await secondsToAnswer(gpu, buffer));
  const usual = median(seconds);
  return usual < SLOW_WAIT_SECONDS ? 0 : roundToDigits(usual, 2);
}

async function outrunsTheCpu(gpu: Gpu, buffer: GPUBuffer, wait: number): Promise<boolean> {
  const flops = MOST_FLOPS_OF_A_CORE * Math.max(LEAST_CORES, navigator.hardwareConcurrency || 1);
  const chain = gpu.bind(await gpu.compile("chain", CHAIN, GROUP_SIZE), [buffer]);
  // Drivers put work off until a kernel's first use.
  gpu.launch(chain, 1);
  await secondsToAnswer(gpu, buffer);
  for (const seconds of CHAIN_SECONDS) {
    gpu.launch(chain, Math.ceil((flops * seconds) / (2 * ROUNDS * STEPS)));
    if ((await secondsToAnswer(gpu, buffer)) > seconds + wait + SLACK_SECONDS) return false;
  }
  return true;
}

/** The adapter as plain data, which can leave a worker. It is tried on a device of its own. */
export async function gpuStatus(): Promise<GpuStatus> {
  let gpu: Gpu | undefined;
  try {
    const found = await findAdapter();
    if ("missing" in found) return found;
    const { name, software: admitted } = found.gpu;
    gpu = await Gpu.open(new Tracer(0), new Counters());
    const buffer = gpu.buffer("probe", 4);
    const waitSeconds = await idleWait(gpu, buffer);
    const software =
      admitted || (name === UNNAMED && !(await outrunsTheCpu(gpu, buffer, waitSeconds)));
    return { gpu: { name, software, ...(waitSeconds > 0 && { waitSeconds }) } };
  } catch (error) {
    return {
      missing: `the adapter failed when it was tried. ${errorMessage(error).replace(/\.$/, "")}`,
    };
  } finally {
    gpu?.close();
  }
}
