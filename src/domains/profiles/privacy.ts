/** What a link must not hold: home folders, command arguments, the queries of addresses, user ids. */
import type { Report, StudyParts } from "../../report/schema";

/** Clusters put a user's folder under many roots, such as /gpfs/home2/name and /scratch/name. */
export const HOME_ROOTS = String.raw`home(?:s|\d+)?|users?|u|scratch|people|Documents and Settings`;
const HOME = String.raw`(?:[\\/][^\\/\s"'()]{1,80}){0,6}[\\/](?:(?:(?:${HOME_ROOTS})[\\/]){1,2}(?:[a-z][\\/])?[^\\/\n]{1,80}|root)(?=[\\/])`;
const AT_START = new RegExp(
  String.raw`(?<=^|[\s"'(<\[])(?:(\.\.(?:[\\/]\.\.){0,40})|(?:file:/{0,3})?(?:[a-z]:)?)${HOME}`,
  "gi",
);
const THROUGH_HOME = new RegExp(`^${HOME}`, "i");

export function withoutPrivateText(text: string): string {
  return text
    .replace(AT_START, (_, upwards) => (upwards ? "…" : "~"))
    .replace(/^(process \d+):.*/is, "$1")
    .replace(/(\bhttps?:\/\/)(?:[^\s/@]*@)?([^\s?#]*)\S*/g, "$1$2")
    .replace(/^(CANCELLED) by \d+$/, "$1");
}

/** Outside the working directory any folder may be a home, as in ../../ada/tools/fit.py. */
export function withoutOuterFolders(path: string): string {
  if (!path.includes("/")) return path;
  const isOuter = /^(?:\.\.|…)\/(?!(?:\.\.\/)*[^/]*$)/.test(path) || THROUGH_HOME.test(`/${path}`);
  return isOuter ? `…${path.slice(path.lastIndexOf("/"))}` : path;
}

/** Findings need no clearing, since they are written from names that were cleared already. */
export function forLink<Parts extends StudyParts>(report: Report<Parts>): Report<Parts> {
  const cleared = <Part>(part: Part): Part =>
    JSON.parse(
      JSON.stringify(part, (_, value: unknown) =>
        typeof value === "string" ? withoutPrivateText(value) : value,
      ),
    );
  return {
    ...report,
    answer: cleared(report.answer),
    frames: cleared(report.frames),
    onScreen: report.onScreen && cleared(report.onScreen),
    lanes: report.lanes.map((lane) => ({ ...lane, name: withoutPrivateText(lane.name) })),
  };
}
