/** Profilers' files that whyslow does not read, and how to get one that it does. */
import type { Sniffed } from "../../io/sniff";

const UNREAD: [sign: RegExp, advice: string][] = [
  [
    /^\s*<(\?xml|svg)[^]*py-spy record/,
    "this is py-spy's drawing of a profile. Record the profile itself with: py-spy record --format speedscope -o run.json -- python script.py",
  ],
  [
    /Recorded: [\d:]+ +Samples: +\d+\s.*Duration: |^\s*<!DOCTYPE html>[^]*pyinstrument|^\s*\{[^]{0,2000}"(root_frame|frame_records)"\s*:/,
    "this is pyinstrument's own view of a profile. Record one that whyslow reads with: pyinstrument -r speedscope -o run.json script.py",
  ],
  [
    /^ *nsamples +sample% +tottime/m,
    "this is the start of a table by Python's sampler. Save all of the profile with: python -m profiling.sampling run --gecko -o run.json script.py",
  ],
  [
    /^\s*\{[^]*"schema"\s*:\s*\{\s*"(stack|prefix|location)"/,
    "this is a raw Gecko profile. Load it in the Firefox Profiler, and open the file that its page saves.",
  ],
  [/^PERFILE2/, "this is perf's own recording. Print it with: perf script > run.txt"],
  [
    /^# Samples: .* of event [^]*^# +(Children +Self|Overhead) /m,
    "this is perf's summary. Print the samples with: perf script > run.txt",
  ],
  [/^gmon[^ -~]/, "this is gprof's own recording. Print it with: gprof PROGRAM gmon.out > run.txt"],
  [
    /^[^ -~][^]{0,40}line_profiler[^]{0,40}LineStats/,
    "this is line_profiler's own recording. Print it with: python -m line_profiler FILE.lprof > run.txt",
  ],
  [
    /^ *self\.time +self\.pct +total\.time|^ *total\.time +total\.pct +self\.time/m,
    "this is R's summary of a profile. Open the file that Rprof() wrote, Rprof.out.",
  ],
];

export function adviceOnProfile({ text }: Sniffed): string | undefined {
  return UNREAD.find(([sign]) => sign.test(text))?.[1];
}
