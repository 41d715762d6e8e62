import type { Listing } from "../listing";

export const listing: Listing = {
  title: "Your program's timings",
  reads: { what: "Timings", formats: "a table of times, or the output of time or hyperfine" },
  recipes: { "Core scaling": "whyslow scale --out scaling.json -- python script.py" },
  samples: [],
};
