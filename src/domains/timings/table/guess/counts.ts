/** Which columns count cores, nodes, ranks and threads, where headings can mislead. */
import { isCountRole } from "../../roles";
import { distinct } from "../column";
import { wordsOf } from "../headings";
import { doubt, isSteady, open, PLAIN_CHANGE, product, trend, withRole } from "./reading";
import type { Reading } from "./reading";

/** Beside another count, "CPU" may be a time and "Cores used" a measurement. */
function settleUsage(readings: readonly Reading[]): void {
  for (const reading of open(readings, "cores")) {
    const words = wordsOf(reading.heading);
    if (withRole(readings, "cores", "threads", "ranks").length < 2) return;
    if (/\b(used|busy)\b/.test(words)) reading.role = "ignored";
    else if (/^(total )?cpu$/.test(words)) doubt(reading, "cpu-time", "cores", "ignored");
    // Each worker has threads of its own, or a share of the cores.
    else if (!/core|cpu/.test(words))
      reading.role = withRole(readings, "threads").length > 0 ? "ranks" : "threads";
  }
}

/** Beside nodes, a count may be the total or that of each node. */
function settleBesideNodes(readings: readonly Reading[]): void {
  const [nodes] = withRole(readings, "nodes");
  if (!nodes || isSteady(nodes.values)) return;
  for (const reading of open(readings, "cores", "ranks", "gpus", "threads")) {
    const { role = "cores", heading, values } = reading;
    if (role === "threads") {
      const isTotal = isSteady(product(values, nodes.values, -1));
      if (isTotal && withRole(readings, "cores", "ranks").length === 0) reading.role = "cores";
      continue;
    }
    const pairs = distinct(values.map((value, row) => `${value} ${nodes.values[row]}`));
    const isTooFew = values.some((value, row) => value < nodes.values[row]);
    if (/total/i.test(heading)) continue;
    if (isTooFew) reading.role = "per-node";
    else if (pairs > distinct(values)) doubt(reading, "per-node", role);
  }
}

/** Cores that stay the same, while the ranks or threads change, are not what was varied. */
function settleSteadyCores(readings: readonly Reading[]): void {
  const [cores] = open(readings, "cores");
  const [[ranks], [threads]] = [withRole(readings, "ranks"), withRole(readings, "threads")];
  const busy =
    ranks && threads ? product(ranks.values, threads.values) : (ranks ?? threads)?.values;
  if (!cores || !busy || !isSteady(cores.values) || isSteady(busy)) return;
  if (threads) cores.role = "ignored";
  else doubt(cores, "threads", "ignored");
}

/** With no other times, "CPU" and "GPU" are two builds. */
function settleDevices(readings: readonly Reading[]): void {
  const devices = open(readings, "cores", "gpus").filter(({ heading }) =>
    /^[cg]pu$/i.test(heading),
  );
  if (devices.length < 2 || withRole(readings, "wall-time", "rate", undefined).length > 0) return;
  for (const device of devices) device.role = "wall-time";
}

/** A graph has nodes too, and a queue has tasks: more of those take longer. */
function settleWorkCounts(readings: readonly Reading[]): void {
  const [times] = withRole(readings, "wall-time");
  if (!times || withRole(readings, "size").length > 0) return;
  for (const reading of open(readings, "nodes", "ranks", "cores")) {
    const { role = "cores", heading, values } = reading;
    const couldBeWork = /\b(nodes|tasks|jobs)$/.test(wordsOf(heading)) && !/mpi/i.test(heading);
    if (couldBeWork && trend(times.values, values) > PLAIN_CHANGE) doubt(reading, "size", role);
  }
}

export function settleCounts(readings: readonly Reading[]): void {
  settleDevices(readings);
  settleWorkCounts(readings);
  settleUsage(readings);
  settleBesideNodes(readings);
  settleSteadyCores(readings);
}

/** A sweep of cores starts low; a size seldom does. */
const MOST_AT_FIRST = 128;

/** With no heading that counts, a column of whole numbers may hold the cores, or a size. */
export function settleUnheadedCount(readings: readonly Reading[]): void {
  if (readings.some(({ role }) => isCountRole(role))) return;
  const isBare = readings.every(({ heading }) => heading === "");
  for (const reading of open(isBare ? readings.slice(0, 1) : readings, undefined)) {
    const { heading, values } = reading;
    const [times] = withRole(readings, "wall-time");
    const others = withRole(readings, undefined).filter((each) => each !== reading);
    const timed = times ?? (reading === readings[0] ? others.at(0) : undefined);
    const rates = withRole(readings, "rate").at(0)?.values;
    const change = timed ? trend(timed.values, values) : 1 / trend(rates ?? [], values);
    const isWhole = values.filter(Number.isInteger).length > values.length / 2;
    if (!isWhole || (Number.isNaN(change) && !isBare)) continue;
    const couldCount = Math.min(...values.filter(Number.isFinite)) <= MOST_AT_FIRST;
    const isUsual = isBare || /^(n|p)$/.test(wordsOf(heading));
    if (isBare && change > PLAIN_CHANGE) doubt(reading, "size", "cores");
    else if (isUsual && couldCount && !(change > PLAIN_CHANGE)) reading.role = "cores";
    else if (isBare || (couldCount && change < 1 / PLAIN_CHANGE)) doubt(reading, "cores", "name");
    else reading.role = isUsual ? "size" : "name";
    if (reading.role === "cores") return;
  }
}
