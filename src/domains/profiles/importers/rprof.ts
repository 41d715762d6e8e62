/** R's Rprof: a stack on each line, the innermost call first, with `file#line` before the function that it is in. */
import { librariesOf } from "../../../analysis/library";
import { atLine } from "../../../io/delimited";
import type { ByteSource } from "../../../io/source";
import { fileError } from "../../../report/input-error";
import type { LineRow } from "../answer";
import type { Profile } from "../profile";
import { wholeLines } from "../../../io/whole-file";
import { rankedLines } from "./lines";
import { Samples } from "./samples";

const MEMORY = /^(:\d+){4}:/;
const TOKEN = /(\d{1,9})#(\d{1,9}) |"(.{0,1000}?)"(?: |$)/g;

/** The file does not say whose a function is. Operators, qualified names and R's commonest are not the user's. */
const IN_R = new RegExp(
  String.raw`^(?!<Anonymous>)[^\p{L}]|::|<-|^(as|is|read|write|model|Ops)\.|^(${`c rep seq seq_len length sum mean
    var sd cor median quantile min max abs sqrt exp log sin cos which order sort unique match table
    sample rnorm runif paste paste0 sprintf gsub sub grepl strsplit substr nchar ifelse list unlist
    numeric vector matrix array t solve crossprod outer rowSums colSums rowMeans colMeans append rbind
    cbind merge subset aggregate data factor [lsvmt]?apply replicate Map Reduce Filter do lm glm
    optim eval source withVisible tryCatch\\w* doTryCatch library loadNamespace lazyLoadDBfetch`
    .split(/\s+/)
    .join("|")})(\.(default|int|frame|call|fit|data\.frame))?$`,
  "u",
);

interface Sample {
  names: string[];
  /** Innermost first. */
  lines: Omit<LineRow, "seconds">[];
  seconds: number;
}

export function read(source: ByteSource): Profile {
  const files = new Map<string, string>();
  const withSource = new Set<string>();
  const stacks: Sample[] = [];
  const text = wholeLines(source);
  let seconds = 0;
  for (const [index, written] of text.entries()) {
    const line = written.replace(MEMORY, "").trim();
    // Rprof(append = TRUE) begins each run with its own heading.
    const interval = /^[\w: ]*sample\.interval=(\d{1,12})$/.exec(line);
    const file = /^#File (\d+): (.*)/.exec(line);
    if (interval) seconds = Number(interval[1]) / 1e6;
    if (file) files.set(file[1], file[2]);
    if (interval || file || written.trim() === "") continue;
    if (`${line} `.replace(TOKEN, "").trim() !== "") {
      // A run that was killed, or is still going, ends in the middle of a line.
      if (index === text.length - 1) break;
      throw fileError(source.name, atLine(index + 1), "a stack must be a list of quoted names.");
    }
    const sample: Sample = { names: [], lines: [], seconds };
    let hasLine = false;
    for (const [, number, at, name] of `${line} `.matchAll(TOKEN)) {
      if (name === undefined)
        sample.lines.push({ file: files.get(number) ?? "", line: Number(at) });
      else sample.names.unshift(name);
      if (name !== undefined && hasLine) withSource.add(name);
      hasLine = name === undefined;
    }
    stacks.push(sample);
  }

  const paths = [...new Set(stacks.flatMap(({ lines }) => lines.map(({ file }) => file)))];
  const libraries = librariesOf(paths.map((file) => ({ name: "", file })));
  const own = new Set(paths.filter((file, at) => file !== "" && !libraries[at]));
  // Where the user's functions have lines, those without are from packages.
  const keepsSource = [...withSource].some((name) => !IN_R.test(name));
  const samples = new Samples(source.name);
  const known = new Map<string, number>();
  function placeOf(name: string): number {
    let place = known.get(name);
    if (place === undefined) {
      const isLibrary = IN_R.test(name) || (keepsSource && !withSource.has(name));
      known.set(name, (place = samples.placeOf(name, isLibrary ? "<library>" : undefined)));
    }
    return place;
  }
  const rows = stacks.flatMap((sample) => {
    samples.add(sample.names.map(placeOf), sample.seconds);
    const line = sample.lines.find(({ file }) => own.has(file));
    return line ? { ...line, seconds: sample.seconds } : [];
  });
  return { ...samples.finish("s"), language: "R", details: { lines: rankedLines(rows) } };
}
