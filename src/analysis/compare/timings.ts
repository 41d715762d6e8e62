/** What a Report timed, in a form that can be set beside another's. */
import { plural } from "../../report/format";
import type { Report, Variant } from "../../report/schema";
import { groupBy } from "../lists";
import type { Side, Timing } from "./workloads";

type Timed = Pick<Report, "variants" | "scaling">;

function flawOf({ agrees, backend }: Variant, { machine }: Report): Timing["flaw"] {
  if (agrees === false) return "wrong answer";
  if (backend !== "webgpu") return undefined;
  if (machine.gpu?.software) return "software GPU";
  return machine.gpu?.waitSeconds ? "slow waits" : undefined;
}

/** A program that was run at several core counts is a workload at each of them. */
function timingsOfProgram(variant: Variant, report: Timed, title: string): Timing[] {
  const points = report.scaling.filter((point) => point.variant === variant.id);
  const { seconds: values, workers, taken, agrees } = variant;
  const flawIf = (differs = false): Timing["flaw"] => (differs ? "wrong answer" : undefined);
  if (points.length === 0)
    return [{ key: title, name: title, values, workers, taken, flaw: flawIf(agrees === false) }];
  return points.map((point) => {
    const name = `${title}, ${plural(point.workers, point.unit ?? "core")}`;
    return {
      key: name,
      name,
      values: point.seconds,
      taken: point.taken,
      flaw: flawIf(point.differs),
    };
  });
}

export function timingsOf(report: Report): Timing[] {
  const { variants } = report;
  return variants.flatMap((variant): Timing[] => {
    const { id, job, label, backend, seconds, workers, slice, taken } = variant;
    const isAlone = variants.every((other) => other === variant || other.job !== job);
    const name = isAlone ? job : `${job}: ${label}`;
    if (backend === "external") return timingsOfProgram(variant, report, name);
    const key = JSON.stringify([report.study, job, id]);
    return [
      {
        key,
        name,
        values: seconds,
        workers,
        size: slice?.size,
        taken,
        flaw: flawOf(variant, report),
      },
    ];
  });
}

/** The labelled commands of one Report, or the columns of its table, each as a side. */
export function buildsOf(report: Timed): Side[] {
  const programs = report.variants.filter(({ backend }) => backend === "external");
  const sides = [...new Set(programs.map(({ label }) => label))].map((name) => ({
    name,
    timings: programs
      .filter(({ label }) => label === name)
      .flatMap((variant) => timingsOfProgram(variant, report, variant.job)),
  }));
  // They ran in turn, so the load that all of them met favours none.
  const byKey = groupBy(
    sides.flatMap(({ timings }) => timings),
    ({ key }) => key,
  );
  const shared = new Map(
    byKey.map(([key, row]) => [key, Math.min(...row.map(({ taken = 0 }) => taken))]),
  );
  const beyondShared = (timing: Timing): Timing => ({
    ...timing,
    taken: timing.taken && timing.taken - (shared.get(timing.key) ?? 0),
  });
  return sides.map(({ name, timings }) => ({ name, timings: timings.map(beyondShared) }));
}
