/** What a Report says of the data behind it. Studies record that in a few ways, and links leave names out. */
import type { Results } from "../report/schema";

type Origin = Pick<Results, "input" | "sample">;

function fieldsIn(input: unknown): Record<string, unknown> {
  return typeof input === "object" && input !== null ? { ...input } : {};
}

export function fileNamesOf({ input }: Origin): string[] {
  const { file, files, populations } = fieldsIn(input);
  return [file, ...Object.values(fieldsIn(files)), populations].filter(
    (name) => typeof name === "string",
  );
}

/** Also true of a Report from before samples were marked, if its study made its own data. */
export function isOfSample({ input, sample }: Origin): boolean {
  const { simulated, random, form } = fieldsIn(input);
  return Boolean(sample || simulated || random || form === "random");
}
