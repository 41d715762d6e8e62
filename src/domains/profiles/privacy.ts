/** What a link must not hold: home folders, command arguments, the queries of addresses, user ids. */
import type { Report, StudyParts } from "../../report/schema";

/** Clusters put a user's folder under many roots, such as /gpfs/home2/name and /scratch/name. */
const HOME =
  /(?:file:\/{0,3})?(?:[a-z]:)?(?:[\\/][^\\/\s"'()]{1,80}){0,6}[\\/](?:(?:(?:home(?:s|\d+)?|users?|u|scratch|people|Documents and Settings)[\\/]){1,2}(?:[a-z][\\/])?[^\\/\n]{1,80}|root)(?=[\\/])/gi;
const AT_START = new RegExp(`(?<=^|[\\s"'(<\\[])${HOME.source}`, "gi");

export function withoutPrivateText(text: string): string {
  return text
    .replace(AT_START, "~")
    .replace(/^(process \d+):.*/is, "$1")
    .replace(/(\bhttps?:\/\/)(?:[^\s/@]*@)?([^\s?#]*)\S*/g, "$1$2")
    .replace(/^(CANCELLED) by \d+$/, "$1");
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
