import type { Listing } from "../listing";

export const listing: Listing = {
  title: "Your program's profile",
  reads: {
    what: "Profiles",
    formats:
      "cProfile, py-spy, Scalene, line_profiler, PyTorch, Rprof, Julia, perf, gprof, Callgrind, pprof, samply, V8, CmdStan, sacct",
  },
  recipes: {
    cProfile: "python -m cProfile -o run.prof script.py",
    "py-spy": "py-spy record --format speedscope -o run.json -- python script.py",
    PyTorch: `for _ in range(3):  # warm up outside the profile
    step()
torch.cuda.synchronize()
with torch.profiler.profile() as profile:
    for _ in range(5):  # a few steps only
        step()
    torch.cuda.synchronize()  # let the GPU finish
profile.export_chrome_trace("trace.json")`,
    Node: "node --cpu-prof script.js",
    perf: "perf record -g ./program\nperf script > run.txt",
    R: 'options(keep.source = TRUE)\nRprof(line.profiling = TRUE)\nsource("script.R")\nRprof(NULL)  # then open Rprof.out',
    Julia: `using Profile
main()  # compile outside the profile
@profile main()
open(io -> Profile.print(IOContext(io, :displaysize => (24, 500))), "run.txt", "w")`,
    Stan: `# Wrap statements of the model in profile("name") { ... }, then:
./model sample data file=data.json output profile_file=profile.csv`,
    Slurm: "sacct -j JOB -P -o JobID,State,Elapsed,TotalCPU,AllocCPUS,AllocTRES,MaxRSS",
  },
  samples: [
    {
      question: "Where does my own script spend its time?",
      detail: "A cProfile recording of a script that scores clusterings",
      files: ["cluster_scores.prof"],
    },
  ],
};
