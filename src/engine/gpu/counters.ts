import type { GpuCounts, Step } from "../../analysis/placement";
import { sum } from "../../analysis/statistics";
import { roundToDigits } from "../../report/format";

/** Counts a variant's steps, launches and copies since it was last cleared. */
export class Counters {
  submits = 0;
  waits = 0;
  threads = 0;
  copySeconds = 0;
  deviceSeconds = 0;
  /** Completes "The GPU's timestamps …". One bad reading spoils the total. */
  clockFlaw?: string;
  private readonly byName = new Map<string, Step>();
  private readonly filled = new Map<object, number>();

  note(place: Step["place"], name: string, bytes = 0): void {
    const key = `${place} ${name}`;
    const step = this.byName.get(key) ?? { name, place, calls: 0, bytes: 0 };
    this.byName.set(key, step);
    step.calls++;
    step.bytes += bytes;
  }

  noteUpload(name: string, target: object, offset: number, bytes: number): void {
    this.note("upload", name, bytes);
    this.filled.set(target, Math.max(offset + bytes, this.filled.get(target) ?? 0));
  }

  /** In the order in which each first happened. */
  steps(): Step[] {
    return [...this.byName.values()].map((step) => ({ ...step }));
  }

  counts(): GpuCounts {
    const total = (place: Step["place"], field: "calls" | "bytes"): number =>
      sum(this.steps().map((step) => (step.place === place ? step[field] : 0)));
    const { submits, waits, threads, deviceSeconds } = this;
    return {
      dispatches: total("device", "calls"),
      submits,
      waits,
      bytesUp: total("upload", "bytes"),
      bytesDown: total("download", "bytes"),
      threads,
      bytesResident: sum(this.filled.values()),
      copySeconds: roundToDigits(this.copySeconds, 3),
      ...(!this.clockFlaw && { deviceSeconds: roundToDigits(deviceSeconds, 3) }),
    };
  }

  clear(): void {
    this.submits = this.waits = this.threads = this.copySeconds = this.deviceSeconds = 0;
    this.clockFlaw = undefined;
    this.byName.clear();
    this.filled.clear();
  }
}
