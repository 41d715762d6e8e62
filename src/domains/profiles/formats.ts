/** The names are apart from importers.ts, so that a saved HTML file bundles no importer. */
export const FORMATS = {
  pstats: "cProfile",
  "pstats-text": "cProfile's printed table",
  folded: "folded stacks",
  speedscope: "speedscope JSON",
  cpuprofile: "V8 CPU profile",
  "chrome-trace": "Chrome trace",
  firefox: "Firefox Profiler JSON",
  pprof: "pprof",
  perf: "perf script",
  callgrind: "Callgrind",
  gprof: "gprof",
  rprof: "Rprof",
  julia: "Julia's Profile",
  scalene: "Scalene",
  "line-profiler": "line_profiler",
  "torch-table": "PyTorch's table",
  "stan-profile": "CmdStan profile",
  sacct: "sacct listing",
  seff: "seff summary",
};

export type Format = keyof typeof FORMATS;

export const isFormat = (name: unknown): name is Format =>
  typeof name === "string" && Object.hasOwn(FORMATS, name);
