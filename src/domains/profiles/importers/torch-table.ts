/** The table of PyTorch's `key_averages().table()`. Its first five columns of figures are always the host's. */
import { sum } from "../../../analysis/statistics";
import type { ByteSource } from "../../../io/source";
import { formatSeconds } from "../../../report/format";
import { FrameTable, fromFunctions, type FunctionRow, type Profile } from "../profile";
import { chooseRun } from "./choose-run";
import { wholeLines } from "../../../io/whole-file";

/** With `with_stack`, an own time can come out below zero. */
const TIME = String.raw`-?\d{1,12}\.\d+[mu]?s`;
const SHARE = String.raw`(?:-?\d+\.\d+%|NaN|0)`;
const MEMORY = String.raw`-?\d+(?:\.\d+)? [KMG]?[bB]`;
const ROW = new RegExp(
  String.raw`^(?<name>\S.*?) ${SHARE} (?<self>${TIME}) ${SHARE} (?<total>${TIME}) ${TIME}(?: (?:${TIME}|-?\d+\.\d+%|NaN|${MEMORY}))* (?<calls>\d{1,15})(?: |$)`,
);
const TOTAL = new RegExp(String.raw`^(?:Self )?(?<device>\w+) time total: (?<time>${TIME})`);

const secondsIn = (text: string): number =>
  Math.max(0, parseFloat(text)) / (text.endsWith("us") ? 1e6 : text.endsWith("ms") ? 1e3 : 1);

interface Table {
  rows: Map<number, FunctionRow>;
  total?: number;
  onDevice?: number;
}

export function read(source: ByteSource, wanted?: number): Profile {
  const frames = new FrameTable(source.name);
  const tables: Table[] = [{ rows: new Map() }];
  for (const written of wholeLines(source)) {
    const line = written
      .slice(0, 2000)
      .replace(/[\s|]+/g, " ")
      .replace(/^[> ]+/, "");
    if (/^Name .*Self CPU/.test(line)) tables.push({ rows: new Map() });
    const table = tables[tables.length - 1];
    const { device, time } = TOTAL.exec(line)?.groups ?? {};
    if (time) table[device === "CPU" ? "total" : "onDevice"] = secondsIn(time);
    const row = ROW.exec(line)?.groups;
    // A row without time on the host is a kernel.
    if (!row || secondsIn(row.self) + secondsIn(row.total) === 0) continue;
    // Grouped by shape or by stack, an operator has several rows.
    const frame = frames.numberOf(row.name);
    const earlier = table.rows.get(frame);
    table.rows.set(frame, {
      frame,
      self: secondsIn(row.self) + (earlier?.self ?? 0),
      total: Math.max(secondsIn(row.total), secondsIn(row.self)) + (earlier?.total ?? 0),
      calls: Number(row.calls) + (earlier?.calls ?? 0),
    });
  }

  // One run is often printed twice, in two orders, under the same total.
  const runs: Table[] = [];
  for (const table of tables.filter(({ rows }) => rows.size > 0)) {
    const same = runs.find(({ total }) => total !== undefined && total === table.total);
    if (same) same.rows = new Map([...table.rows, ...same.rows]);
    else runs.push(table);
  }
  if (runs.length === 0) return fromFunctions(frames, [], "s");
  const lengths = runs.map(
    ({ total, rows }) => total ?? sum([...rows.values()].map(({ self }) => self)),
  );
  const { index, caveats, details } = chooseRun(source.name, lengths, wanted);
  const { rows, total = null, onDevice } = runs[index];
  if (onDevice) {
    caveats.push(
      `These are the host's times, which include waiting for the GPU. Its kernels took ${formatSeconds(onDevice)}. To see why it idles, open the file of export_chrome_trace().`,
    );
  }
  return {
    ...fromFunctions(frames, [...rows.values()], "s"),
    total,
    language: "Python",
    caveats,
    details,
  };
}
