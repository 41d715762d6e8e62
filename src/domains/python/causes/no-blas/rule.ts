import { z } from "../../../../report/zod";
import { count, defineCause, formatShape } from "../cause";

const FIXES = {
  integers:
    "Multiply as float64 and convert back. That is exact while no sum can reach 2^53, which the code should check.",
  objects:
    "If the objects are ordinary numbers, convert the arrays to float64 first. Fractions and very large integers need a library for exact arithmetic.",
  half: "Multiply as float32 and convert back.",
  einsum: "Pass optimize=True, so that einsum takes the products in pairs and hands them to BLAS.",
};

export const noBlas = defineCause(
  "no-blas",
  {
    form: z.enum(["integers", "objects", "half", "einsum"]),
    dtype: z.string(),
    /** The shapes are those of the arrays that the factors are cut from. */
    isBound: z.boolean(),
    factors: z.array(z.object({ name: z.string().optional(), shape: z.array(count) })),
  },
  ({ form, dtype, isBound, factors }) => {
    const sizes = factors.map(
      ({ name, shape }) => `${name ? `\`${name}\` ` : ""}${formatShape(shape)}`,
    );
    const reason =
      form === "einsum"
        ? "Without optimize, einsum runs one plain loop over all its indices."
        : `BLAS has no routine for ${dtype}, so NumPy runs a plain loop on one core.`;
    return {
      title: `multiplies ${dtype} matrices without BLAS`,
      evidence: `It multiplies ${isBound ? "slices of up to " : ""}${sizes.join(" by ")}. ${reason}`,
      fix: FIXES[form],
    };
  },
);
