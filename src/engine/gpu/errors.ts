/** WebGPU was asked for something that it does not allow. */
export class GpuError extends Error {
  override name = "GpuError";
}

/** The device or the browser is at fault, and not the code that used it. */
export class DeviceError extends GpuError {}

/** A run stopped early, since it would take too long. The device is sound. */
export class TooSlow extends DeviceError {
  override name = "TooSlow";
}

/** Drivers reset a GPU after a few seconds in one kernel. Software may need far longer. */
const MOST_WAIT_MS = 120_000;

/** WebGPU carries on after an error, and reads back zeros. This turns each into a rejection. */
export class ErrorScopes {
  private lost?: DeviceError;

  constructor(private readonly device: GPUDevice) {
    void device.lost.then(({ message }) => {
      const cause = message.split("\n")[0].replace(/\.$/, "") || "no reason was given";
      this.lost = new DeviceError(
        `The GPU was lost (${cause}). A driver resets it when a kernel runs too long: try a smaller size.`,
      );
    });
    this.watch();
  }

  private watch(): void {
    this.device.pushErrorScope("validation");
    this.device.pushErrorScope("out-of-memory");
  }

  /** Awaits `work`, and fails if anything has gone wrong since the last call. */
  guard<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void => reject(this.lost ?? new DeviceError("The GPU stopped answering."));
      const timer = setTimeout(giveUp, MOST_WAIT_MS);
      this.outcomeOf(work)
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
  }

  private async outcomeOf<T>(work: Promise<T>): Promise<T> {
    const caught = (): Promise<GPUError | null> => this.device.popErrorScope().catch(() => null);
    const scopes = [caught(), caught()];
    this.watch();
    const [result] = await Promise.allSettled([work]);
    const [memory, invalid] = await Promise.all(scopes);
    // The news of a loss may come just after the failure that it caused.
    if (result.status === "rejected") await new Promise((resolve) => setTimeout(resolve, 50));
    if (this.lost) throw this.lost;
    if (memory) throw new DeviceError("The GPU ran out of memory. Try a smaller size.");
    if (invalid) throw new GpuError(`The GPU refused a command: ${invalid.message.split("\n")[0]}`);
    if (result.status === "rejected") throw result.reason;
    return result.value;
  }
}
