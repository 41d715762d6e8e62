/** What a study declares about its Reports. See docs/architecture.md for its other modules. */
import type { Verdict } from "../analysis/verdict";
import type { Block } from "../document/blocks";
import type { Section } from "../document/model";
import type { LineRow } from "../domains/profiles/answer";
import type { Usage } from "../domains/python/answer";
import type { RunParts } from "../engine/events";
import { worstFirst, type Rule } from "../findings/rule";
import type { Edge } from "../analysis/call-graph";
import type {
  About,
  Finding,
  FunctionFigures,
  Report,
  Results,
  StudyParts,
} from "../report/schema";
import type { Levels } from "../report/levels";
import type { z } from "../report/zod";
import {
  aboutOf,
  aboutVariant,
  generalFindings,
  scopeOf,
  verdictOf,
  type Summary,
} from "./summary";

/** Writes a Report's findings again, once names that their text may cite have been taken out. */
type Rediagnose<Parts extends RunParts> = (report: Report<Parts>) => Report<Parts>;

interface ListedFunctions {
  rows: readonly FunctionFigures[];
  /** With those that have no row. */
  count: number;
  /** What shares are of. */
  whole: number;
  /** Where threads ran side by side, findings give shares of this too. */
  wall?: number;
  edges?: readonly Edge[];
}

export interface ListedLines {
  /** The slowest first. */
  rows: readonly LineRow[];
  /** What shares are of. */
  whole: number;
  sources?: readonly { file: string; text: string }[];
}

interface Declared<Parts extends RunParts> {
  id: string;
  /** Says plainly whose code ran. Show it through `scopeOf`. */
  scope: string;
  /** The Report's machine only read the file, so naming it would mislead. */
  recordedElsewhere?: true;
  /** Both the form and --set come from this. */
  params: z.ZodType<Parts["params"]>;
  input: Levels<Parts["input"]>;
  answer: Levels<Parts["answer"]>;
  /** For the share dialog: what a link reveals of the user's data. */
  linkHolds: string;
  /** Clears a link of what the schemas cannot reach: parameters, frames, the text of findings. */
  forLink?(report: Report<Parts>, rediagnose: Rediagnose<Parts>): Report<Parts>;
  /** Names that a link holds unless the user ticks `label` in the share dialog. */
  hideable?: {
    label: string;
    hide(report: Report<Parts>): Report<Parts>;
    /** No setting of the view is made from those names, so all but a typed search can stay. */
    keepsView?: true;
  };
  /** The user's source text, which a link holds only if its sender asks. */
  sourceText?: {
    isIn(answer: Parts["answer"]): boolean;
    /** Gives `linked` up to that many characters of the text in `whole`. */
    add(linked: Parts["answer"], whole: Parts["answer"], characters: number): Parts["answer"];
  };
  /** The roots of the flame graph that are a finding's evidence, where its `variant` alone is not. */
  flameFor?(finding: Finding, results: Results<Parts>): { variant?: string; before?: string };
  /** What the view asks for, and this answer from a link does not hold. */
  omissions?(answer: Parts["answer"], view: Partial<Record<string, string>>): string[];
  /** A profile's own table of functions, which is exact where its tree is estimated or pruned. */
  listedFunctions?(answer: Parts["answer"]): ListedFunctions;
  /** The user's own lines, for the source panel. */
  listedLines?(answer: Parts["answer"]): ListedLines;
  /** Cores in use and memory, to stand above the timeline. */
  usageOf?(answer: Parts["answer"]): Usage | undefined;
  /** Until a variant is chosen, the flame graph shows the first two, as before and after. */
  opensOnPair?: true;
  /** The timeline folds libraries away when the flame graph does. */
  collapsesLanes?: true;
  describeInput(input: Parts["input"]): string;
  present(answer: Parts["answer"]): Section;
  /** In the terminal and in Markdown: the user's own line and its diff, which a finding never holds. */
  aroundFinding?(finding: Finding, answer: Parts["answer"]): Record<"before" | "after", Block[]>;
  afterMeasurements?(answer: Parts["answer"]): Block[];
}

interface Rules<Parts extends RunParts> {
  /** Beside those that hold for any study. They apply once the answer is known. */
  rules: Rule<Pick<Report<Parts>, keyof StudyParts>>[];
  /** Those of `rules` that give a verdict while a long run has no answer yet. */
  earlyRules?: Rule<{ input: Parts["input"] }>[];
  /** Ids of general findings that would mislead here, and that `rules` explain in their place. */
  supersedes?: string[] | ((results: Results<Parts>) => string[]);
  /** Which findings are about the user's own thing, and what the verdict shows. */
  summary?: Summary<Parts>;
}

export interface Study<Parts extends RunParts = RunParts> extends Declared<Parts> {
  diagnose(results: Results<Parts>): Finding[];
  /** Also for the findings of older Reports, which do not say. */
  aboutOf(finding: Finding, results: Results<Parts>): About;
  /** Whose code or file a variant times. `name` is its id, a scaling curve's, or a root of the call tree. */
  aboutVariant(name: string, results: Results<Parts>): About;
  verdictOf(results: Results<Parts>): Verdict;
  /** Says plainly whose code ran. */
  scopeOf(results: Results<Parts>): string;
}

export function defineStudy<Parts extends RunParts>({
  rules,
  earlyRules = [],
  supersedes = [],
  summary = {},
  ...declared
}: Declared<Parts> & Rules<Parts>): Study<Parts> {
  function ownFindings({ input, answer, ...rest }: Results<Parts>): Finding[] {
    if (!input) return [];
    if (!answer) return earlyRules.flatMap((rule) => rule({ ...rest, input }));
    return rules.flatMap((rule) => rule({ ...rest, input, answer }));
  }

  function diagnose(results: Results<Parts>): Finding[] {
    const general = generalFindings(summary, results);
    const superseded = Array.isArray(supersedes) ? supersedes : supersedes(results);
    return worstFirst([
      ...ownFindings(results),
      ...general.filter(({ rule }) => !superseded.includes(rule)),
    ]).map((finding) => ({ ...finding, about: aboutOf(summary, finding, results) }));
  }

  return {
    ...declared,
    diagnose,
    aboutOf: (finding, results) => aboutOf(summary, finding, results),
    aboutVariant: (name, results) => aboutVariant(summary, name, results),
    scopeOf: (results) => scopeOf(declared.scope, results),
    verdictOf: (results) => verdictOf(summary, results),
  };
}
