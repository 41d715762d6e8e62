/** Advice on runs over nodes, ranks or GPUs, in the table's own unit. It takes the place of that on cores. */
import { nameOfProgram, scalingCurves, type Curve } from "../../../analysis/scaling";
import { formatSpeedUp } from "../../../analysis/variants";
import { fix, snippet } from "../../../findings/fix";
import type { Rule } from "../../../findings/rule";
import { cannotTell } from "../../../findings/rules/cannot-tell";
import { worthwhileCores, WORTHWHILE_EFFICIENCY } from "../../../findings/worthwhile-cores";
import { capitalised, formatPercent, formatSeconds, plural } from "../../../report/format";
import type { Finding } from "../../../report/schema";
import type { Answer, Layout, Point, Program } from "../answer";
import { describeLayout } from "../layout";
import { idOf } from "../results";
import requestLayout from "../snippets/request_layout.sh?raw";

const FLAT = 1.1;

export function hasLayout({ programs }: Answer): boolean {
  return programs.some(({ points, unit }) => unit ?? points.some(({ layout }) => layout));
}

/** Whether more of it meant more processes, which talk to each other, and not just more threads. */
export function isSpread({ programs }: Answer): boolean {
  const varies = (points: readonly Point[], kind: keyof Layout): boolean =>
    points.some(({ layout }) => layout?.[kind] !== points[0].layout?.[kind]);
  return programs.some(
    ({ points, unit }) => unit ?? (varies(points, "nodes") || varies(points, "ranks")),
  );
}

/** Such as "16 cores, as 4 ranks of 4 threads". */
function describeRun({ unit }: Program, { cores, layout = {} }: Point): string {
  const rest = { ...layout, ...(unit && { [unit === "GPU" ? "gpus" : "nodes"]: undefined }) };
  const how = describeLayout(rest);
  const word = (rest.ranks ?? rest.threads) ? "as" : rest.nodes ? "on" : "with";
  return plural(cores, unit ?? "core") + (how && `, ${word} ${how}`);
}

function request({ unit }: Program, { cores, layout = {} }: Point): string {
  const { nodes, gpus, threads } = layout;
  // Cores on several nodes are taken for a rank each, unless the table gives threads.
  const tasks =
    layout.ranks ?? (unit ? undefined : threads || (nodes ?? 1) === 1 ? (nodes ?? 1) : cores);
  const each = threads ?? (!unit && tasks && cores % tasks === 0 ? cores / tasks : undefined);
  const options = Object.entries({ nodes, ntasks: tasks, "cpus-per-task": each, gpus });
  const unknown = options.flatMap(([name, value]) => (value ? [] : `--${name}=`));
  const lines = requestLayout
    .split("\n")
    .filter((line) => !unknown.some((name) => line.includes(name)));
  const values = options.flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return snippet("sh", lines.join("\n"), Object.fromEntries(values));
}

function reasonFor(curve: Curve, workers: number): string {
  const at = curve.points.findIndex((point) => point.workers === workers);
  const [best, next] = [curve.points[at], curve.points.at(at + 1)];
  const beyond = next
    ? `${formatPercent(next.efficiency.value)} on ${next.workers}`
    : "more were not tried";
  const gain =
    at === 0
      ? `more than ${plural(workers, curve.unit)} do not pay, at an efficiency of ${beyond}`
      : `${plural(workers, curve.unit)} give ${formatSpeedUp(best.speedUp)} over ${curve.points[0].workers}, at ${formatPercent(best.efficiency.value)} efficiency; ${beyond}`;
  return `${capitalised(nameOfProgram(curve.label))}: ${gain}.`;
}

export const layoutToRequest: Rule<{ answer: Answer }> = (report) => {
  if (!hasLayout(report.answer)) return [];
  const curves = scalingCurves(report);
  const refusal = cannotTell(curves);
  if (refusal) return [refusal];
  const advice = report.answer.programs.flatMap((program, index) => {
    const curve = curves.find(({ variant }) => variant === idOf(index));
    const workers = curve && worthwhileCores(curve)?.workers;
    const point = program.points.find(({ cores }) => cores === workers);
    return curve && point ? [{ program, curve, point }] : [];
  });
  if (advice.length === 0) return [];
  const [{ program, curve, point }] = advice;
  const isForAll = advice.every((each) => each.point.cores === point.cores);
  const reasons = advice.map((each) => reasonFor(each.curve, each.point.cores)).join(" ");
  return [
    {
      rule: "cores-to-request",
      severity: "info",
      title: `Ask for ${describeRun(program, point)}${isForAll ? "" : `, for ${nameOfProgram(program.label)}`}`,
      evidence: `${reasons} A ${curve.unit} counts as paying down to ${formatPercent(WORTHWHILE_EFFICIENCY)} efficiency.`,
      fix: fix(
        "What stands idle is charged to you and lengthens the wait in the queue. Keep the rest of that run's job script, and begin it with:",
        request(program, point),
        !program.unit &&
          "This is for ranks that srun or mpirun starts. A program that starts its own processes needs one task with all the cores.",
      ),
      view: "scaling",
    },
  ];
};

export const poorSpread: Rule<{ answer: Answer }> = (report) => {
  if (!isSpread(report.answer)) return [];
  return scalingCurves(report).flatMap((curve): Finding[] => {
    const { points, unit, label, variant } = curve;
    const [base, last] = [points[0], points[points.length - 1]];
    const best = worthwhileCores(curve);
    if (!best || best === last || last.efficiency.high >= WORTHWHILE_EFFICIENCY) return [];
    const name = capitalised(nameOfProgram(label));
    const figures = `It takes ${formatSeconds(base.seconds.value)} on ${plural(base.workers, unit)} and ${formatSeconds(last.seconds.value)} on ${last.workers}, a speed-up of ${formatSpeedUp(last.speedUp)}.`;
    const isFlat = points.every(
      ({ speedUp }) => Math.abs(Math.log(speedUp.value)) < Math.log(FLAT),
    );
    const wording: Pick<Finding, "rule" | "severity" | "title" | "evidence" | "fix"> = isFlat
      ? {
          rule: "single-threaded",
          severity: "high",
          title: `${name} gains nothing from more ${unit}s`,
          evidence: `${figures} Either only one of them works, or each does all the work, or the problem grew with them.`,
          fix: `Have every process print its rank and ${unit === "GPU" ? "its device" : "its host"}. If all are rank 0, the launcher does not match the library that the program was built with. If the problem grew, add a column of sizes.`,
        }
      : {
          rule: "serial-fraction",
          severity: "medium",
          title: `${name} scales poorly beyond ${plural(best.workers, unit)}`,
          evidence: `${figures} Communication, a serial part and uneven shares all give such times.`,
          fix: "Time the communication apart from the computing, on each rank. If it grows with the count, give each a larger piece. If it differs between ranks, even out the shares.",
        };
    return [{ ...wording, variant, view: "scaling" }];
  });
};
