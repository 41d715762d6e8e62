/** What the studies of linear algebra word alike. */
import { formatCount } from "../../report/format";

export function formatShape(...sides: number[]): string {
  return sides.map(formatCount).join(" × ");
}

export function formatError(error: number): string {
  return error === 0 ? "0" : error.toExponential(1);
}
