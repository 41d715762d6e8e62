/** Finds a genotype file's two companions: the list of its sites, and that of its samples. */
import type { FileRef } from "../../../io/source";
import { companionFor, hasEnding, stemOf, type Companion, type Endings } from "./companions";
import { MissingInputError } from "./missing-input";
import type { FileInfo, Hints } from "./reader";
import { readSampleList } from "./sample-list";

/** What a genotype file's two lists say of it. */
export interface Listed extends Omit<FileInfo, "description" | "pieceCount" | "splittable"> {
  sampleList: FileRef;
}

const BORROWED =
  "The list of samples is named unlike the genotypes. It must have the samples in their order, which the genotype file cannot confirm.";

export function readLists(ref: FileRef, endings: Endings, { companions, alone }: Hints): Listed {
  function find(role: Companion, shared: boolean): FileRef | undefined {
    const offered = endings[role].flatMap((ending) =>
      companions[role].filter((each) => hasEnding(each, ending)),
    );
    return companionFor(ref, offered, shared);
  }
  const stem = stemOf(ref.name);
  const [siteList, sampleList] = [find("site list", alone), find("sample list", true)];
  if (!siteList || !sampleList) {
    const missing = [
      !siteList && `${stem}.${endings["site list"][0]}, which lists its sites`,
      !sampleList && `${stem}.${endings["sample list"][0]}, which lists its samples`,
    ];
    const message = `${ref.name}: it cannot be read without ${missing.filter(Boolean).join(", and ")}.`;
    throw new MissingInputError(message, { asks: "files" });
  }
  const notes = stemOf(sampleList.name) === stem ? [] : [BORROWED];
  const listed = readSampleList(sampleList);
  return { ref, ...listed, sampleList, positions: siteList, alleleOne: "alt", notes };
}
