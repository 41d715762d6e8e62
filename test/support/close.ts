/**
 * Where `actual` differs from `expected`, as readable lines. Counts must match exactly, and other
 * numbers within `tolerance`, relative. Keys that `expected` lacks are not looked at.
 */
export function differences(
  actual: unknown,
  expected: unknown,
  tolerance = 1e-9,
  path = "",
): string[] {
  if (typeof expected === "number" && typeof actual === "number") {
    if (Math.abs(actual - expected) <= tolerance * Math.abs(expected) + 1e-12) return [];
  } else if (expected && actual && typeof expected === "object" && typeof actual === "object") {
    const lengths = Array.isArray(expected) ? [["length", expected.length]] : [];
    return [...lengths, ...Object.entries(expected)].flatMap(([key, value]) =>
      differences((actual as Record<string, unknown>)[key], value, tolerance, `${path}.${key}`),
    );
  } else if (actual === expected) return [];
  return [`${path}: ${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`];
}
