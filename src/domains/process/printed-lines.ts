/** Printed text as a terminal would show it, cut into words and numbers, with its durations blanked. */

export interface PrintedLine {
  /** From 1. */
  number: number;
  text: string;
  tokens: string[];
}

/** Stands for any duration, rate or time of day. No token of a program's can equal it. */
export const DURATION = "a duration";

// oxlint-disable-next-line no-control-regex -- Terminal codes start with a control character.
export const TERMINAL_CODES = /\x1b\[[\d;?]*[a-zA-Z]/g;

const NUMBER = String.raw`(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?`;
const AMOUNT = String.raw`(?<![\w.])\d{1,15}(?:[.,]\d{1,20}){0,3}(?:e[+-]?\d{1,3})?`;
/** Days and years are left out: they are results more often than run times. So is m, for metres. */
const UNIT = String.raw`(?:[nuµμm]?s|[nuµμm]?[Ss]ecs?|(?:nano|micro|milli)?[Ss]econds?|SECONDS|[Mm]in(?:ute)?s?|[Hh](?:ou)?rs?|h)`;
/** In "max 5 min 3" and "N 100 s = 0.1", what looks like a unit names the next number. */
const NOT_A_LABEL = String.raw`(?![\w/^])(?! ?[=:] ?-?\d| -?[\d.]+(?![\w.%/]| ?(?!h\b)[a-zµμ]))`;
const COUNTED = String.raw`(?:[kMGT]?(?:i?B|FLOP)|it|iter|op|img|tok|step|batch|[a-zA-Z]{2,20}s)`;
const CLOCK = String.raw`\d{1,4}:\d\d(?::\d\d)?(?:[.,]\d{1,9})?`;
const LABEL = String.raw`(?<![a-z])(?:(?:elapsed|time[ _]taken)(?:[ _][a-z _]{1,30}(?=["']? ?[:=]))?|took|seconds|speed-?up|run[ _]?time|(?:elapsed|cpu|execution|running|wall)[ _-]?(?:time|clock)|^(?:total )?time(?= ?[:=] ?\d+\.)|eta(?=[ :]+\d+:))`;

const TIMES = new RegExp(
  [
    // A progress bar's [00:01<00:09, 95.2it/s].
    String.raw`\[${CLOCK}(?:<(?:${CLOCK}|\?))?(?:, {1,9}(?:\?|${AMOUNT}) ?\w{1,20}/\w{1,20})?`,
    String.raw`${AMOUNT} ?(?:${COUNTED} ?(?:/|per )(?:s|sec|second|min|minute)|${UNIT}/(?:it|iter|op|step|epoch|batch|sample|call|loop|day)|[MGT](?:FLOPS|[Ff]lops))\b`,
    String.raw`(?:${AMOUNT} ?(?:h|hours?|m|min|minutes?) ?){0,2}(?:${AMOUNT}|(?<=\d[hm])\d[\d.]{0,20}) ?${UNIT}${NOT_A_LABEL}`,
    String.raw`(?<![\w:.]|-\d\d[ T])\d{1,4}:\d\d:\d\d(?:[.,]\d{1,9})?(?![\w:])`,
  ].join("|"),
  "g",
);
/** Without a unit, only its label makes a number a duration. */
const LABELLED = new RegExp(
  String.raw`(?=\d)(?<=${LABEL}(?: ?[([](?:m?s|secs?|seconds)[)\]])?["']?[ :=]{1,9})(?:${CLOCK}|${AMOUNT})x?(?!\w|\.\d| (?!user|sys)[a-z])`,
  "gi",
);
/** R prints its times on the line below. */
const R_HEADING = /^ *user +system +elapsed *\r?$/;
const TIME_STAMP = new RegExp(String.raw`\b(\d{4}-\d\d-\d\d)[ T]${CLOCK}`, "g");
const TOKEN = new RegExp(String.raw`(?<![\w.])-?${NUMBER}(?=[ij]?(?!\w|\.\w))|\w+|\S`, "g");
const WHOLE_NUMBER = new RegExp(`^-?${NUMBER}$`);
const TWO_DAYS_MS = 2 * 86_400_000;
/** A private-use character, which marks a duration until the line is cut. */
const MARK = "\uf8f0";

export function isNumber(token: string): boolean {
  return WHOLE_NUMBER.test(token);
}

function tokensOf(text: string, now: number): string[] {
  // A logger's stamp is today's. Any other is data.
  const blanked = text
    .replace(TIME_STAMP, (stamp, day: string) =>
      Math.abs(Date.parse(day) - now) < TWO_DAYS_MS ? MARK : stamp,
    )
    .replace(TIMES, MARK)
    .replace(LABELLED, MARK);
  return (blanked.match(TOKEN) ?? []).map((token) => (token === MARK ? DURATION : token));
}

/** Blank lines are left out, and of a line that was redrawn only its last state is kept. */
export function printedLines(output: string, now = Date.now()): PrintedLine[] {
  return output.split("\n").flatMap((drawn, index, all) => {
    const states = drawn.replace(TERMINAL_CODES, "").split("\r");
    const text = states.findLast((state) => state.trim() !== "");
    if (text === undefined) return [];
    const tokens = R_HEADING.test(all[index - 1] ?? "") ? [DURATION] : tokensOf(text, now);
    return { number: index + 1, text, tokens };
  });
}
