import type { Entry } from "../table";

export const entry: Entry = {
  title: "Your program's timings",
  order: 70,
  reads: { what: "Timings", formats: "a table of cores and times, or of workloads and builds" },
  recipes: { "Core scaling": "whyslow scale --out scaling.json -- python script.py" },
  samples: [],
};
