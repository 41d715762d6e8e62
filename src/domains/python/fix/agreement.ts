/** Whether a run of an edit gave the original's answer, from all that can be compared. */
import { largest, sum } from "../../../analysis/statistics";
import { plural } from "../../../report/format";
import type { Attempt } from "../attempts";
import type { Ask, Tally } from "./ask";
import { shownPath } from "./hazards";
import { sameFiles } from "./same-files";
import { samePrinted, withoutProgress } from "./same-text";
import type { Trial } from "./trial";

export type Agreement = Pick<
  Attempt,
  "agrees" | "compared" | "varying" | "largestDifference" | "difference"
> & {
  /** Unless it agrees. */
  reason?: string;
  /** The ids of the functions whose results were found the same. */
  functions?: string[];
};

interface Part extends Tally {
  /** For anyone, and then with names that may be the user's data. */
  subject: string;
  place: string;
  isUnsteady?: boolean;
}

const FILE = "a file";

function printedParts(originals: readonly Trial[], trial: Trial): Part[] {
  const streams = [
    ["stdout", "printed output"],
    ["stderr", "standard error"],
  ] as const;
  return streams.map(([stream, subject]) => {
    const [actual, ...expected] = [trial, ...originals].map((each) =>
      withoutProgress(each[stream]),
    );
    return { subject, place: subject, ...samePrinted(expected, actual, originals[0].seconds) };
  });
}

function functionParts(
  originals: readonly Trial[],
  trial: Trial,
  ask: Ask,
): (Part & { id: string })[] {
  const folders = originals
    .filter(({ watched }) => trial.watched.every((id) => watched.includes(id)))
    .map(({ folder }) => folder);
  if (trial.watched.length === 0 || folders.length === 0) return [];
  const tallies = ask("calls", { originals: folders, actual: trial.folder });
  return Object.entries(tallies).map(([id, tally]) => {
    const name = `${id.slice(id.lastIndexOf(":") + 1)}()`;
    const isUnsteady = tally.varying > 0 && tally.same === 0;
    return { ...tally, id, subject: `the results of ${name}`, place: name, isUnsteady };
  });
}

/** A run that was cut short has half-written files, so only its calls and its printing count. */
export function agreementOf(
  originals: readonly Trial[],
  trial: Trial,
  { ask, cwd }: { ask: Ask; cwd: string },
): Agreement {
  const outputs = originals.map(({ files }) => files);
  const files = trial.cut ? [] : sameFiles(outputs, trial.files, originals[0].seconds, ask);
  const functions = functionParts(originals, trial, ask);
  const parts: Part[] = [
    ...printedParts(originals, trial),
    ...files.map((file) => ({ ...file, subject: FILE, place: shownPath(file.path, cwd) })),
    ...functions,
  ];

  const differing = parts.find(({ difference }) => difference);
  if (differing?.difference) {
    const { subject, place, difference } = differing;
    const where = [place, difference.where].filter(Boolean).join(", ");
    const reason = `It changes ${subject}.`;
    return { agrees: false, reason, difference: { ...difference, where } };
  }

  const varying = sum(parts.map((part) => part.varying));
  const same = parts.filter((part) => part.same > 0).map(({ subject }) => subject);
  const vouched = functions.filter((part) => part.same > 0).map(({ id }) => id);
  // A steady "n = 1000" beside a result that varies proves nothing about that result.
  const unsteady = (vouched.length > 0 ? functions : parts).find((part) => part.isUnsteady);
  if (unsteady) {
    const reason = `The original's own runs differ in ${unsteady.subject}, so a wrong answer would not show. Give its random numbers a fixed seed.`;
    return { agrees: null, varying, reason };
  }
  if (same.length === 0) {
    const reason = "Nothing stable could be compared. Have the program print or save its result.";
    return { agrees: null, varying, reason };
  }
  const fileCount = same.filter((subject) => subject === FILE).length;
  return {
    agrees: true,
    compared: [
      ...same.filter((subject) => subject !== FILE),
      ...(fileCount > 0 ? [plural(fileCount, "file")] : []),
    ],
    varying,
    largestDifference: largest(parts.map((part) => part.largestDifference)),
    functions: vouched,
  };
}
