import type { Program } from "../../program/program";
import { dottedName, statementOf } from "../../syntax/query";
import { found, type Detector, type Found } from "../detector";
import { offer } from "../draft";
import { byHome, hotExpressions, hottest, statementsOf } from "../sites";
import { productAt, type Product } from "./products";
import { throughBlas } from "./rewrite";
import { noBlas } from "./rule";

/** BLAS gains little on less. A product of objects is slow at any size. */
const LEAST = { multiplications: 3e4, reuse: 8 };

const isWorthIt = ({ form, multiplications, reuse }: Product): boolean =>
  form === "objects"
    ? multiplications >= 1000
    : multiplications >= LEAST.multiplications &&
      reuse >= (form === "einsum" ? 4 : 1) * LEAST.reuse;

function describe(program: Program, products: Product[]): Found {
  const region = statementsOf(products.map(({ node }) => node));
  const at = hottest(program, region);
  const [
    {
      node: { line },
      form,
      dtype,
      factors,
      arrays,
      isBound,
      reuse,
    },
  ] = products
    .filter(({ node }) => statementOf(node) === at)
    .toSorted((a, b) => b.multiplications - a.multiplications);
  const seconds = program.secondsIn(region, "self");
  return found(noBlas, {
    at,
    line,
    region,
    seconds,
    saving: seconds * Math.max(0.5, 0.95 - 2 / reuse),
    supersedes: ["python-loop", "memory-order", "single-threaded"],
    facts: {
      form,
      dtype,
      isBound,
      factors: arrays.map(({ shape }, each) => ({
        name: dottedName(factors[each]) ?? undefined,
        shape,
      })),
    },
    rewrites: () => offer(() => throughBlas(products)),
  });
}

export const detectNoBlas: Detector = (program) => {
  const products = hotExpressions(program).flatMap((node) => productAt(program, node) ?? []);
  return byHome(products.filter(isWorthIt), ({ node }) => node).map((it) => describe(program, it));
};
