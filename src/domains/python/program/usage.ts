/** Cores in use and memory over the run, for all its Python processes together. */
import { roundToDigits } from "../../../report/format";
import type { Usage } from "../answer";
import type { Recording } from "../recording";
import { overSlots } from "./steps";

const MOST_SLOTS = 120;
const SHORTEST_SLOT = 0.04;

export function usageOf({ run, processes }: Recording): Usage {
  const count = Math.max(1, Math.min(MOST_SLOTS, Math.floor(run.wall / SHORTEST_SLOT)));
  const grid = { width: run.wall / count, count };
  const [cores, bytes] = [Array<number>(count).fill(0), Array<number>(count).fill(0)];
  for (const { usage, step, start, seconds } of processes) {
    const held = Array<number>(count).fill(0);
    for (const [at, cpu] of usage.cpu.entries()) {
      const length = Math.min(step, seconds - at * step);
      overSlots(
        { start: Math.max(0, start - run.start) + at * step, length },
        grid,
        (slot, share) => {
          cores[slot] += (cpu * share) / grid.width;
          held[slot] = Math.max(held[slot], usage.bytes[at] ?? 0);
        },
      );
    }
    for (const [slot, size] of held.entries()) bytes[slot] += size;
  }
  return {
    step: roundToDigits(grid.width, 4),
    cores: cores.map((each) => Math.round(100 * each) / 100),
    bytes: bytes.map((each) => roundToDigits(each, 3)),
  };
}
