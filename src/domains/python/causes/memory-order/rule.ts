import { formatBytes, formatCount } from "../../../../report/format";
import { z } from "../../../../report/zod";
import { count, defineCause, formatShown, shown } from "../cause";

export const memoryOrder = defineCause(
  "memory-order",
  {
    array: shown.extend({ name: z.string() }),
    /** Between the elements that are used one after the other. */
    strideBytes: count,
    isFortran: z.boolean(),
    /** The variable that indexes the axis whose elements lie side by side. */
    outer: z.string(),
    /** Of a compiled loop: the variable of the innermost. Without it, slices are taken. */
    inner: z.string().optional(),
    /** How many elements a slice has. */
    length: count.optional(),
  },
  ({ array, strideBytes, isFortran, outer, inner, length = 0 }) => {
    const name = `\`${array.name}\``;
    const layout = isFortran
      ? "in C order (np.ascontiguousarray)"
      : 'in Fortran order (order="F", or np.asfortranarray)';
    const walk = inner
      ? `Each step of \`${inner}\` jumps`
      : `The ${formatCount(length)} elements of each slice lie apart by`;
    return {
      title: `goes through ${name} against the order in which it is stored`,
      evidence: `${name} is a ${formatShown(array)}, whose neighbours in memory differ in \`${outer}\`. ${walk} ${formatBytes(strideBytes)}, so most of what is fetched from memory goes unused.`,
      fix: inner
        ? `Make the loop over \`${outer}\` the inner one, or store ${name} ${layout}.`
        : `Store ${name} ${layout}, or work along the axis for every \`${outer}\` at once.`,
    };
  },
);
