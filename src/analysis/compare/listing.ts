/** What a profile says of each function's name, and how much it may leave unsaid. */
import type { Namesakes, Report } from "../../report/schema";
import { z } from "../../report/zod";
import { withoutAddress } from "../library";
import { sum } from "../statistics";

const profileAnswer = z.object({
  unit: z.enum(["s", "samples", "none"]),
  total: z.number().nullable(),
  wall: z.number().optional(),
  quantity: z.string().optional(),
  lanes: z.array(z.object({ busy: z.number() })).optional(),
  functions: z.array(
    z.object({
      name: z.string(),
      file: z.string().optional(),
      self: z.number(),
      calls: z.number().nullable(),
    }),
  ),
  functionCount: z.number().optional(),
  edges: z.array(z.object({ caller: z.number(), callee: z.number() })).optional(),
  hasEveryRow: z.boolean().optional(),
});

type Profile = z.infer<typeof profileAnswer>;

export interface Listing extends Pick<Profile, "unit" | "total" | "wall" | "quantity" | "lanes"> {
  /** What shares are of. Null if that is not known. */
  whole: number | null;
  /** A Report or a link had no room for all that the file listed. */
  isAbridged: boolean;
  names: string[];
  of(name: string): Namesakes;
  /** Who called whom, if the profile records that and none of it was left out. */
  edges?: [caller: string, callee: string][];
}

/** These may list only the costliest functions. */
const PARTIAL_FORMATS = new Set<unknown>(["pstats-text", "torch-table", "scalene"]);

/** cProfile prints times to a millisecond. */
const PRINTED_ERROR = 0.0005;

/** cProfile spells a built-in <so> in its binary files and {so} in print. Older Reports keep objects' addresses. */
export function plainName(name: string): string {
  return withoutAddress(name.replace(/^\{(.*)\}$/, "<$1>"));
}

/** As in `Namesakes`: undefined if every function is listed, and otherwise a bound on the rest. */
function unlistedIn(profile: Profile, isPrinted: boolean): Namesakes["unlisted"] {
  const { total, functions, functionCount = 0, hasEveryRow } = profile;
  if (functions.length >= functionCount && (hasEveryRow || !isPrinted)) return undefined;
  if (total === null) return null;
  const error = isPrinted ? PRINTED_ERROR * (functions.length + 1) : 0;
  const rest = total - sum(functions.map(({ self }) => self)) + error;
  return rest < 0 ? null : rest;
}

function byName({ functions }: Profile, unlisted: Namesakes["unlisted"]): Namesakes[] {
  const groups = new Map<string, Namesakes>();
  for (const { name: spelt, file = "", self, calls } of functions) {
    const name = plainName(spelt);
    const group = groups.get(name) ?? { name, rows: [], unlisted };
    group.rows.push({ file: file.replace(/^.*[\\/]/s, ""), self, calls });
    groups.set(name, group);
  }
  return [...groups.values()];
}

function readListing({ answer, input, compared }: Report): Listing | null {
  const profile = profileAnswer.safeParse(answer).data;
  if (!profile) return null;
  const { unit, total, wall, quantity, lanes, functions, functionCount = 0 } = profile;
  const isAbridged = functions.length < functionCount;
  // A link's own list may end between two namesakes. What its sender compared is exact.
  const kept = isAbridged ? compared?.functions : undefined;
  const isPrinted = "format" in input && PARTIAL_FORMATS.has(input.format);
  const unlisted = kept ? null : unlistedIn(profile, isPrinted);
  const groups = new Map((kept ?? byName(profile, unlisted)).map((each) => [each.name, each]));
  const nameAt = (place: number): string => plainName(functions[place]?.name ?? "");
  return {
    unit,
    total,
    wall,
    quantity,
    lanes,
    whole: total || (unlisted === undefined ? sum(functions.map(({ self }) => self)) || 1 : null),
    isAbridged: kept ? sum(kept.map(({ rows }) => rows.length)) < functionCount : isAbridged,
    edges: isAbridged
      ? undefined
      : profile.edges?.map(({ caller, callee }) => [nameAt(caller), nameAt(callee)]),
    names: [...groups.keys()],
    of: (name) => groups.get(name) ?? { name, rows: [], unlisted },
  };
}

const known = new WeakMap<Report, Listing | null>();

/** Null for anything but an imported profile. */
export function listingOf(report: Report): Listing | null {
  if (!known.has(report)) known.set(report, readListing(report));
  return known.get(report) ?? null;
}

export function isProfile(report: Report): boolean {
  return listingOf(report) !== null;
}
