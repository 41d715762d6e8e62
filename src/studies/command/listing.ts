import type { Listing } from "../listing";

export const listing: Listing = {
  title: "Your program's timings",
  reads: { what: "Timings", formats: "a table of cores and times, or of workloads and builds" },
  recipes: { "Core scaling": "whyslow scale --out scaling.json -- python script.py" },
  samples: [],
};
