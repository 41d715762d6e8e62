/** Compiled loops give no line events, so they are judged by their source and their arguments' strides. */
import { sum } from "../../../../analysis/statistics";
import type { Program } from "../../program/program";
import type { Value } from "../../recording";
import { argumentsFor, functionsOf } from "../../syntax/aliases";
import { calledName } from "../../syntax/imports";
import { argumentOf, descendants, is, moduleOf } from "../../syntax/query";
import { valueOf } from "../../syntax/scopes";
import type { Call, Expression, FunctionDef, NodeOf } from "../../syntax/tree";
import { found, type Found } from "../detector";
import { indexingOf } from "../python-loop/numeric";
import { headOf } from "../python-loop/scalar-work";
import { rewriteCompiled } from "./rewrite";
import { memoryOrder } from "./rule";
import {
  CACHE_LINE_BYTES,
  countedLoops,
  layoutOf,
  stepOf,
  type Counted,
  type Layout,
} from "./strides";

/** Loops that were put in order ran three to ten times as fast. */
const SAVED_SHARE = 0.7;
/** Beside these, fetching an element costs little. */
const COSTLY = /\.(?:exp|log\w*|a?(?:rc)?(?:sin|cos|tan)\w*|pow\w*|erf|l?gamma|random\..*)$/;

interface Walk {
  node: NodeOf<"Subscript">;
  name: string;
  indices: Expression[];
  layout: Layout;
}

interface Fault {
  walk: Walk;
  inner: Counted;
  outer: Counted;
  /** All the arrays that the inner loop jumps through. */
  names: Set<string>;
}

/** Of an argument, or of an array that the function makes to match one. */
function arrayNamed(node: Expression, given: Record<string, Value>): Value | undefined {
  if (!is(node, "Name")) return undefined;
  const made = valueOf(node);
  if (!is(made, "Call")) return Object.hasOwn(given, node.id) ? given[node.id] : undefined;
  const [first] = made.args;
  const name = calledName(made) ?? "";
  if (name.endsWith("_like") && first) return arrayNamed(first, given);
  const isMade =
    /^numpy\.(?:zeros|ones|empty|full)$/.test(name) ||
    (is(made.func, "Attribute") && made.func.attr === "copy");
  const rank = is(first, "Tuple") ? first.elts.length : undefined;
  const model = Object.values(given).find(
    (each) => layoutOf(each) && (rank ?? each.shape!.length) === each.shape!.length,
  );
  if (!isMade || !model || argumentOf(made, null, "order")) return undefined;
  const shape = model.shape!;
  return {
    ...model,
    strides: shape.map((_, at) => shape.slice(at + 1).reduce((a, b) => a * b, 1)),
  };
}

/** The innermost loop that jumps through memory, where an outer one would not. */
function misordered(definition: FunctionDef, given: Record<string, Value>): Fault | undefined {
  const walks = descendants(definition.body, "Subscript").flatMap((node) => {
    const { base, indices } = indexingOf(node);
    const layout = layoutOf(arrayNamed(base, given));
    return layout?.shape.length === indices.length && is(base, "Name")
      ? [{ node, name: base.id, indices, layout }]
      : [];
  });
  const depthOf = ({ node }: Walk): number => countedLoops(node).length;
  for (const walk of walks.toSorted((a, b) => depthOf(b) - depthOf(a))) {
    const loops = countedLoops(walk.node);
    const [inner] = loops;
    if (!inner || depthOf(walk) < Math.max(...walks.map(depthOf))) continue;
    if (descendants(inner.loop, "Call").some((call) => COSTLY.test(calledName(call) ?? "")))
      continue;
    const together = walks.filter(({ node }) => countedLoops(node)[0]?.loop === inner.loop);
    const jumps = ({ counter }: Counted, { indices, layout }: Walk): boolean =>
      stepOf(indices, layout, counter) >= CACHE_LINE_BYTES;
    const jumping = (loop: Counted): Set<string> =>
      new Set(together.filter((each) => jumps(loop, each)).map(({ name }) => name));
    const outer = loops.find(
      ({ counter }) => stepOf(walk.indices, walk.layout, counter) === walk.layout.itemBytes,
    );
    // A stencil's few neighbours stay in the cache from one trip of the outer loop to the next.
    const isWindow = walk.indices.some(
      (index) =>
        descendants(index, "Name").filter(({ id }) => loops.some(({ counter }) => counter === id))
          .length > 1,
    );
    if (outer && !isWindow && jumps(inner, walk) && jumping(outer).size < jumping(inner).size)
      return { walk, inner, outer, names: jumping(inner) };
  }
  return undefined;
}

/** A compiled function that another calls has no record of its own, but is handed the same arrays. */
function reachedFrom(
  definition: FunctionDef,
  given: Record<string, Value>,
  program: Program,
): [FunctionDef, Record<string, Value>][] {
  const inner = descendants(definition.body, "Call").flatMap((call) =>
    functionsOf(call.func, program.knowledge).map(
      (callee): [FunctionDef, Record<string, Value>] => [
        callee,
        passed(call, callee, (node) => arrayNamed(node, given)),
      ],
    ),
  );
  return [[definition, given], ...inner];
}

function passed(
  call: Call,
  callee: FunctionDef,
  look: (node: Expression) => Value | undefined,
): Record<string, Value> {
  return Object.fromEntries(
    callee.args.flatMap((parameter) => {
      const [argument] = argumentsFor(call, callee, parameter);
      const value = argument && look(argument);
      return value ? [[parameter.name, value]] : [];
    }),
  );
}

export function compiledWalks(program: Program): Found[] {
  const records = program.processes.flatMap(({ compiled }) => compiled);
  const calls = program.hot.flatMap(({ statement }) =>
    descendants(headOf(statement), "Call").flatMap((call) => {
      const [definition] = functionsOf(call.func, program.knowledge);
      const record =
        definition &&
        records.find(
          ({ file, line }) => file === moduleOf(definition).file && line === definition.line,
        );
      return record || (definition && program.valueOf(call.func)?.compiled)
        ? [{ statement, call, definition, record }]
        : [];
    }),
  );
  return [...new Set(calls.map(({ definition }) => definition))].flatMap((definition) => {
    const own = calls.filter((each) => each.definition === definition);
    const [{ call, record }] = own;
    const given = {
      ...record?.arguments,
      ...passed(call, definition, (node) => program.valueOf(node)),
    };
    const [fault] = reachedFrom(definition, given, program).flatMap(
      (each) => misordered(...each) ?? [],
    );
    if (!fault) return [];
    const region = own.map(({ statement }) => statement);
    const seconds = sum(
      region.map(
        (each) => program.secondsIn(each, "self") - program.secondsInLibrary(each, () => true),
      ),
    );
    const { walk, inner, outer, names } = fault;
    const { value, strides } = walk.layout;
    const facts = {
      array: { ...value, name: walk.name },
      strideBytes: stepOf(walk.indices, walk.layout, inner.counter),
      isFortran: strides[0] < strides.at(-1)!,
      outer: outer.counter,
      inner: inner.counter,
    };
    const arrays = definition.args
      .filter(({ name }) => names.has(name))
      .flatMap((parameter) => argumentsFor(call, definition, parameter));
    const rewrites = (): ReturnType<typeof rewriteCompiled> =>
      rewriteCompiled(program, outer.loop, inner.loop, arrays, facts.isFortran);
    return found(memoryOrder, {
      at: inner.loop,
      region,
      seconds,
      saving: SAVED_SHARE * seconds,
      facts,
      rewrites,
      supersedes: ["jit-compile"],
    });
  });
}
