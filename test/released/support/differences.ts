const TOLERANCE = 1e-9;
/** What is left of a sum that should be 0 depends on the order of its terms. */
const NOISE = 1e-14;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Where `actual` has lost or changed something of `pinned`. Objects may gain fields; lists may not grow. */
export function differences(
  pinned: unknown,
  actual: unknown,
  tolerance = TOLERANCE,
  path = "",
): string[] {
  const below = (key: string | number, part: unknown, other: unknown) =>
    differences(part, other, tolerance, `${path}.${key}`);
  if (isObject(pinned) && isObject(actual))
    return Object.entries(pinned).flatMap(([key, part]) => below(key, part, actual[key]));
  if (Array.isArray(pinned) && Array.isArray(actual) && pinned.length === actual.length)
    return pinned.flatMap((part, index) => below(index, part, actual[index]));
  const isSame =
    typeof pinned === "number" && typeof actual === "number"
      ? Math.abs(actual - pinned) <= (pinned === 0 ? NOISE : tolerance * Math.abs(pinned))
      : pinned === actual;
  const brief = (value: unknown) => JSON.stringify(value)?.slice(0, 200) ?? "missing";
  return isSame ? [] : [`${path} was ${brief(pinned)}, and is ${brief(actual)}`];
}
