/** The chosen trio and the table's rows, for all the panels and for links. */
import { createContext, use, useEffect, useMemo, type ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import type { Answer, Explored, Trio } from "../../../domains/genetics/answer";
import { membersOf } from "../../../domains/genetics/present";
import {
  choiceIn,
  substitutions,
  trioSetting,
  type Choice,
} from "../../../studies/introgression/held";
import type { Parts } from "../../../studies/introgression/study";
import { useAnswerOnScreen, useView, useViewChoice, useViewSetting } from "../../state/view";
import type { PanelProps } from "../props";
import { matching, ORDERS, PAGE_ROWS, sortedBy } from "./trio-rows";
import { useExplorer, type Explore } from "./useExplorer";
import { useShown, type Shown } from "./useShown";

/** A link that is passed on keeps what its earlier senders chose, up to this many in all. */
const MOST_EXPLORED = 3;

interface Trios extends Shown {
  choice: Choice;
  /** How what is shown differs from what was chosen. */
  notices: string[];
  rows: Trio[];
  /** Absent unless the file is open and its run has ended. */
  explore: Explore | undefined;
}

const TriosContext = createContext<Trios | undefined>(undefined);

/** For panels of an answer that has trios. */
export function useTrios(): Trios {
  const trios = use(TriosContext);
  if (!trios) throw new Error("There is no trio to show.");
  return trios;
}

export function chooseTrio(answer: Answer, members: readonly string[]): void {
  useView.setState({ trio: trioSetting(answer, members) });
}

function changesOf(answer: Answer, explored?: Explored, rows?: Trio[]): Partial<Answer> {
  const others = answer.explored?.filter(({ trio }) => trio !== explored?.trio) ?? [];
  return {
    ...(explored && { explored: [explored, ...others].slice(0, MOST_EXPLORED) }),
    ...(rows && { first_rows: rows.slice(0, PAGE_ROWS).map(membersOf) }),
  };
}

type Props = Omit<PanelProps<Parts>, "answer"> & { children: ReactNode };

export function Provider({ results, detail, live, startWorker, children }: Props): ReactNode {
  const answer = results.answer?.trios.length ? results.answer : undefined;
  const view = useView(useShallow(({ trio, derived, windows }) => ({ trio, derived, windows })));
  const asked = useMemo(() => answer && { answer, choice: choiceIn(answer, view) }, [answer, view]);
  const explore = useExplorer(detail, startWorker);
  const shown = useShown(asked, detail, explore);

  const [order] = useViewChoice("trio-sort", ORDERS);
  const [filter] = useViewSetting("trio-filter");
  const sorted = useMemo(() => sortedBy(answer?.trios ?? [], order), [answer, order]);
  const rows = useMemo(() => matching(sorted, filter, answer), [sorted, filter, answer]);

  // Every link has the strongest trios, so only a choice of others needs to be added.
  const chosen = Object.values(view).some(Boolean) ? shown?.explored : undefined;
  const listed = filter || order !== ORDERS[0] ? rows : undefined;
  useEffect(() => {
    if (!answer || live || !(chosen || listed)) return;
    useAnswerOnScreen.setState({ changes: changesOf(answer, chosen, listed) });
    return () => useAnswerOnScreen.setState({ changes: undefined });
    // Showing a Report clears the changes, even if its answer is the same.
  }, [results, answer, live, chosen, listed]);

  const value = asked &&
    shown && {
      ...shown,
      choice: asked.choice,
      notices: shown.isPending ? [] : substitutions(asked.choice, shown.explored),
      rows,
      explore,
    };
  return <TriosContext value={value}>{children}</TriosContext>;
}
