import { sum } from "../../../../analysis/statistics";
import { keyOfPlace } from "../../program/evidence";
import type { Program } from "../../program/program";
import { calledName } from "../../syntax/imports";
import { descendants, is, moduleOf } from "../../syntax/query";
import type { Statement } from "../../syntax/tree";
import { found, type Found } from "../detector";
import { expressionsOf, statementsOf, timesRun } from "../sites";
import { isLoading, isOpening, isPartial, usesOfHandle, type Opened, type Site } from "./reading";
import { rewrite } from "./rewrite";
import { repeatedRead } from "./rule";

const LEAST_REREADS = 3;

function siteOf(program: Program, statement: Statement, opened: Opened[]): Site[] {
  const calls = descendants(expressionsOf(statement), "Call");
  const isHandle =
    is(statement, "With") ||
    calls.some(
      (call) =>
        call.parent === statement &&
        (isOpening(call) || (calledName(call) === "numpy.load" && opened[0].path.endsWith(".npz"))),
    );
  const users = isHandle ? statementsOf(usesOfHandle(statement)) : [];
  const region = [...(is(statement, "With") ? statement.items : [statement]), ...users];
  // The HDF5 rules know which parts of such a file were read.
  const isSliced =
    calls.some((call) => calledName(call) === "h5py.File") &&
    descendants(
      descendants(users, "Subscript").map(({ slice }) => slice),
      "Name",
    ).length > 0;
  if (isPartial(region) || isSliced) return [];
  const [reads, rereads] = [
    sum(opened.map((each) => each.reads)),
    sum(opened.map((each) => each.rereads)),
  ];
  // A library may open a file several times to read it once.
  const { runs, trips, estimated } = program.tripsOf(statement);
  const isOpenedTwice =
    !estimated &&
    runs > 0 &&
    trips < reads &&
    !calls.some((call) => isOpening(call) || isLoading(call));
  const share = isOpenedTwice ? 1 - opened.length / trips : rereads / reads;
  const seconds = program.secondsIn(region, isHandle ? "total" : "self");
  return share > 0 ? [{ statement, opened, region, seconds, saving: seconds * share }] : [];
}

function memberSites(program: Program, all: Opened[]): Site[] {
  const [archive, ...others] = new Map(
    all.filter(({ path }) => path.endsWith(".npz")).map((each) => [each.path, each]),
  ).values();
  if (!archive || others.length > 0) return [];
  return program.hot.flatMap(({ statement, line }) => {
    const member = descendants(expressionsOf(statement), "Subscript").find(
      ({ value, slice }) =>
        is(slice, "Constant") && program.valueOf(value)?.type.endsWith("NpzFile"),
    );
    const reads = member ? Math.round(timesRun(program, member).trips) : 0;
    if (reads <= LEAST_REREADS || reads < 2 * archive.reads) return [];
    const seconds = program.secondsInLibrary(statement, ({ name }) =>
      /^(?:NpzFile\.)?__getitem__$/.test(name),
    );
    const opened = [
      { ...archive, file: moduleOf(statement).file, line, reads, rereads: reads - 1 },
    ];
    return {
      statement,
      member,
      opened,
      region: [statement],
      seconds,
      saving: seconds * (1 - 1 / reads),
    };
  });
}

export function detectRepeatedRead(program: Program): Found[] {
  const all = program.recording.processes
    .flatMap(({ opened }) => opened)
    .filter(({ reads, bytes }) => reads > 0 && bytes > 0);
  const places = [...new Map(all.map((each) => [keyOfPlace(each), each])).values()];
  const sites = places
    .flatMap((place) => {
      const statement = program.statementAt(place);
      const opened = all.filter((each) => keyOfPlace(each) === keyOfPlace(place));
      return statement && !is(statement, "Import", "ImportFrom")
        ? siteOf(program, statement, opened)
        : [];
    })
    .concat(memberSites(program, all))
    .sort((a, b) => b.saving - a.saving);
  // Several lines that read one file are one cause.
  const leaderOf = ({ opened }: Site): Site | undefined =>
    sites.find((other) => other.opened.some(({ path }) => path === opened[0].path));
  return [...new Set(sites.map(leaderOf))].flatMap((leader) => {
    const own = sites.filter((site) => leaderOf(site) === leader);
    const opened = own.flatMap((site) => site.opened);
    if (sum(opened.map(({ rereads }) => rereads)) < LEAST_REREADS) return [];
    const { file } = own[0].opened[0];
    return found(repeatedRead, {
      at: own[0].statement,
      line: own[0].opened[0].line,
      region: own.flatMap((site) => (site.opened[0].file === file ? site.region : [])),
      seconds: sum(own.map(({ seconds }) => seconds)),
      saving: sum(own.map(({ saving }) => saving)),
      facts: {
        reads: sum(opened.map(({ reads }) => reads)),
        files: new Set(opened.map(({ path }) => path)).size,
        bytes: Math.max(...opened.map(({ bytes }) => bytes)),
      },
      supersedes: [
        "repeated-work",
        "python-loop",
        "slow-parse",
        "tiny-calls",
        "linear-search",
        "single-threaded",
      ],
      rewrites: () => rewrite(program, own),
    });
  });
}
