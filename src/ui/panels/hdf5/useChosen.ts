import { useMemo } from "react";
import { create } from "zustand";
import type { Answer, DatasetFacts } from "../../../domains/hdf5/answer";
import { chosenDataset, datasetsOf, namesOfDatasets } from "../../../domains/hdf5/chosen";
import type { FileRef } from "../../../io/source";
import type { Parts } from "../../../studies/hdf5/study";
import { useView } from "../../state/view";
import type { PanelProps } from "../props";

/** The last dataset from the tree that the Report does not list. It outlives the panels, for Back and Forward. */
const useBrowsed = create<{ file?: FileRef; facts?: DatasetFacts }>(() => ({}));

interface Chosen {
  /** With the dataset from the tree. */
  answer?: Answer;
  dataset?: DatasetFacts;
  /** Returns whether the Report lists a dataset at this path. */
  choose(path: string): boolean;
  chooseUnlisted(facts: DatasetFacts): void;
}

function show(answer: Answer, path: string): boolean {
  const at = datasetsOf(answer).findIndex((each) => each.path === path);
  if (at >= 0) useView.setState({ dataset: namesOfDatasets(answer)[at], read: "" });
  return at >= 0;
}

/** The one dataset that all the panels agree on. */
export function useChosen({
  results: { answer: reported },
  files,
  chosen,
}: Pick<PanelProps<Parts>, "results" | "files" | "chosen">): Chosen {
  const file = files?.[0]?.ref;
  const name = useView((view) => view.dataset ?? "");
  const browsed = useBrowsed((last) => (last.file === file ? last.facts : undefined));
  const answer = useMemo(() => {
    const isListed = reported?.datasets.some(({ path }) => path === browsed?.path);
    return reported && browsed && !isListed ? { ...reported, browsed } : reported;
  }, [reported, browsed]);
  return {
    answer,
    dataset: answer && chosenDataset(answer, name, chosen?.path),
    choose: (path) => answer !== undefined && show(answer, path),
    chooseUnlisted(facts) {
      useBrowsed.setState({ file, facts });
      if (answer) show({ ...answer, browsed: facts }, facts.path);
    },
  };
}
