import { isIntegral } from "../../program/dtypes";
import type { Program } from "../../program/program";
import { bytesOf, shapeOf } from "../../program/shapes";
import { blockOf, contains, descendants, isExpression, statementOf } from "../../syntax/query";
import { valueOf } from "../../syntax/scopes";
import type { Expression, Statement } from "../../syntax/tree";
import { found, type Detector, type Found } from "../detector";
import { offer } from "../draft";
import { expressionsOf } from "../sites";
import { inBlocks } from "./blocks";
import { broadcastInto, elementsOf, holderOf, isBlocked, type Broadcast } from "./broadcasts";
import { contract, contractionOf } from "./contraction";
import { detourAt, shorten, type Detour } from "./products";
import { temporaries } from "./rule";

/** In elements. Below these an intermediate is ordinary vectorised code. */
const LEAST = { contracted: 1.5e6, inBlocks: 5e6, alreadyInBlocks: 2e7 };
/** Far above what any machine takes, so more time than this is another cause's. */
const SECONDS = { element: 2e-7, multiplication: 5e-9 };
const SUPERSEDES = ["python-loop", "memory-order", "single-threaded"];

/** Puts together those that share a statement. */
function grouped<Item>(items: Item[], statementsOf: (item: Item) => Statement[]): Item[][] {
  let groups: Item[][] = [];
  for (const item of items) {
    const touches = (group: Item[]): boolean =>
      group.flatMap(statementsOf).some((each) => statementsOf(item).includes(each));
    groups = [...groups.filter((it) => !touches(it)), [...groups.filter(touches).flat(), item]];
  }
  return groups;
}

function secondsFor(program: Program, statements: Statement[], mostEach: number): number {
  const inSolvers = program.secondsInLibrary(
    statements,
    ({ file, name }) => /linalg|fft/.test(file) && !name.endsWith("norm"),
  );
  const { trips, estimated } = program.tripsOf(statements.at(-1)!);
  const seconds = program.secondsIn(statements, "self") - inSolvers;
  return estimated ? seconds : Math.min(seconds, trips * mostEach);
}

function sizes(program: Program, large: Expression, result: Expression): Sizes {
  const array = shapeOf(program, large)!;
  return {
    name: holderOf(large),
    shape: array.shape,
    bytes: bytesOf(array),
    result: shapeOf(program, result)?.shape ?? [],
  };
}

interface Sizes {
  name?: string;
  shape: number[];
  bytes: number;
  result: number[];
}

function ofBroadcasts(program: Program, group: Broadcast[]): Found[] {
  const elements = ({ origin }: Broadcast): number => elementsOf(program, origin);
  const [first] = group.toSorted((a, b) => elements(b) - elements(a) || a.sink.to - b.sink.to);
  const contractions = group.flatMap((each) => contractionOf(program, each) ?? []);
  const whole = contractions.every(({ isPartial }) => !isPartial) ? contractions[0] : undefined;
  const least = isBlocked(first) ? "alreadyInBlocks" : whole ? "contracted" : "inBlocks";
  if (!(elements(first) >= LEAST[least])) return [];
  const region = [...new Set(group.flatMap(({ statements }) => statements))];
  const seconds = secondsFor(program, region, elements(first) * SECONDS.element * region.length);
  const lastFirst = group.toSorted((a, b) => b.sink.to - a.sink.to).slice(0, 2);
  return [
    found(temporaries, {
      at: first.statements.find((each) => contains(each, first.origin)) ?? first.statements[0],
      region,
      seconds,
      saving: (whole ? 0.85 : 0.6) * seconds,
      supersedes: SUPERSEDES,
      facts: { form: whole?.form ?? "broadcast", ...sizes(program, first.origin, first.sink) },
      rewrites: () => {
        const blocks = [...new Set([...lastFirst, first])].map(
          (each) => () => inBlocks(program, each),
        );
        const at = whole ? 0 : 1;
        return offer(...blocks.slice(0, at), () => contract(contractions), ...blocks.slice(at));
      },
    }),
  ];
}

const statementsOfDetour = ({ absorbed, root }: Detour): Statement[] =>
  [...absorbed.map((name) => valueOf(name)!), root].map(statementOf);

function ofDetours(program: Program, group: Detour[]): Found {
  const [worst] = group.toSorted((a, b) => b.written - a.written);
  const region = [...new Set(group.flatMap(statementsOfDetour))];
  const most = group.length * worst.written * SECONDS.multiplication;
  const seconds = secondsFor(program, region, 1e-4 + most);
  const [at] = region.toSorted((a, b) => program.secondsIn(b) - program.secondsIn(a));
  const excess = worst.written / worst.needed;
  return found(temporaries, {
    at,
    region,
    seconds,
    saving: seconds * (1 - 1 / excess),
    // What remains of a product of integers is still slow.
    supersedes: isIntegral(shapeOf(program, worst.needless)?.dtype ?? "")
      ? SUPERSEDES
      : [...SUPERSEDES, "no-blas"],
    facts: { form: worst.form, excess, ...sizes(program, worst.needless, worst.root) },
    rewrites: () => offer(() => shorten(group)),
  });
}

export const detectTemporaries: Detector = (program) => {
  // A cheap statement may be the one that reduces what a hot one made.
  const near = new Set(program.hot.flatMap(({ statement }) => blockOf(statement)));
  const nodes = [...near].flatMap(expressionsOf).filter(isExpression);
  const all = nodes.flatMap((node) => detourAt(program, node) ?? []);
  const covers = (outer: Detour, { root }: Detour): boolean =>
    descendants([outer.root, ...outer.absorbed.map((name) => valueOf(name)!)]).includes(root);
  const detours = all.filter((each) => !all.some((other) => other !== each && covers(other, each)));
  const broadcasts = nodes.flatMap((node) => broadcastInto(program, node) ?? []);
  return [
    ...grouped(detours, statementsOfDetour).map((group) => ofDetours(program, group)),
    ...grouped(broadcasts, (each) => each.statements).flatMap((it) => ofBroadcasts(program, it)),
  ];
};
