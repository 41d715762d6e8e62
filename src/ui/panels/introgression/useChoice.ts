/** What the user has chosen to look at. It lives in the view, so a link restores it. */
import { useMemo } from "react";
import type { StoredCounts } from "../../../domains/genetics/analyse";
import {
  windowingSchema,
  type Answer,
  type Derived,
  type Windowing,
} from "../../../domains/genetics/answer";
import { OUTGROUP } from "../../../domains/genetics/populations";
import { byEvidence, findTrio, membersOf } from "../../../domains/genetics/present";
import { z } from "../../../report/zod";
import { useViewChoice, useViewSetting } from "../../state/view";

export interface Choice {
  trio: string[];
  derived: Derived;
  windowing: Windowing | undefined;
  canSwitchDerived: boolean;
  setTrio(trio: readonly string[]): void;
  setDerived(derived: Derived): void;
  setWindowing(windowing: Windowing): void;
}

const trioSchema = z.array(z.string()).length(3);

/** A link's view may hold anything. */
function parsed<T>(json: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

export function useChoice(answer: Answer, counts: StoredCounts | undefined): Choice {
  const [trioText, setTrioText] = useViewSetting("trio");
  const [windowText, setWindowText] = useViewSetting("windows");
  const computed = answer.derived ?? "outgroup";
  const canSwitchDerived = counts?.hasReference ?? answer.trios_other_derived !== undefined;
  const other = computed === "outgroup" ? "as-given" : "outgroup";
  const [derived, setDerived] = useViewChoice<Derived>(
    "derived",
    canSwitchDerived ? [computed, other] : [computed],
  );

  const trio = useMemo(() => {
    const wanted = parsed(trioText, trioSchema) ?? [];
    const counted = counts?.names.toSpliced(OUTGROUP, 1).filter((name) => wanted.includes(name));
    const available = counted ? counted.length === 3 : findTrio(answer.trios, wanted);
    return available ? wanted : membersOf(byEvidence(answer.trios)[0]);
  }, [trioText, answer, counts]);
  const windowing = useMemo(
    () => (counts && parsed(windowText, windowingSchema)) ?? answer.windowing,
    [windowText, answer, counts],
  );

  return {
    trio,
    derived,
    windowing,
    canSwitchDerived,
    setTrio: (names) => setTrioText(JSON.stringify(names)),
    setDerived,
    setWindowing: (next) => setWindowText(JSON.stringify(next)),
  };
}
