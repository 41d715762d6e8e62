export function formatCount(value: number): string {
  // Intl takes 20 ms to start, so it gets only what is unusual.
  return value >= 0 && value < 1e15
    ? String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",")
    : value.toLocaleString("en-US", { maximumFractionDigits: 0 });
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

function threeDigits(value: number): string {
  return value >= 999.5 ? formatCount(value) : value.toPrecision(3);
}

export function formatSeconds(seconds: number): string {
  if (seconds === 0) return "0 s";
  if (seconds < 0.9995e-3) return `${threeDigits(seconds * 1e6)} µs`;
  if (seconds < 0.9995) return `${threeDigits(seconds * 1e3)} ms`;
  if (seconds < 120) return `${threeDigits(seconds)} s`;
  if (seconds < 7200) return `${threeDigits(seconds / 60)} min`;
  return `${threeDigits(seconds / 3600)} h`;
}

export function formatBytes(bytes: number): string {
  const units = ["bytes", "kB", "MB", "GB", "TB"];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, bytes * 1.0005)) / 3));
  return `${power === 0 ? bytes : threeDigits(bytes / 1000 ** power)} ${units[power]}`;
}

export function formatRatio(ratio: number): string {
  if (ratio > 0 && ratio < 0.01)
    return `${ratio.toFixed(Math.min(9, 1 - Math.floor(Math.log10(ratio))))}×`;
  return `${ratio >= 9.95 ? formatCount(ratio) : ratio.toFixed(ratio < 1.995 ? 2 : 1)}×`;
}

export function formatPercent(share: number): string {
  const percent = share * 100;
  const nearAnEnd = (percent > 0 && percent < 1) || (percent > 99 && percent < 99.95);
  return `${percent.toFixed(nearAnEnd ? 1 : 0)}%`;
}

/** A statistic to four digits. An undefined one is never shown as a number. */
export function formatValue(value: number | null): string {
  if (value === null) return "undefined";
  if (value === 0) return "0";
  if (Math.abs(value) >= 9999.5) return formatCount(value);
  return Math.abs(value) < 1e-3 ? value.toExponential(3) : value.toPrecision(4);
}

/** With its relation, as in "= 0.03", since a p too small for a double is not zero. */
export function formatP(p: number): string {
  return p < 1e-300 ? "< 1e-300" : `= ${p < 1e-3 ? p.toExponential(1) : p.toPrecision(2)}`;
}

/** The first few names, quoted, and how many more there are. */
export function formatNames(names: readonly string[], most = 5): string {
  const shown = names.slice(0, most).map(quote).join(", ");
  return names.length > most ? `${shown} and ${formatCount(names.length - most)} more` : shown;
}

/** Short facts on one line, without those that are absent. */
export function formatFacts(...facts: (string | false | 0 | null | undefined)[]): string {
  return facts.filter(Boolean).join(" · ");
}

/** A user's text inside a message, cut to a length that leaves the message readable. */
export function quote(text: string): string {
  return `"${text.length > 40 ? `${text.slice(0, 40)}…` : text}"`;
}

export function roundToDigits(value: number, digits: number): number {
  return Number(value.toPrecision(digits));
}

/** A copy of JSON data, with every number that is not whole rounded. */
export function rounded<T>(value: T, digits: number): T {
  const round = (_: string, each: unknown): unknown =>
    typeof each === "number" && !Number.isInteger(each) ? roundToDigits(each, digits) : each;
  return JSON.parse(JSON.stringify(value, round));
}

/** Those that apply, as one paragraph. */
export function sentences(...parts: (string | 0 | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A width in a call tree, which for an imported profile need not be a time. */
export function formatAmount(amount: number, unit: "s" | "samples" | "none" = "s"): string {
  if (unit === "s") return formatSeconds(amount);
  const isWhole = Number.isInteger(amount) || amount >= 100;
  if (unit === "samples" && isWhole) return plural(amount, "sample");
  const number = isWhole ? formatCount(amount) : String(roundToDigits(amount, 3));
  return unit === "samples" ? `${number} samples` : number;
}

/** A parameter in a message: by its title in the form, and as the command sets it. */
export function formatParameter(title: string, name: string, value?: string): string {
  return value === undefined
    ? `“${title}” (--set ${name})`
    : `“${title}” to ${value} (--set ${name}=${value})`;
}

/** The first parameter that a message tells the user to set. */
export function parameterIn(message: string): string | undefined {
  return /--set (\w+)/.exec(message)?.[1];
}

/** For a message that stands in the form, where the command's flags are of no use. */
export function withoutFlags(message: string): string {
  return message.replaceAll(/ \(--set [^)]*\)/g, "");
}
