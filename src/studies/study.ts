/** What a study declares about its Reports. See docs/architecture.md for its other modules. */
import type { Section } from "../document/model";
import type { RunParts } from "../engine/events";
import { GENERAL_RULES } from "../findings/general";
import { worstFirst, type Rule } from "../findings/rule";
import type { Levels } from "../report/levels";
import type { Finding, Report, Results, StudyParts } from "../report/schema";
import type { z } from "../report/zod";

/** Writes a Report's findings again, once names that their text may cite have been taken out. */
type Rediagnose<Parts extends RunParts> = (report: Report<Parts>) => Report<Parts>;

interface Declared<Parts extends RunParts> {
  id: string;
  /** Says plainly whose code ran. */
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
  hideable?: { label: string; hide(report: Report<Parts>): Report<Parts> };
  describeInput(input: Parts["input"]): string;
  present(answer: Parts["answer"]): Section;
}

interface Rules<Parts extends RunParts> {
  /** Beside those that hold for any study. They apply once the answer is known. */
  rules: Rule<Pick<Report<Parts>, keyof StudyParts>>[];
  /** Those of `rules` that give a verdict while a long run has no answer yet. */
  earlyRules?: Rule<{ input: Parts["input"] }>[];
  /** Ids of general findings that would mislead here, and that `rules` explain in their place. */
  supersedes?: string[];
}

export interface Study<Parts extends RunParts = RunParts> extends Declared<Parts> {
  diagnose(results: Results<Parts>): Finding[];
}

export function defineStudy<Parts extends RunParts>({
  rules,
  earlyRules = [],
  supersedes = [],
  ...declared
}: Declared<Parts> & Rules<Parts>): Study<Parts> {
  function ownFindings({ input, answer, ...rest }: Results<Parts>): Finding[] {
    if (!input) return [];
    if (!answer) return earlyRules.flatMap((rule) => rule({ ...rest, input }));
    return rules.flatMap((rule) => rule({ ...rest, input, answer }));
  }

  function diagnose(results: Results<Parts>): Finding[] {
    const general = GENERAL_RULES.flatMap((rule) => rule(results));
    return worstFirst([
      ...ownFindings(results),
      ...general.filter(({ rule }) => !supersedes.includes(rule)),
    ]);
  }

  return { ...declared, diagnose };
}
