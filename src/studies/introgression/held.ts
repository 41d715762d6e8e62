/** The trio and settings that a view asks for, and how near to them an answer comes without its file. */
import {
  derivedSchema,
  windowingSchema,
  type Answer,
  type Derived,
  type Explored,
  type Trio,
  type Windowing,
} from "../../domains/genetics/answer";
import { aliasesOf } from "../../domains/genetics/populations";
import {
  byEvidence,
  findTrio,
  isTrio,
  membersOf,
  sameWindowing,
} from "../../domains/genetics/present";
import { formatCount } from "../../report/format";
import { z } from "../../report/zod";

export interface Choice {
  trio: string[];
  derived: Derived;
  windowing: Windowing | undefined;
}

type View = Partial<Record<"trio" | "derived" | "windows", string>>;

export const DERIVED_WORDS: Record<Derived, string> = {
  outgroup: "by the outgroup",
  "as-given": "as given",
};

const membersSchema = z.array(z.string()).length(3);

/** A link's view may hold anything. */
function parsed<T>(json: string | undefined, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(json ?? ""));
  } catch {
    return undefined;
  }
}

export function derivedOf({ derived }: Answer): Derived {
  return derived ?? "outgroup";
}

export function strongestOf({ trios }: Answer): string[] {
  return membersOf(byEvidence(trios)[0]);
}

export function nameOf(trio: Trio): string {
  return membersOf(trio).join(", ");
}

/** The view stands in the address, so it names populations as a link does. */
export function trioSetting(answer: Answer, members: readonly string[]): string {
  const aliases = aliasesOf(answer);
  return JSON.stringify(members.map((name) => aliases.get(name) ?? name));
}

/** Here and below, the answer has at least one trio. */
export function choiceIn(answer: Answer, view: View): Choice {
  const names = new Map(Array.from(aliasesOf(answer), ([name, alias]) => [alias, name]));
  return {
    trio:
      parsed(view.trio, membersSchema)?.map((name) => names.get(name) ?? name) ??
      strongestOf(answer),
    derived: derivedSchema.safeParse(view.derived).data ?? derivedOf(answer),
    windowing: parsed(view.windows, windowingSchema) ?? answer.windowing,
  };
}

export function triosWith(answer: Answer, derived: Derived): Trio[] {
  return derived === derivedOf(answer) ? answer.trios : (answer.trios_other_derived ?? []);
}

/** All that the answer holds of these populations in this order. */
export function versionsOf(answer: Answer, members: readonly string[]): Explored[] {
  const { explored = [], windowing } = answer;
  return [
    ...explored.filter(({ trio }) => isTrio(trio, members)),
    ...derivedSchema.options.flatMap((derived) => {
      const trio = findTrio(triosWith(answer, derived), members);
      return trio ? [{ trio, derived, windowing }] : [];
    }),
  ];
}

/** Without the trio itself, the strongest. `substitutions` says how it differs from the choice. */
export function nearestHeld(answer: Answer, choice: Choice): Explored {
  const own = versionsOf(answer, choice.trio);
  const versions = own.length > 0 ? own : versionsOf(answer, strongestOf(answer));
  const alike = versions.filter(({ derived }) => derived === choice.derived);
  const windowed = alike.filter(({ trio }) => trio.windows);
  const exact = windowed.filter(({ windowing }) => sameWindowing(windowing, choice.windowing));
  return [...exact, ...windowed, ...alike, ...versions][0];
}

export function substitutions(choice: Choice, { trio, derived, windowing }: Explored): string[] {
  return [
    !isTrio(trio, choice.trio) &&
      `The trio ${choice.trio.join(", ")} is not held here, so ${nameOf(trio)} is shown.`,
    derived !== choice.derived &&
      `${nameOf(trio)} is not held with the derived allele ${DERIVED_WORDS[choice.derived]}, so it is shown ${DERIVED_WORDS[derived]}.`,
    trio.windows &&
      !sameWindowing(windowing, choice.windowing) &&
      `${nameOf(trio)} is not held in the chosen windows, so those shown are others.`,
  ].filter((each) => typeof each === "string");
}

export function omissions(answer: Answer, view: View): string[] {
  const { trios, trios_tested: tested = 0, tally, populations } = answer;
  // Only a link has a tally. A run's own answer leaves nothing out while its file is open.
  if (!tally || trios.length === 0) return [];
  const choice = choiceIn(answer, view);
  const shown = nearestHeld(answer, choice);
  return [
    ...substitutions(choice, shown),
    trios.length < tested &&
      `The table has only ${formatCount(trios.length)} of the ${formatCount(tested)} trios${populations ? "" : ", and there is no heat map"}.`,
    !shown.trio.windows && `The windows of ${nameOf(shown.trio)} are left out.`,
  ].filter((each) => typeof each === "string");
}
