/** NumPy gives the same random numbers one at a time as all at once, so long as their order stays. */
import { codeOf } from "../../../syntax/edit";
import { calledName } from "../../../syntax/imports";
import { descendants, enclosingLoops, is, same } from "../../../syntax/query";
import { freshName } from "../../../syntax/scopes";
import type { Call, NodeOf } from "../../../syntax/tree";
import { numericOf, seenValue } from "../numeric";
import { refuse } from "../obstacle";
import { refuseVarying } from "./axes";
import { lengthOf, literal, type Scope } from "./vector";

/** With the most arguments that come before the size. */
const DRAWS = new Map(
  Object.entries({
    random: 0,
    rand: 0,
    randn: 0,
    standard_normal: 0,
    normal: 2,
    uniform: 2,
    exponential: 1,
  }),
);

function isDraw(call: Call, { job }: Scope): boolean {
  const { func, args, keywords } = call;
  if (!is(func, "Attribute") || args.length > (DRAWS.get(func.attr) ?? -1)) return false;
  const isNumpys =
    calledName(call)?.startsWith("numpy.random.") ??
    /^numpy\.(?:Generator|RandomState)$/.test(seenValue(job.program, func.value)?.type ?? "");
  const areNumbers = args.every((each) => numericOf(job.program, each)?.shape.length === 0);
  return isNumpys && areNumbers && keywords.length === 0;
}

/** The statement that draws for all the trips of a loop, if its own body draws. */
export function drawAhead(loop: NodeOf<"For">, scope: Scope): string[] {
  const { job, axes } = scope;
  const calls = descendants(job.at, "Call").filter((call) => isDraw(call, scope));
  const [first] = calls;
  if (!first || enclosingLoops(first)[0] !== loop) return [];
  const loops = enclosingLoops(loop).filter(({ from }) => from >= job.at.from);
  const isInOrder =
    loops.length + 1 === axes.length &&
    loop.body.every((each) => !descendants(each, "Continue").length);
  const isAlways = (call: Call): boolean =>
    loop.body.some(
      (each) =>
        !("body" in each) &&
        descendants(each, "Call").includes(call) &&
        descendants(each, "IfExp", "BoolOp", "GeneratorExp", "ListComp").length === 0,
    );
  if (
    !isInOrder ||
    scope.mask ||
    !calls.every((call) => same(call, first) && isAlways(call)) ||
    loop.parent !== (loops[0] ?? loop.parent)
  )
    refuse("draws random numbers in an order that whole arrays would change");
  refuseVarying(first, scope);

  const name = freshName(loop, "draws", job.newNames);
  job.newNames.push(name);
  for (const [at, call] of calls.entries()) {
    const code = calls.length > 1 ? `${name}[..., ${at}]` : name;
    job.draws.set(call, { ...literal(code, "float"), axes });
  }
  const lengths = [...axes.map(lengthOf), ...(calls.length > 1 ? [calls.length] : [])].join(", ");
  const isSpread = /randn?$/.test(codeOf(first.func));
  const size = isSpread
    ? lengths
    : `size=${axes.length + calls.length > 2 ? `(${lengths})` : lengths}`;
  return [
    `${name} = ${codeOf(first.func)}(${[...first.args.map((each) => codeOf(each)), size].join(", ")})`,
  ];
}
