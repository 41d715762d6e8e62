/** The coordinator's side of the GPU: whether to use it, what to say of it, and outliving it. */
import { formatSeconds } from "../../report/format";
import { errorMessage, isInputError } from "../../report/input-error";
import type { Machine } from "../../report/schema";
import type { Run } from "../run";
import { UNNAMED, type GpuDescription, type GpuStatus } from "./adapter";

/** Ends a piece of work that used a variant which has just been left out. */
class LeftOut extends Error {}

function caveatsOn({ name, software, waitSeconds }: GpuDescription, machine: Machine): string[] {
  const { runtime, system } = machine;
  const whose = runtime.startsWith("Node") ? "driver" : "browser";
  const kind =
    name === UNNAMED
      ? "The GPU has no name, and is no faster than software on the CPU could be, so it counts as software."
      : `The GPU is software that runs on the CPU (${name}).`;
  const ignoresPreference = system === "Windows" && /^(Chrome|Edge) /.test(runtime);
  return [
    software &&
      `${kind} Its answers and counts hold, but its times say nothing of a real GPU, and no finding rests on them.`,
    waitSeconds &&
      `The ${whose} takes ${formatSeconds(waitSeconds)} to answer each wait for the GPU, even with no work queued. That time is the ${whose}'s, and is in every GPU variant's. So they are timed briefly, and nothing is concluded against the GPU.`,
    ignoresPreference &&
      !software &&
      `On Windows, ${runtime} ignores a request for the fastest GPU, and gave ${name}. If the machine has a faster one, choose it for the browser in Windows' graphics settings.`,
  ].filter((caveat) => typeof caveat === "string");
}

export class GpuAccess {
  private isUsable?: boolean;
  private readonly tooSlow = new Set<string>();

  constructor(private readonly run: Run) {}

  /** Puts the adapter in the Report, or says there why the GPU's variants are missing. */
  async find(ask: () => Promise<GpuStatus>): Promise<void> {
    if (this.isUsable !== undefined) return;
    const { run } = this;
    const { params } = run.results;
    const isOff = "gpu" in params && params.gpu === false;
    const status = isOff ? { missing: "the GPU is turned off in the settings" } : await ask();
    this.isUsable = "gpu" in status;
    if ("missing" in status) return run.caveat(`The GPU variants were skipped: ${status.missing}.`);
    run.caveat(...caveatsOn(status.gpu, run.machine));
    run.emit({ type: "machine", machine: status });
  }

  /** Whether this variant, which needs the GPU, can still run. */
  allows(id: string): boolean {
    return this.isUsable === true && !this.tooSlow.has(id);
  }

  /** For a variant's work on the GPU, inside `attempt`. Only a fault in the user's code ends the run. */
  async watch<T>({ id, label }: { id: string; label: string }, work: Promise<T>): Promise<T> {
    try {
      return await work;
    } catch (error) {
      if (isInputError(error)) throw error;
      const cause = errorMessage(error).split("\n")[0].slice(0, 200);
      if (error instanceof Error && error.name === "TooSlow") {
        this.tooSlow.add(id);
        this.run.caveat(`“${label}” was left out: ${cause}`);
      } else {
        this.isUsable = false;
        this.run.caveat(
          `The GPU failed in “${label}”, so its variants were left out from there on. ${cause}`,
        );
      }
      throw new LeftOut();
    }
  }

  /** Undefined if a variant was left out on the way. */
  async attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof LeftOut) return undefined;
      throw error;
    }
  }

  /** Does `work` afresh until it ends. Each time, it must ask which variants are allowed. */
  async persist<T extends object>(work: () => Promise<T>): Promise<T> {
    return (await this.attempt(work)) ?? this.persist(work);
  }
}
