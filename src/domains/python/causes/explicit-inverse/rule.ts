import { z } from "../../../../report/zod";
import { count, defineCause, formatShape, formatTrips, trips } from "../cause";

export const explicitInverse = defineCause(
  "explicit-inverse",
  {
    form: z.enum(["multiplied", "repeated"]),
    /** The library's function, as in "inv" or "spsolve". */
    callee: z.string(),
    name: z.string().optional(),
    shape: z.array(count).optional(),
    calls: trips,
  },
  ({ form, callee, name, shape, calls }) => {
    const matrix = name ? `\`${name}\`` : "The matrix";
    const size = shape ? formatShape(shape) : "large";
    if (form === "multiplied")
      return {
        title: "inverts a matrix only to multiply by the inverse",
        evidence: `${matrix} is ${size}. ${callee} solves for every column of the identity, at three times the work of one solve or more.`,
        fix: "Solve the system instead, which is also more accurate.",
      };
    return {
      title: `factors the same matrix again in each of ${formatTrips(calls)} calls`,
      evidence: `${matrix} is ${size}, and was unchanged from one call of ${callee} to the next.`,
      fix: "Factor it once, and use the factors for every right-hand side.",
    };
  },
);
