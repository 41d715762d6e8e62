/** The gain of a whole program, from that of one function. */
import type { Judgement } from "../../../analysis/compare/judge";
import { sum } from "../../../analysis/statistics";
import type { Gain } from "../attempts";
import type { Recording } from "../recording";
import type { EditedFunction } from "./ask";

/** Of the time of the threads that ran the function: the others only wait for them. */
export function shareOf({ file, name }: EditedFunction, { processes }: Recording): number {
  const threads = processes.flatMap(({ functions, stacks, threads: all }) => {
    const isInside: boolean[] = [];
    for (const [stack, parent] of stacks.parent.entries()) {
      const called = functions[stacks.function[stack]];
      const isIt = called.file === file && called.name.split(".").at(-1) === name;
      isInside[stack] = isIt || (parent >= 0 && isInside[parent]);
    }
    return all.map(({ steps }) => {
      const time = { inside: 0, whole: 0 };
      for (const step of steps) {
        for (let at = 0; at < step.length; at += 2) {
          time.whole += step[at + 1];
          if (isInside[step[at]]) time.inside += step[at + 1];
        }
      }
      return time;
    });
  });
  const busy = threads.filter(({ inside }) => inside > 0);
  return sum(busy.map(({ inside }) => inside)) / (sum(busy.map(({ whole }) => whole)) || 1);
}

/** How far the recorder's share of a line may be off. */
const SHARE_ERROR = 0.05;

/** `once` is what the edit adds to the first call, as by compiling, over the time of the whole run. */
export function predictedGain({ speedUp, interval }: Judgement, share: number, once: number): Gain {
  const whole = (ratio: number, part: number): number =>
    1 / (1 - part + part / ratio + Math.max(0, once));
  const [low, high] = interval ?? [speedUp, speedUp];
  const [least, most] = [Math.max(0, share - SHARE_ERROR), Math.min(1, share + SHARE_ERROR)];
  const ends = [low, high].flatMap((ratio) => [whole(ratio, least), whole(ratio, most)]);
  const range: [number, number] = [Math.min(...ends), Math.max(...ends)];
  return { speedup: whole(speedUp, share), interval: range, predicted: true };
}
