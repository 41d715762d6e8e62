/** What a file that no study claims seems to be, and what to do with it. */
import { shellWord } from "../document/quoting";
import { detectDelimiter, firstRows, usualWidth } from "../io/delimited";
import type { Sniffed } from "../io/sniff";
import { formatNames } from "../report/format";

interface Kind {
  name?: RegExp;
  text?: RegExp;
  /** A sign in the text that a study may want it after all. */
  unless?: RegExp;
  /** `file` is its name as a word of the shell. */
  advice(file: string): string;
}

const record = (file: string): string =>
  `To see why it is slow, run: whyslow record -- python ${file}`;
const scale = (command: string): string =>
  `To time it on several core counts, run: whyslow scale -- ${command}`;

const KINDS: Kind[] = [
  {
    name: /\.ipynb$/i,
    text: /^\s*\{\s*"cells"\s*:\s*\[/,
    advice: (file) =>
      `this is a Jupyter notebook. Make a script of it with jupyter nbconvert --to script ${file}. ${record("SCRIPT.py")}`,
  },
  {
    name: /\.pyw?$/i,
    text: /^#!.*\bpython|^(import [\w.]+( as \w+|(, [\w.]+)*)\r?\n|from [\w.]+ import |def \w+\()/,
    advice: (file) => `this is a Python script. ${record(file)}`,
  },
  {
    name: /\.r$/i,
    text: /^#!.*\bRscript|^library\(\w+\)/,
    advice: (file) =>
      `this is an R script. Profile it with Rprof() and open Rprof.out. ${scale(`Rscript ${file}`)}`,
  },
  {
    name: /\.jl$/i,
    advice: (file) =>
      `this is a Julia script. Profile it with @profile and open what Profile.print() writes. ${scale(`julia ${file}`)}`,
  },
  {
    name: /\.[cm]?js$/i,
    unless: /\bexports?\b/,
    advice: (file) =>
      `this is a script that exports no variants. Run node --cpu-prof ${file} and open the profile. ${scale(`node ${file}`)}`,
  },
  {
    name: /\.(sbatch|slurm)$/i,
    text: /^#![^]*\n#SBATCH/,
    advice: () =>
      "this is a Slurm job script. Once the job has run, open what this prints: sacct -j JOB -P -o JobID,Elapsed,TotalCPU,AllocCPUS,MaxRSS",
  },
  {
    name: /\.(ba|z)?sh$/i,
    text: /^#!.*\b(ba|z|da)?sh\b/,
    advice: (file) => `this is a shell script. ${scale(`bash ${file}`)}`,
  },
  {
    name: /\.(c|cc|cpp|cxx|cu|h|hpp|f|f90|f95|rs|go|java|stan)$/i,
    text: /^#include\s*[<"]/,
    advice: () =>
      `this is source code. Build it, profile it with perf record -g, and open what perf script prints. ${scale("./PROGRAM")}`,
  },
  {
    text: /^Traceback \(most recent call last\):/,
    advice: () =>
      `this is a Python error, which holds no times. Fix it first. ${record("SCRIPT.py")}`,
  },
  {
    text: /^<(\?xml|!doctype|html|svg)\b/i,
    advice: () =>
      "this is a web page, a drawing or other XML. If a profiler made it, open that profiler's raw, folded or speedscope output.",
  },
  {
    text: /^(>\S.*\s+[A-Z*-]{20}|@\S.*\s+[ACGTN]{20,}\s+\+|@HD\tVN:)/,
    advice: () =>
      "this holds sequences or reads, not genotypes. Call variants first, and open the VCF.",
  },
];

/** Comments, a docstring and blank lines may come before the line that tells a language. */
const PREAMBLE = /^(\s*(#(?!!|include).*|"""[^]*?"""))*\s*/;

/** For a file that is plainly code, markup or the like, which a loose likeness to data must not outweigh. */
export function adviceOnKind({ ref, kind, text }: Sniffed): string | undefined {
  if (kind !== "text" && kind !== "json") return undefined;
  const start = text.slice(0, 4000).replace(PREAMBLE, "");
  const named = KINDS.find(({ name, unless }) => name?.test(ref.name) && !unless?.test(text));
  const found = named ?? KINDS.find((each) => each.text?.test(start));
  return found?.advice(/^(pasted text|-)$/.test(ref.name) ? "FILE" : shellWord(ref.name));
}

const WHAT_IS_READ =
  "whyslow reads profiles, tables of times or numbers, genotypes and HDF5 files. To measure a program, use whyslow record or whyslow scale.";

/** For any other text. */
export function adviceOnText({ text }: Sniffed): string {
  const start = text.slice(0, 8000);
  const delimiter = detectDelimiter(start);
  const rows = firstRows(start, delimiter, 20);
  const width = usualWidth(rows);
  const even = rows.filter(({ cells }) => cells.length === width);
  if (/^\s*\[\s*[[{"]/.test(start)) return `no study reads this JSON. ${WHAT_IS_READ}`;
  if (delimiter !== " " && width > 1 && even.length > Math.max(1, 0.8 * rows.length)) {
    const table = `this is a table that begins ${formatNames(even[0].cells)}`;
    return even.at(-1)?.cells.some((cell) => /^[\d.,]+$/.test(cell))
      ? `${table}, and nothing in it says what its numbers are. If they are times, give the headings a unit, as in "old (s)". Or name a study: whyslow run command|ema|glm|svd FILE`
      : `${table}, with no column of numbers. If it is a population map, open it with its genotypes. ${WHAT_IS_READ}`;
  }
  const isLog = rows.filter(({ cells }) => /\d/.test(cells.join())).length > rows.length / 2;
  return `no study reads this text${isLog && rows.length > 2 ? ", which seems to be a log or a program's output" : ""}. ${WHAT_IS_READ}`;
}
