import type { Sniffed } from "../../io/sniff";

export const FORMATS = {
  pstats: "cProfile",
  "pstats-text": "cProfile's printed table",
  folded: "folded stacks",
  speedscope: "speedscope JSON",
  cpuprofile: "V8 CPU profile",
  "chrome-trace": "Chrome trace",
  "stan-profile": "CmdStan profile",
  sacct: "sacct listing",
};

export type Format = keyof typeof FORMATS;

/** A marshalled dictionary whose first key is a tuple of three. The top bit marks a shared object. */
function isPstats([dictionary, tuple, size]: Uint8Array): boolean {
  return (dictionary & 0x7f) === 0x7b && (tuple & 0x7e) === 0x28 && size === 3;
}

function jsonFormat(text: string): Format | null {
  if (/^\s*\[\s*\{/.test(text)) return /"ph"\s*:/.test(text) ? "chrome-trace" : null;
  if (!/^\s*\{/.test(text)) return null;
  if (/"(traceEvents|deviceProperties)"\s*:/.test(text)) return "chrome-trace";
  if (/"(callFrame|timeDeltas)"\s*:/.test(text)) return "cpuprofile";
  const speedscope =
    /speedscope\.app|"type"\s*:\s*"(sampled|evented)"|"shared"\s*:\s*\{\s*"frames"/;
  return speedscope.test(text) ? "speedscope" : null;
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

const PSTATS_TEXT =
  /ncalls\W+tottime\W+percall\W+cumtime|\d(\s+\d+\.\d{3}){4}\s+(\{|\S[^\n]{0,300}:\d+\()/;

export function formatOf({ kind, head, text }: Sniffed): Format | null {
  if (isPstats(head)) return "pstats";
  if (kind !== "text" && kind !== "json") return null;
  // JSON under a code fence or a comment is still a profile, which its importer can name a fault in.
  const json = jsonFormat(text.replace(/^\s*(```|\/\/|#).*\s*/, ""));
  if (json || /^\s*\{\s*"/.test(text)) return json;
  if (PSTATS_TEXT.test(text)) return "pstats-text";
  if (/\breverse[_ ]time\b/i.test(text) && /\bchain[_ ]stack\b/i.test(text)) return "stan-profile";
  const isSacctHeader = (line: string): boolean =>
    /\bJob ?ID(Raw)?\b/i.test(line) && /\b(Elapsed(Raw)?|TotalCPU|AllocCPUS)\b/i.test(line);
  if (text.split(/[\r\n]+/, 20).some(isSacctHeader)) return "sacct";
  return isFolded(text, head.length < 65_536) ? "folded" : null;
}
