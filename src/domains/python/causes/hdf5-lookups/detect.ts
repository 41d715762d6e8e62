import { largest, sum } from "../../../../analysis/statistics";
import { costOf } from "../../../hdf5/cost";
import type { Program } from "../../program/program";
import { contains, moduleOf } from "../../syntax/query";
import type { Node } from "../../syntax/tree";
import { found, type Found } from "../detector";
import { offer } from "../draft";
import { countOf, isReopened, isRepeated, lookupsOf, readsOf, regionOf } from "../hdf5/calls";
import { secondsOfCalls, workplaceOf, type Lookup, type Read } from "../hdf5/calls";
import { rangesOf } from "../hdf5-reads/pattern";
import { groupedBy } from "../sites";
import { hoistLookups, openOnce, raiseMetadataCache } from "./rewrite";
import { hdf5Lookups } from "./rule";

const LEAST_OPENINGS = 20;
const LEAST_REPEATS = 100;
const LEAST_OBJECTS = 2000;
/** A smaller read costs less than the call that makes it. */
const SMALL_BYTES = 2 ** 14;
const SUPERSEDES = ["repeated-read", "repeated-work", "python-loop", "single-threaded"];

const isWithin = (place: Node, { statement }: Read | Lookup): boolean =>
  moduleOf(place) === moduleOf(statement) && contains(place, statement);

/** Its chunks would have stayed in the cache, had the dataset stayed open. */
function losesChunks(read: Read): boolean {
  const { wanted, touched } = costOf(read, rangesOf(read));
  return (
    isReopened(read) &&
    isRepeated(read) &&
    read.filters.length > 0 &&
    touched > 4 * wanted &&
    touched <= read.cacheBytes
  );
}

const isSmall = ({ values, itemBytes, count }: Read): boolean =>
  (values * itemBytes) / count < SMALL_BYTES;

function causeIn(program: Program, lookups: Lookup[], reads: Read[]): Found[] {
  const place = workplaceOf(lookups[0]);
  const report = (
    kind: "heap" | "reopened" | "repeated" | "many",
    own: Lookup[],
    { seconds, share }: { seconds: number; share: number },
    rewrites: Found["rewrites"],
  ): Found[] => [
    found(hdf5Lookups, {
      at: own[0].statement,
      line: own[0].line,
      region: regionOf([...own, ...lookups, ...reads.filter(losesChunks)]),
      seconds,
      saving: share * seconds,
      supersedes: SUPERSEDES,
      facts: {
        kind,
        calls: countOf(own),
        each: sum(own.map((each) => each.seconds)) / countOf(own).trips,
        distinct: largest(own.map(({ distinct }) => distinct)),
        heap: own[0].heap,
        losesChunks: reads.some(losesChunks),
      },
      rewrites,
    }),
  ];
  // Walking a group's names and closing a file are not timed as calls, but have h5py's frames.
  const inH5py = (calls: (Read | Lookup)[]): number => {
    const others = secondsOfCalls(
      program,
      reads.filter((read) => !calls.includes(read)),
    );
    const all = program.secondsInLibrary(place, ({ library }) => library === "h5py");
    return Math.max(secondsOfCalls(program, calls), all - others);
  };

  const wide = lookups.filter(({ heap }) => heap && heap.bytes >= heap.cacheBytes);
  if (countOf(wide).trips > 2)
    return report("heap", wide, { seconds: inH5py(lookups), share: 0.98 }, () =>
      offer(() => raiseMetadataCache(program, wide[0])),
    );

  const lost = reads.filter(losesChunks);
  const openings = lookups.filter((each) => each.of === "file" && isRepeated(each));
  if (countOf(openings).trips >= LEAST_OPENINGS) {
    const seconds = inH5py([...lookups, ...lost, ...reads.filter(isSmall)]);
    return report("reopened", openings, { seconds, share: 0.9 }, () =>
      offer(() => openOnce(program, openings[0])),
    );
  }

  const objects = lookups.filter(({ of }) => of === "object");
  const [repeated, separate] = [
    objects.filter(isRepeated),
    objects.filter((each) => !isRepeated(each)),
  ];
  const [again, once] = [repeated, separate].map((each) => secondsOfCalls(program, each));
  if (countOf(separate).trips >= LEAST_OBJECTS && once > again) {
    const seconds = secondsOfCalls(program, [...objects, ...reads.filter(isSmall)]);
    return report("many", separate, { seconds, share: 0.9 }, () => ({
      candidates: [],
      obstacle: "Each lookup is for another object, so only a change to the file can help.",
    }));
  }
  if (countOf(repeated).trips < LEAST_REPEATS) return [];
  const seconds = secondsOfCalls(program, [...repeated, ...lost]);
  return report("repeated", repeated, { seconds, share: 0.98 }, () =>
    hoistLookups(program, repeated),
  );
}

export function detectHdf5Lookups(program: Program): Found[] {
  const reads = readsOf(program);
  return groupedBy(lookupsOf(program), workplaceOf).flatMap((lookups) => {
    const place = workplaceOf(lookups[0]);
    return causeIn(
      program,
      lookups,
      reads.filter((read) => isWithin(place, read)),
    );
  });
}
