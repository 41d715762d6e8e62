/** A profile in each format that is read. */
import { binaryProfile, call, foldedProfile, printedProfile } from "../../support/programs";
import { spansOf, traceOf } from "../../support/programs";

const PANDAS = "/usr/lib/python3/site-packages/pandas/core";

/** Row by row through pandas. A smaller `cost` makes it faster. */
export const rowByRow = (cost = 60) =>
  call(
    "données.py:<module>",
    1,
    900,
    call("données.py:chargé", 1, 50_000),
    call("données.py:résumé", 1, 80_000, call(`${PANDAS}/frame.py:iterrows`, 30_000, cost)),
  );

const steps = call(
  "train",
  1,
  50,
  call("step", 3, 20, call("forward", 1, 300), call("résumé", 2, 70)),
);

const node = (id: number, functionName: string, children: number[] = []) => ({
  id,
  callFrame: { functionName, url: "file:///app/main.js", lineNumber: 10 * id, columnNumber: 0 },
  children,
});

export const PROFILES = {
  pstats: binaryProfile(rowByRow()),
  "pstats-text": printedProfile(rowByRow()),
  folded: foldedProfile(rowByRow()),
  "chrome-trace": traceOf([...spansOf(steps), ...spansOf(call("load", 2, 400), 2)]),
  speedscope: JSON.stringify({
    $schema: "https://www.speedscope.app/file-format-schema.json",
    shared: {
      frames: ["main", "résumé", "write"].map((name, line) => ({ name, file: "a.py", line })),
    },
    profiles: [
      {
        type: "sampled",
        name: "MainThread",
        unit: "seconds",
        startValue: 0,
        endValue: 4.75,
        samples: [[0], [0, 1], [0, 2], [0, 1]],
        weights: [0.25, 3, 0.5, 1],
      },
    ],
  }),
  cpuprofile: JSON.stringify({
    nodes: [node(1, "(root)", [2]), node(2, "main", [3, 4]), node(3, "parse"), node(4, "draw")],
    startTime: 0,
    endTime: 600_000,
    samples: [2, 3, 3, 3, 4],
    timeDeltas: [100_000, 100_000, 100_000, 100_000, 100_000],
  }),
  "stan-profile": `name,thread_id,total_time,forward_time,reverse_time,chain_stack,no_chain_stack,autodiff_calls,no_autodiff_calls
vraisemblance pondérée,1,12.5,8.25,4.25,90000000,1000,1000,1
priors,1,0.5,0.375,0.125,4000,0,1000,1
`,
  sacct: `JobID|State|Elapsed|TotalCPU|AllocCPUS|MaxRSS
4101|COMPLETED|01:43:38|01:45:02|16|
4101.batch|COMPLETED|01:43:38|01:45:02|16|2048M
4102|TIMEOUT|1-00:00:10|3-20:00:00|4|
`,
};
