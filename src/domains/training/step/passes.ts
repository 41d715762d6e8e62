/**
 * A forward and a backward pass that can be timed apart. `vjp` of a compiled function would do, but
 * jax-js 0.1.25 derives the backward pass anew at every call, and never frees the old ones. So the
 * gradient is traced once, and its program is cut in two where the score is known.
 */
import { Jaxpr, makeJaxpr, numpy as np, tree, valueAndGrad, vjp } from "@jax-js/jax";
import type { Tensors } from "../model/model";

/** Uses up its arguments. */
type Scoring = (weights: Tensors, batch: Tensors) => [loss: np.Array, accuracy: np.Array];

/** The forward pass. Call `backward` once. */
export type Passes = (
  weights: Tensors,
  batch: Tensors,
) => { loss: np.Array; accuracy: np.Array; backward(): Tensors };

export function passesAsWritten(score: Scoring): Passes {
  return (weights, batch) => {
    const [loss, pullBack, accuracy] = vjp((each: Tensors) => score(each, batch), [weights], {
      hasAux: true,
    });
    function backward(): Tensors {
      const [gradients] = pullBack(np.ones([]));
      pullBack.dispose();
      return gradients;
    }
    return { loss, accuracy, backward };
  };
}

type Equation = Jaxpr["eqns"][number];
type Value = Jaxpr["outs"][number];

/** These only re-index an array, so repeating one is free, while saving its result is a copy. */
const VIEWS = ["transpose", "broadcast", "reshape", "shrink"];

/** The equations that lead to `results`, looking no further back than those that `isGiven`. */
function leadingTo(
  { eqns }: Jaxpr,
  results: readonly Value[],
  isGiven: (equation: Equation) => boolean,
): { equations: Equation[]; given: Jaxpr["inBinders"] } {
  const needed = new Set(results);
  const equations: Equation[] = [];
  const given: Jaxpr["inBinders"] = [];
  for (const equation of eqns.toReversed()) {
    const wanted = equation.outBinders.filter((value) => needed.has(value));
    if (isGiven(equation)) given.push(...wanted);
    else if (wanted.length > 0) {
      equations.push(equation);
      for (const input of equation.inputs) needed.add(input);
    }
  }
  return { equations: equations.reverse(), given };
}

/** The first two results of `whole` are the score. The forward part also returns what it saves. */
function cutInTwo(whole: Jaxpr): { forward: Jaxpr; backward: Jaxpr } {
  const [score, gradients] = [whole.outs.slice(0, 2), whole.outs.slice(2)];
  const early = leadingTo(whole, score, () => false).equations;
  const known = new Set(early.filter(({ primitive }) => !VIEWS.includes(primitive)));
  const late = leadingTo(whole, gradients, (equation) => known.has(equation));
  return {
    forward: new Jaxpr(whole.inBinders, early, [...score, ...late.given]),
    backward: new Jaxpr([...whole.inBinders, ...late.given], late.equations, gradients),
  };
}

/** What `jit` does with a program, for which jax-js exports no function. */
function runCompiled(jaxpr: Jaxpr, inputs: np.Array[]): np.Array[] {
  const { _trace: evaluator } = inputs[0];
  const params = { name: "pass", jaxpr, numConsts: 0 };
  return evaluator.processPrimitive("jit" as never, inputs, params as never) as np.Array[];
}

/** For batches of the same shapes as `example`, which is only looked at. */
export function compilePasses(score: Scoring, ...example: Parameters<Scoring>): Passes {
  const names = Object.keys(example[0]);
  const { jaxpr: traced } = makeJaxpr((weights: Tensors, batch: Tensors) => {
    const [scored, gradients] = valueAndGrad((each: Tensors) => score(each, batch), {
      hasAux: true,
    })(weights);
    return [...scored, ...names.map((name) => gradients[name])];
  })(...example);
  const { forward, backward } = cutInTwo(traced.jaxpr.flatten().simplify());

  return (weights, batch) => {
    const constants = traced.consts.map((constant) => constant.ref as np.Array);
    const inputs = [...constants, ...(tree.leaves([weights, batch]) as np.Array[])];
    const [loss, accuracy, ...saved] = runCompiled(forward, tree.ref(inputs));
    return {
      loss,
      accuracy,
      backward() {
        const gradients = runCompiled(backward, [...inputs, ...saved]);
        return Object.fromEntries(names.map((name, index) => [name, gradients[index]]));
      },
    };
  };
}
