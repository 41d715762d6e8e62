import { formatBytes, formatCount } from "../../../../report/format";
import { z } from "../../../../report/zod";
import { count, defineCause, formatShape } from "../cause";

const form = z.enum(["distances", "product", "broadcast", "diagonal", "trace", "scaling", "order"]);
type Form = z.infer<typeof form>;

const WORDS: Record<Form, [purpose: string, fix: string]> = {
  distances: [
    "only to reduce it to distances",
    "Call scipy.spatial.distance.cdist, which never stores the differences.",
  ],
  product: [
    "only to sum it",
    "Write the sum as a matrix product or an einsum, which adds up as it multiplies.",
  ],
  broadcast: [
    "only to reduce it",
    "Work through it in blocks small enough to stay in the processor's cache.",
  ],
  diagonal: [
    "only to take its diagonal",
    'Compute the diagonal alone: np.einsum("ij,ji->i", a, b).',
  ],
  trace: ["only to take its trace", 'Compute the trace alone: np.einsum("ij,ji->", a, b).'],
  scaling: [
    "that is diagonal, and multiplies by all its zeros",
    "Scale the rows or columns by the vector itself, as in w[:, None] * x.",
  ],
  order: [
    "that another order of the products would avoid",
    "Move the parentheses, so that the thin factors are multiplied first.",
  ],
};

export const temporaries = defineCause(
  "temporaries",
  {
    form,
    /** The variable that holds it, if one does. */
    name: z.string().optional(),
    shape: z.array(count),
    bytes: count,
    result: z.array(count),
    /** For products: the multiplications as written, over those that are needed. */
    excess: count.optional(),
  },
  ({ form: kind, name, shape, bytes, result, excess }) => {
    const [purpose, fix] = WORDS[kind];
    const outcome = result.length > 0 ? `is ${formatShape(result)}` : "is one number";
    const waste = excess
      ? ` That takes ${formatCount(Math.round(excess))} times the multiplications that are needed.`
      : "";
    return {
      title: `builds an array of ${formatBytes(bytes)} ${purpose}`,
      evidence: `${name ? `\`${name}\`` : "The intermediate"} is ${formatShape(shape)}, and the result ${outcome}.${waste}`,
      fix,
    };
  },
);
