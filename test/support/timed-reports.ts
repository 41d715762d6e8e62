/** Reports made up for tests, with only what each test cares about filled in. */
import type { Report, ScalingPoint, Variant } from "../../src/report/schema";

export function reportWith(parts: Partial<Report> = {}, cores = 8): Report {
  return {
    format: 1,
    study: "command",
    created: "2026-01-01T00:00:00.000Z",
    input: {},
    params: {},
    machine: { runtime: "test", system: "test", cores, coresFrom: "the test", timerResolution: 0 },
    variants: [],
    scaling: [],
    answer: {},
    findings: [],
    caveats: [],
    frames: [],
    tree: { frame: [], depth: [], duration: [], calls: [] },
    lanes: [],
    pruned: { resolution: 0 },
    ...parts,
  };
}

/** Seven samples within 1% of `seconds`, which is their median. */
export function around(seconds: number) {
  return [0, -1, 1, -0.5, 0.5, -0.2, 0.2].map((percent) => seconds * (1 + percent / 100));
}

export function variantWith(job: string, seconds: number[], rest: Partial<Variant> = {}): Variant {
  const fixed = { description: "", backend: "wasm", workers: 1, agrees: true } as const;
  return { id: job, label: job, job, seconds, counters: {}, ...fixed, ...rest };
}

export function curveOf(
  variant: string,
  counts: number[],
  secondsOn: (workers: number) => number,
  busyOn?: (workers: number) => ScalingPoint["busy"],
): ScalingPoint[] {
  return counts.map((workers) => ({
    variant,
    workers,
    seconds: around(secondsOn(workers)),
    busy: busyOn?.(workers),
  }));
}

/** From folded stacks in pre-order, each with its total: { main: 3, "main;load": 1 }. */
export function treeOf(stacks: Record<string, number>): Pick<Report, "frames" | "tree"> {
  const paths = Object.keys(stacks).map((stack) => stack.split(";"));
  const names = [...new Set(paths.flat())];
  return {
    frames: names.map((name) => ({ name })),
    tree: {
      frame: paths.map((path) => names.indexOf(path[path.length - 1])),
      depth: paths.map((path) => path.length - 1),
      duration: Object.values(stacks),
      calls: paths.map(() => 0),
    },
  };
}
