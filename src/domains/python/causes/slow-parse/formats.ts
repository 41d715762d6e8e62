/** Python that reads dates of a known format, and leaves any other text to the old parser. */
import { repr } from "../../syntax/literals";
import { refuse } from "../draft";

type Library = (name: string) => string;

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec";
const TWO = "(\\d\\d)";
/** For each directive: its pattern, its place among `datetime`'s arguments, and its value. */
const FIELDS: Partial<Record<string, [string, number, (text: string) => string]>> = {
  Y: ["(\\d{4})", 0, (text) => `int(${text})`],
  m: [TWO, 1, (text) => `int(${text})`],
  b: [`(${MONTHS.replaceAll(" ", "|")})`, 1, (text) => `"${MONTHS}".index(${text}) // 4 + 1`],
  d: [TWO, 2, (text) => `int(${text})`],
  H: [TWO, 3, (text) => `int(${text})`],
  M: [TWO, 4, (text) => `int(${text})`],
  S: ["([0-5]\\d)", 5, (text) => `int(${text})`],
  f: ["(\\d{1,6})", 6, (text) => `int(${text}.ljust(6, "0"))`],
};
const NAMES = ["year", "month", "day", "hour", "minute", "second", "fraction"];

/** Whether a parser that guesses would read every such date as this format does. */
export const isUnambiguous = (format: string, isDayFirst: boolean): boolean =>
  !/%[yzZj]/.test(format) &&
  /%d/.test(format) &&
  (/%[bB]/.test(format) || (isDayFirst ? /^%d.*%m.*%Y/ : /%m.*%d/).test(format));

/** The statements of a function of `text`. `otherwise` is the old call, and `guard` precedes the match. */
export function byFormat(format: string, otherwise: string, library: Library, guard = ""): string {
  const fields = [...format.matchAll(/%(.)/g)].map(([, letter]) => FIELDS[letter]);
  const places = fields.map((field) => field?.[1] ?? NaN);
  const isComplete = places.length >= 3 && places.every((_, at) => places.includes(at));
  if (!isComplete) refuse("The format has fields that only strptime can read.");
  const pattern = format.replace(/%(.)|[^\w :/,-]/g, (mark, letter?: string) =>
    letter ? FIELDS[letter]![0] : `\\${mark}`,
  );
  const literal = /["\p{C}]/u.test(pattern) ? repr(pattern) : `r"${pattern}"`;
  const datetime = library("datetime.datetime");
  const head = `match = ${guard}${library("re.fullmatch")}(${literal}, text)
if not match:
\treturn ${otherwise}`;
  if (/^%Y-%m-%d(?:[ T]%H:%M(?::%S)?)?$/.test(format))
    return `${head}\nreturn ${datetime}.fromisoformat(text)`;
  const values = fields
    .toSorted((a, b) => a![1] - b![1])
    .map((field) => field![2](NAMES[field![1]]));
  return `${head}
${places.map((place) => NAMES[place]).join(", ")} = match.groups()
return ${datetime}(${values.join(", ")})`;
}

/** A zone is left to the old parser, whose class of zones is its own. */
export const byIso = (otherwise: string, library: Library): string =>
  `if ${library("re.fullmatch")}(r"\\d{4}-\\d\\d-\\d\\d([ T]\\d\\d:\\d\\d(:\\d\\d(\\.(\\d{3}){1,2})?)?)?", text):
\treturn ${library("datetime.datetime")}.fromisoformat(text)
return ${otherwise}`;

/** Tries the last format that fitted, and then the other common ones. */
export function byTrial(
  name: string,
  isDayFirst: boolean,
  otherwise: string,
  library: Library,
): string {
  const numeric = isDayFirst ? '"%d/%m/%Y", "%d.%m.%Y", "%d-%m-%Y"' : '"%m/%d/%Y", "%Y/%m/%d"';
  return `days = ${numeric}, "%d %b %Y", "%d-%b-%Y", "%d %B %Y", "%b %d %Y", "%b %d, %Y", "%B %d, %Y"
times = " %H:%M:%S", " %H:%M", "", " %I:%M %p", " %I:%M:%S %p"
known = getattr(${name}, "known", [])
for form in ${library("itertools.chain")}(known, (day + time for day in days for time in times)):
\ttry:
\t\tparsed = ${library("datetime.datetime")}.strptime(text, form)
\texcept ValueError:
\t\tcontinue
\t${name}.known = [form]
\treturn parsed
return ${otherwise}`;
}
