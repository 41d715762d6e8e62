/**
 * A study is a folder with these modules, each loaded only where it is needed:
 *
 * - entry.ts exports `entry`, which lists it;
 * - recognise.ts exports `recognise`, which claims the files that it reads;
 * - study.ts exports `study`, which describes it and reads its Reports;
 * - run.ts exports `runStudy`, which coordinates a run;
 * - tasks.ts exports `Tasks`, which is what its workers can do;
 * - panel/Panel.tsx exports `Panel`, which is its part of the page.
 */
import type { Section } from "../document/model";
import type { Rule } from "../findings/rule";
import type { Report } from "../report/schema";
import type { z } from "../report/zod";

/**
 * A part of a Report as saved, as put in a link, and as put in a short link. Parsing drops what a
 * schema does not name, so these are the allow-lists.
 */
export type Levels<Part> = Record<"whole" | "shared" | "brief", z.ZodType<Part>>;

export interface Study<Input extends object = object, Answer extends object = object> {
  /** Says plainly whose code ran. */
  scope: string;
  /** The Report's machine only read the file, so naming it would mislead. */
  recordedElsewhere?: true;
  params: z.ZodObject;
  input: Levels<Input>;
  answer: Levels<Answer>;
  /** For the share dialog: what a link reveals of the user's data. */
  linkHolds: string;
  /** Clears a link of what the schemas cannot reach: parameters, frames, the text of findings. */
  forLink?(report: Report): Report;
  /** Names that a link holds unless the user ticks `label` in the share dialog. */
  hideable?: { label: string; hide(report: Report): Report };
  /** Beside those that hold for any study. */
  rules: Rule[];
  /** Ids of general findings that would mislead here, and that `rules` explain in their place. */
  supersedes?: string[];
  describeInput(input: Input): string;
  present(answer: Answer): Section;
}
