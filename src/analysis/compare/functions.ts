/** Which functions gained or lost time between two profiles. */
import type { Frame, Report } from "../../report/schema";
import { z } from "../../report/zod";
import { allRows, functionTotals } from "../call-tree";
import { sum } from "../statistics";

const profileAnswer = z.object({
  unit: z.enum(["s", "samples", "none"]),
  total: z.number().nullable(),
  functions: z.array(
    z.object({
      name: z.string(),
      file: z.string().optional(),
      self: z.number(),
      calls: z.number().nullable(),
    }),
  ),
});

type Profile = z.infer<typeof profileAnswer>;
type Cost = Pick<Profile["functions"][number], "self" | "calls">;

interface FunctionChange {
  name: string;
  /** Null where the profile does not list the function. */
  before: Cost | null;
  after: Cost | null;
  change: number;
}

export interface FunctionChanges {
  /** Profiles in different units are compared by each function's share of its own profile. */
  unit: "s" | "samples" | "share";
  /** The largest change first. */
  functions: FunctionChange[];
}

/** The answer's own table where there is one: it is exact, and a printed profile has no tree. */
function profileOf({ answer, tree, frames, unit }: Report): Profile {
  const listed = profileAnswer.safeParse(answer);
  if (listed.success) return listed.data;
  const functions = functionTotals(allRows(tree)).map(({ frame, self, calls }) => ({
    ...frames[frame],
    self,
    calls: calls || null,
  }));
  return { unit: unit ?? "s", total: sum(functions.map(({ self }) => self)), functions };
}

/** Null for anything but an imported profile that has a total in a known unit. */
export function profileTotal({ answer }: Report): { amount: number; unit: "s" | "samples" } | null {
  const { total, unit } = profileAnswer.safeParse(answer).data ?? {};
  return total && unit && unit !== "none" ? { amount: total, unit } : null;
}

export function isProfile({ answer }: Report): boolean {
  return profileAnswer.safeParse(answer).success;
}

/** cProfile spells a built-in <so> in its binary files and {so} in print. */
export function plainName(name: string): string {
  return name.replace(/^\{(.*)\}$/, "<$1>");
}

/**
 * Lines move and scripts are renamed between two versions of a program, so a function goes by its
 * name, and by its file's name too only where one profile has that name in several files.
 */
function namer(profiles: readonly Profile[]): (frame: Frame) => string {
  const fileOf = ({ file = "" }: Frame): string => file.replace(/^.*[\\/]/s, "");
  const ambiguous = new Set<string>();
  for (const { functions } of profiles) {
    const files = new Map<string, string>();
    for (const each of functions) {
      if ((files.get(each.name) ?? fileOf(each)) !== fileOf(each)) ambiguous.add(each.name);
      files.set(each.name, fileOf(each));
    }
  }
  return (frame) =>
    plainName(frame.name) + (ambiguous.has(frame.name) ? ` (${fileOf(frame)})` : "");
}

export function functionChanges(before: Report, after: Report): FunctionChanges {
  const profiles = [profileOf(before), profileOf(after)];
  const [{ unit: first }, { unit: second }] = profiles;
  const unit = first === second && first !== "none" ? first : "share";
  const nameOf = namer(profiles);
  const [was, is] = profiles.map(({ functions, total }) => {
    const whole = unit === "share" ? total || sum(functions.map(({ self }) => self)) || 1 : 1;
    const costs = new Map<string, Cost>();
    for (const each of functions) {
      const { self, calls } = costs.get(nameOf(each)) ?? { self: 0, calls: null };
      costs.set(nameOf(each), {
        self: self + each.self / whole,
        calls: each.calls === null ? calls : (calls ?? 0) + each.calls,
      });
    }
    return costs;
  });
  const functions = [...new Set([...was.keys(), ...is.keys()])].map((name) => ({
    name,
    before: was.get(name) ?? null,
    after: is.get(name) ?? null,
    change: (is.get(name)?.self ?? 0) - (was.get(name)?.self ?? 0),
  }));
  return { unit, functions: functions.toSorted((a, b) => Math.abs(b.change) - Math.abs(a.change)) };
}
