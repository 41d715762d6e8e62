/** Which importer reads which file. An importer loads only once its format has been detected. */
import { sum } from "../../analysis/statistics";
import { sniff, type Sniffed } from "../../io/sniff";
import { withSource, type ByteSource, type FileRef } from "../../io/source";
import { fileError } from "../../report/input-error";
import { isFormat, type Format } from "./formats";
import { BadMessage, fieldsOf } from "./importers/protobuf";
import type { Profile } from "./profile";

/** The start of a file. Of the three texts, those that do not apply are empty. */
interface Head {
  bytes: Uint8Array;
  jsonObject: string;
  jsonList: string;
  plainText: string;
}

interface Importer {
  detect(head: Head): boolean;
  /** `table` chooses among the runs of a file that holds several. */
  load(): Promise<{ read(source: ByteSource, table?: number): Profile }>;
}

/** The first to detect a file reads it. */
const IMPORTERS: Record<Format, Importer> = {
  pstats: {
    // A marshalled dictionary whose first key is a tuple of three. The top bit marks a shared object.
    detect: ({ bytes: [dictionary, tuple, size] }) =>
      (dictionary & 0x7f) === 0x7b && (tuple & 0x7e) === 0x28 && size === 3,
    load: () => import("./importers/pstats"),
  },
  "chrome-trace": {
    detect: ({ jsonObject, jsonList }) =>
      /"(traceEvents|deviceProperties|stackFrames)"\s*:/.test(jsonObject) ||
      /"ph"\s*:/.test(jsonList),
    load: () => import("./importers/chrome-trace"),
  },
  firefox: {
    detect: ({ jsonObject }) => /"(preprocessedProfileVersion|funcTable)"\s*:/.test(jsonObject),
    load: () => import("./importers/firefox"),
  },
  cpuprofile: {
    detect: ({ jsonObject }) => /"(callFrame|timeDeltas)"\s*:/.test(jsonObject),
    load: () => import("./importers/cpuprofile"),
  },
  speedscope: {
    detect: ({ jsonObject }) =>
      /speedscope\.app|"type"\s*:\s*"(sampled|evented)"|"shared"\s*:\s*\{\s*"frames"/.test(
        jsonObject,
      ),
    load: () => import("./importers/speedscope"),
  },
  scalene: {
    detect: ({ jsonObject }) =>
      /"(elapsed_time_sec|n_cpu_percent_python)"\s*:/.test(jsonObject) &&
      /"(alloc_samples|n_cpu_percent_python|entrypoint_dir)"/.test(jsonObject),
    load: () => import("./importers/scalene"),
  },
  pprof: {
    detect: ({ bytes }) => isPprof(bytes),
    load: () => import("./importers/pprof"),
  },
  rprof: {
    detect: ({ plainText }) => /^\s*(\w+ profiling: )*sample\.interval=\d/.test(plainText),
    load: () => import("./importers/rprof"),
  },
  julia: {
    detect: ({ plainText }) =>
      /╎[ ╎]*\d+ .*\.jl:\d|^Overhead ╎|^ *Count +Overhead +File +Line +Function/m.test(plainText),
    load: () => import("./importers/julia"),
  },
  callgrind: {
    detect: ({ plainText }) =>
      /^events: *\w/m.test(plainText) && /^(fn=|# callgrind format)/m.test(plainText),
    load: () => import("./importers/callgrind"),
  },
  gprof: {
    detect: ({ plainText }) =>
      /time\s+seconds\s+seconds\s+calls\s|index\s+% time\s+self\s+children\s+called/.test(
        plainText,
      ),
    load: () => import("./importers/gprof"),
  },
  perf: {
    // A sample's heading, and an address with its symbol on that line or the next.
    detect: ({ plainText }) =>
      /[ /]\d+ +(\[\d+\] +)?(\d+\.\d{6,9}:( +\d+)?( +[a-z]\S*:)?|(\d+ +)?[a-z]\S*:)\s+[\da-f]+ (\[unknown\]|\S.{0,2000}?(\+0x[\da-f]| \([/[]))|\d:? *\r?\n(\t +[\da-f]{3,16} \S.*\r?\n){2}/.test(
        plainText,
      ),
    load: () => import("./importers/perf"),
  },
  "line-profiler": {
    detect: ({ plainText }) => /Line #\s+Hits\s+Time\s+Per Hit\s+% Time/.test(plainText),
    load: () => import("./importers/line-profiler"),
  },
  "torch-table": {
    detect: ({ plainText }) => /Self CPU (total )?%[\s|]+Self CPU/.test(plainText),
    load: () => import("./importers/torch-table"),
  },
  "pstats-text": {
    detect: ({ plainText }) =>
      /ncalls\W+tottime\W+percall\W+cumtime|\d(\s+\d+\.\d{3}){4}\s+(\{|\S[^\n]{0,300}:\d+\()/.test(
        plainText,
      ),
    load: () => import("./importers/pstats-text"),
  },
  "stan-profile": {
    detect: ({ plainText }) =>
      /\breverse[_ ]time\b/i.test(plainText) && /\bchain[_ ]stack\b/i.test(plainText),
    load: () => import("./importers/stan"),
  },
  seff: {
    detect: ({ plainText }) => /^[ \t>]*CPU Utilized: *\d[\d-]*:\d\d/im.test(plainText),
    load: () => import("./importers/seff"),
  },
  sacct: {
    detect: ({ plainText }) => plainText.split(/[\r\n]+/, 20).some(isSacctHeader),
    load: () => import("./importers/sacct"),
  },
  folded: {
    detect: ({ plainText, bytes }) => isFolded(plainText, bytes.length < 65_536),
    load: () => import("./importers/folded"),
  },
};

/** Protocol buffers have no signature. These fields must be pprof's, and one must be a type of sample. */
function isPprof(head: Uint8Array): boolean {
  let hasType = false;
  let count = 0;
  try {
    for (const { number, value } of fieldsOf(head)) {
      const isMessage = number <= 6 || number === 11;
      if (number < 1 || number > 15 || (number !== 13 && isMessage === (typeof value === "number")))
        return false;
      hasType ||= number === 1 && typeof value !== "number" && value[0] === 8 && value.length <= 12;
      count++;
    }
  } catch (error) {
    // The head ends in the middle of a field.
    if (!(error instanceof BadMessage)) throw error;
  }
  return hasType && count > 2;
}

function isSacctHeader(line: string): boolean {
  // sacct has no such fields, so somebody made this table of times.
  if (/(^|[\s,;|"])(cores|threads|ranks|gpus)\b/i.test(line)) return false;
  return /\bJob ?ID(Raw)?\b/i.test(line) && /\b(Elapsed(Raw)?|TotalCPU|AllocCPUS)\b/i.test(line);
}

/** Lines that end in a count, and share their outer frames as a population map's lines do not. */
function isFolded(text: string, isWhole: boolean): boolean {
  const lines = text.split(/[\r\n]+/).filter((line) => /^\s*[^#\s]/.test(line));
  if (!isWhole && lines.length === 1) return /^([^;,\t]*[a-z][^;\t]*;){20}/i.test(lines[0]);
  if (!isWhole) lines.pop();
  const stacks = lines.filter((line) => /[ \t]\d+(\.\d+)?$/.test(line.trimEnd()));
  if (stacks.length < 0.6 * lines.length) return false;
  if (stacks.some((line) => /\.py(:\d+)?\)[; ]/.test(line))) return true;
  const roots = stacks
    .filter((line) => /^[^;]*;.*\p{L}/u.test(line))
    .map((line) => line.split(";", 1)[0]);
  const named = roots.filter((root) => /\D/.test(root));
  return named.length > 0 && (lines.length < 4 || new Set(named).size < named.length);
}

export function formatOf(file: Sniffed): Format | undefined {
  const text = file.kind === "text" || file.kind === "json" ? file.text : "";
  // JSON under a code fence or a comment is still a profile, which its importer can name a fault in.
  const json = text.replace(/^\s*(```|\/\/|#).*\s*/, "");
  const head = {
    bytes: file.head,
    jsonObject: /^\s*\{/.test(json) ? json : "",
    jsonList: /^\s*\[\s*\{/.test(json) ? json : "",
    plainText: /^\s*\{\s*"/.test(text) ? "" : text,
  };
  return Object.keys(IMPORTERS)
    .filter(isFormat)
    .find((format) => IMPORTERS[format].detect(head));
}

/** In a browser every read is a round trip to another process, so few large ones are much quicker. */
const readAheadOf = (file: FileRef): number => ("blob" in file ? 2 ** 24 : 2 ** 22);

function readingAhead(
  source: ByteSource,
  ahead: number,
  advance: (fraction: number) => void,
): ByteSource {
  let held: { from: number; bytes: Uint8Array } = { from: 0, bytes: new Uint8Array(0) };
  return {
    ...source,
    read(offset, length) {
      const end = Math.min(offset + length, source.size);
      if (offset < held.from || end > held.from + held.bytes.length) {
        advance(Math.min(1, offset / source.size));
        held = { from: offset, bytes: source.read(offset, Math.max(length, ahead)) };
      }
      return held.bytes.subarray(offset - held.from, offset - held.from + length);
    },
  };
}

/** Names that say nothing of the user's code, where they hold a good part of the time. */
const BLIND: [names: RegExp, caveat: string][] = [
  [
    /^(0x[\da-f]+|\[unknown\])$/,
    "Much of the time is at addresses without a name. Build with -g, and do not strip. For samply, open the file with samply load, and save it from that page.",
  ],
  [
    /^(_PyEval_EvalFrame|bcEval|Rf_eval$)/,
    "Much of the time is in an interpreter, whose functions say little of your script. For Python use whyslow record, and for R use Rprof().",
  ],
];

function nameCaveats({ functions, frames, total }: Profile): string[] {
  return BLIND.flatMap(([names, caveat]) => {
    const time = sum(
      functions.map(({ frame, self }) => (names.test(frames[frame].name) ? self : 0)),
    );
    return total && time > 0.2 * total ? caveat : [];
  });
}

/** `advance` is told the fraction of the file that has been read. */
export async function readProfile(
  file: FileRef,
  advance: (fraction: number) => void,
  table?: number,
): Promise<{ format: Format; profile: Profile }> {
  const format = formatOf(sniff(file));
  if (!format) throw fileError(file.name, null, "this is not a profile that whyslow reads.");
  const { read } = await IMPORTERS[format].load();
  const profile = withSource(file, (source) =>
    read(readingAhead(source, readAheadOf(file), advance), table),
  );
  if (profile.functions.length === 0 && !profile.details.gpu) {
    throw fileError(file.name, null, "the profile holds no calls or samples. Record it again.");
  }
  return {
    format,
    profile: { ...profile, caveats: [...profile.caveats, ...nameCaveats(profile)] },
  };
}
