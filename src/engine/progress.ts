import { formatPercent, formatSeconds } from "../report/format";

export interface Progress {
  stage: string;
  /** Null where the end is not known. */
  fraction: number | null;
  /** For this stage, at its pace so far. Null until there is a pace to go by. */
  secondsLeft: number | null;
}

/** Starts the clock on a stage, which may resume from a fraction done earlier. */
export function trackStage(stage: string, from = 0): (fraction: number) => Progress {
  const start = performance.now();
  return (fraction) => {
    const elapsed = (performance.now() - start) / 1000;
    const hasPace = elapsed > 0.3 && fraction > from;
    const secondsLeft = hasPace ? (elapsed * (1 - fraction)) / (fraction - from) : null;
    return { stage, fraction, secondsLeft };
  };
}

export function describeProgress({ stage, fraction, secondsLeft }: Progress): string {
  if (fraction === null) return stage;
  const done = `${stage} · ${formatPercent(Math.floor(fraction * 100) / 100)}`;
  if (secondsLeft === null) return done;
  const left = secondsLeft < 120 ? `${Math.ceil(secondsLeft)} s` : formatSeconds(secondsLeft);
  return `${done} · about ${left} left`;
}

/** Returns a test that passes at most once in `milliseconds`. */
export function throttle(milliseconds: number): () => boolean {
  let last = -Infinity;
  return () => {
    const due = performance.now() - last >= milliseconds;
    if (due) last = performance.now();
    return due;
  };
}
