/** What a command prints: its text, its last lines for when it fails, and the timings that it reports. */
import { createHash } from "node:crypto";
import { explicitSeconds, isClock, UNIT } from "../../timings/duration";
import { TERMINAL_CODES } from "../printed-lines";

const TAIL_CHARACTERS = 4000;
const TAIL_LINES = 20;
const LONGEST_LINE = 300;
const MAX_TIMINGS = 24;
const MAX_KEPT_CHARACTERS = 250_000;

const AMOUNT = `(?:[\\d.][\\d.,]*(?:e[+-]?\\d+)? ?${UNIT} ?)+`;
const TIMING = new RegExp(
  `^(.{1,80}?)(:? (?:took|takes|(?:finished|done|completed|ran) in):? | ?[:=] ?)(${AMOUNT}|[\\d:]+:\\d\\d(?:\\.\\d+)?)(?![/\\w:])`,
  "i",
);
/** A logger's date, time and level, which would give every run's timing another name. */
const LOG_PREFIX =
  /^(?:\[[^\]]*\d[^\]]*\]|\d[\dT:.,/+Z-]{7,}|\[?(?:INFO|DEBUG|WARNING)\]?|[ :|-])+/;
const PATH =
  /\S*[/\\]\S*[/\\.]\S*|\S+\.(?:[bv]cf|b?gz|h5|hdf5|[ct]sv|txt|json|np[yz]|[bs]am|nc)\b/gi;

/** From a line such as "SVD took 50 seconds" or "load: 1.5 s". */
export function timingIn(line: string): { name: string; seconds: number } | null {
  if (line.length > LONGEST_LINE) return null;
  const text = line.replace(TERMINAL_CODES, "").replace(/\s+/g, " ").replace(LOG_PREFIX, "");
  const [, name, link, amount] = TIMING.exec(text) ?? [];
  // After a mere colon, 12:30 is as likely the time of day.
  if (!name || (isClock(amount) && !/[a-z]/i.test(link))) return null;
  const seconds = explicitSeconds(amount.trim()) ?? explicitSeconds(amount.trim(), ",");
  // Names go into links, and a path is most likely one of the command's arguments.
  return seconds === null ? null : { name: name.replace(PATH, "…").trim(), seconds };
}

/** All of a stream, or its digest if it is too long to keep. */
export interface Printed {
  text: string;
  isDigest: boolean;
}

export class Output {
  /** A name that comes several times in a run is added up. */
  readonly timings = new Map<string, number>();
  private readonly hash = createHash("sha1");
  private kept = "";
  private tail = "";
  private unfinished = "";

  constructor(private readonly wantsTimings: boolean) {}

  add(text: string): void {
    this.hash.update(text);
    if (this.kept.length <= MAX_KEPT_CHARACTERS) this.kept += text;
    this.tail = (this.tail + text).slice(-TAIL_CHARACTERS);
    if (!this.wantsTimings) return;
    const lines = (this.unfinished + text).split(/[\r\n]/);
    this.unfinished = (lines.pop() ?? "").slice(0, LONGEST_LINE + 1);
    for (const line of lines) {
      const { name, seconds = 0 } = timingIn(line) ?? {};
      if (name && (this.timings.has(name) || this.timings.size < MAX_TIMINGS))
        this.timings.set(name, (this.timings.get(name) ?? 0) + seconds);
    }
  }

  printed(): Printed {
    const isDigest = this.kept.length > MAX_KEPT_CHARACTERS;
    return { text: isDigest ? this.hash.copy().digest("hex") : this.kept, isDigest };
  }

  lastLines(): string[] {
    const lines = this.tail.replace(TERMINAL_CODES, "").split(/[\r\n]+/);
    return lines.filter((line) => line.trim() !== "").slice(-TAIL_LINES);
  }
}
