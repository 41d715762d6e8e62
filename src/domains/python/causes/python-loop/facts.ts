/** What `python-loop` and `tiny-ops` both say of a nest of loops. */
import { z } from "../../../../report/zod";
import { formatShown, shown, trips } from "../cause";

export const nestFacts = {
  trips,
  /** The arrays whose elements it takes. */
  arrays: z.array(shown.extend({ name: z.string() })),
  /** The variables of the loops whose trips can be done at once, and of those inside that cannot. */
  independent: z.array(z.string()),
  dependent: z.array(z.string()),
};

export const formatNames = (names: readonly string[]): string =>
  [...new Set(names)].map((name) => `\`${name}\``).join(" and ");

export const formatArrays = (arrays: z.infer<typeof nestFacts.arrays>): string =>
  arrays.map((array) => `\`${array.name}\`, a ${formatShown(array)}`).join(", and of ");
