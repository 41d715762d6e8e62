/** The scanner is held to JSON.parse, and a trace read with it to the same trace read without. */
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { withSource } from "../../../io/source";
import { errorMessage } from "../../../report/input-error";
import { read } from "./chrome-trace";
import { EventScanner } from "./event-scanner";

const scanner = new EventScanner();
const scanned = (events: string) =>
  scanner.scan(Buffer.from(events), Buffer.from(',{"next":'))?.events;

const SLIPS = [...'"\\{}[],:-+.eE01 \n\t\0\u001f\u007fé', "\\u", "\\u00e9", "null", "tru", ""];
const slip = fc.tuple(fc.nat(), fc.nat(2), fc.constantFrom(...SLIPS));

function slipped(text: string, slips: [number, number, string][]): string {
  for (const [place, lost, added] of slips) {
    const at = place % (text.length + 1);
    text = text.slice(0, at) + added + text.slice(at + lost);
  }
  return text;
}

test("it accepts exactly what JSON.parse does", () =>
  fc.assert(
    fc.property(
      fc.constantFrom("ts", "name", "args", "other"),
      fc.jsonValue({ maxDepth: 3 }),
      fc.array(slip, { maxLength: 2 }),
      fc.nat(1),
      (key, value, slips, indent) => {
        const event = `{"${key}":${slipped(JSON.stringify(value, null, indent), slips)}}`;
        let expected: unknown;
        try {
          expected = JSON.parse(Buffer.from(event).toString());
        } catch {
          // It is not valid.
        }
        expect(scanned(event)?.event(0)).toEqual(expected);
      },
    ),
    { numRuns: 2000 },
  ));

test("a time is the nearest double, and only one of many digits is left to JSON.parse", () =>
  fc.assert(
    fc.property(
      fc.integer({ min: 0, max: 18 }),
      fc.integer({ min: 0, max: 12 }),
      fc.array(fc.nat(9), { minLength: 30, maxLength: 30 }),
      (before, after, digits) => {
        const whole = BigInt(digits.slice(0, before).join(""));
        const written = after ? `${whole}.${digits.slice(-after).join("")}` : `${whole}`;
        const time = scanned(`{"ts":${written}}`)?.times[0];
        const isUsual = whole < 2n ** 53n && after <= 7;
        expect(time).toBe(!isUsual && Number.isNaN(time) ? NaN : Number(written));
      },
    ),
    { numRuns: 3000 },
  ));

const oneOf = (...values: unknown[]) => fc.constantFrom(...values);
const time = fc.oneof(
  { weight: 20, arbitrary: fc.nat(5000) },
  { weight: 5, arbitrary: fc.nat(5e6).map((ns) => ns / 1000) },
  { weight: 1, arbitrary: oneOf("12.5", "012", "7 ", -3, 1 / 3, 1e-7, 2 ** 64) },
);
const event = fc.record(
  {
    ph: oneOf("X", "X", "X", "X", "B", "E", "M", "b", "i"),
    cat: oneOf("cpu_op", "python_function", "kernel", "gpu_memcpy", "cuda_runtime", "Trace"),
    name: oneOf("aten::add", "hipMemcpy", "Memcpy HtoD", "thread_name", 'é"🧬', "<f at 0x1f>", 7),
    pid: oneOf(1, "1", 2),
    tid: oneOf(1, 2, null),
    ts: time,
    dur: time,
    tdur: time,
    args: fc.option(
      fc.record(
        {
          name: oneOf("main", "loader"),
          filename: oneOf("a.py", "b.py"),
          stream: fc.nat(1),
          correlation: fc.nat(2),
          size: fc.nat(),
          bytes: fc.nat(),
          "Input Dims": fc.array(fc.array(fc.nat(9), { maxLength: 2 }), { maxLength: 2 }),
        },
        { requiredKeys: [] },
      ),
    ),
  },
  { requiredKeys: ["ph", "ts"] },
);

function outcomeOf(bytes: Uint8Array): unknown {
  try {
    return withSource({ name: "trace", size: bytes.length, bytes }, read);
  } catch (error) {
    return errorMessage(error);
  }
}

test("a trace gives the same profile, or the same refusal, without the scanner", () =>
  fc.assert(
    fc.property(
      fc.array(event, { minLength: 1, maxLength: 30, size: "max" }),
      fc.array(slip, { maxLength: 1 }),
      fc.constantFrom(["", ""], ["cpu_op", "py-spy"], ['"dur"', '"d\\u0075r"'], ["tdur", "ts"]),
      fc.nat(1),
      fc.constantFrom("utf8" as const, "utf16le" as const),
      (events, slips, [old, changed], indent, encoding) => {
        // Kinds come again with other times and arguments.
        const again = events.map((each, at) => ({
          ...each,
          args: events.at(at - 1)?.args,
          ts: at,
        }));
        const list = JSON.stringify([...events, ...again, ...events], null, indent);
        // The list begins shortly before the first part of the file ends.
        const start = `\ufeff{"a":"${" ".repeat(encoding === "utf8" ? 65_300 : 32_500)}","traceEvents":`;
        const text = `${start}${slipped(list.replaceAll(old, changed), slips)}}`;
        const bytes = Buffer.from(text, encoding);
        const scan = vi.spyOn(EventScanner.prototype, "scan").mockReturnValue(undefined);
        const expected = outcomeOf(bytes);
        scan.mockRestore();
        expect(outcomeOf(bytes)).toEqual(expected);
      },
    ),
    { numRuns: 60 },
  ));

test("more kinds than the table holds are all told apart", () => {
  const events = Array.from(
    { length: 70_000 },
    (_, at) => `{"ph":"X","name":"${"ab"[at % 2]}","ts":${at},"dur":1,"k${at}":0}`,
  );
  expect(outcomeOf(Buffer.from(`[${events.join()}]`))).toMatchObject({
    functions: [{ calls: 35_000 }, { calls: 35_000 }],
  });
});
