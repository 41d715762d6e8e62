import { InputError } from "../../report/input-error";

/** Shown like a fault in the input, as one message: a stack would tell the user nothing. */
export class GpuError extends InputError {}

/** WebGPU carries on after an error, and reads back zeros. This turns each into a rejection. */
export class ErrorScopes {
  private lost?: GpuError;

  constructor(private readonly device: GPUDevice) {
    void device.lost.then(({ message }) => {
      const cause = message.split("\n")[0].replace(/\.$/, "") || "no reason was given";
      this.lost = new GpuError(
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
  async guard<T>(work: Promise<T>): Promise<T> {
    const caught = (): Promise<GPUError | null> => this.device.popErrorScope().catch(() => null);
    const scopes = [caught(), caught()];
    this.watch();
    const [result] = await Promise.allSettled([work]);
    const [memory, invalid] = await Promise.all(scopes);
    // The news of a loss may come just after the failure that it caused.
    if (result.status === "rejected") await new Promise((resolve) => setTimeout(resolve, 50));
    if (this.lost) throw this.lost;
    if (memory) throw new GpuError("The GPU ran out of memory. Try a smaller size.");
    if (invalid) throw new GpuError(`The GPU refused a command: ${invalid.message.split("\n")[0]}`);
    if (result.status === "rejected") throw result.reason;
    return result.value;
  }
}
