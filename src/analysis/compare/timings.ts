/** What a Report timed, in a form that can be set beside another's. */
import { plural } from "../../report/format";
import type { Report, Variant } from "../../report/schema";
import { listingOf } from "./listing";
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
  const { seconds: values, workers } = variant;
  if (points.length === 0) return [{ key: title, name: title, values, workers }];
  return points.map((point) => {
    const name = `${title}, ${plural(point.workers, "core")}`;
    return { key: name, name, values: point.seconds };
  });
}

export function timingsOf(report: Report): Timing[] {
  const { variants } = report;
  if (variants.length === 0) {
    const { total, unit } = listingOf(report) ?? {};
    if (!total || unit === "none") return [];
    const name = unit === "s" ? "Profiled time" : "Samples taken";
    return [{ key: name, name, values: [total], unit: unit === "s" ? undefined : unit }];
  }
  return variants.flatMap((variant): Timing[] => {
    const { id, job, label, backend, seconds, workers, slice } = variant;
    const isAlone = variants.every((other) => other === variant || other.job !== job);
    const name = isAlone ? job : `${job}: ${label}`;
    if (backend === "external") return timingsOfProgram(variant, report, name);
    const key = JSON.stringify([report.study, job, id]);
    return [
      { key, name, values: seconds, workers, size: slice?.size, flaw: flawOf(variant, report) },
    ];
  });
}

/** The labelled commands of one Report, or the columns of its table, each as a side. */
export function buildsOf(report: Timed): Side[] {
  const programs = report.variants.filter(({ backend }) => backend === "external");
  return [...new Set(programs.map(({ label }) => label))].map((name) => ({
    name,
    timings: programs
      .filter(({ label }) => label === name)
      .flatMap((variant) => timingsOfProgram(variant, report, variant.job)),
  }));
}
