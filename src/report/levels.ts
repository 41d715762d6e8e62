import { z } from "./zod";

/**
 * A part of a Report as saved, as put in a link, and as put in a short link. Parsing drops what a
 * schema does not name, so these are the allow-lists.
 */
export type Levels<Part> = Record<"whole" | "shared" | "brief", z.ZodType<Part>>;

/** The levels of a part whose `shared` fields go into any link, and whose `savedOnly` into none. */
export function levels<Shared extends z.ZodRawShape, Saved extends z.ZodRawShape>(
  shared: Shared,
  savedOnly: Saved,
): Record<"shared" | "brief", z.ZodObject<Shared>> & { whole: z.ZodObject<Shared & Saved> } {
  const linked = z.object(shared);
  return { whole: z.object({ ...shared, ...savedOnly }), shared: linked, brief: linked };
}

/** The types of a study's parameters, input and answer, from their schemas. */
export interface Parsed<
  Schemas extends { params: z.ZodType } & Record<"input" | "answer", Levels<unknown>>,
> {
  params: z.infer<Schemas["params"]>;
  input: z.infer<Schemas["input"]["whole"]>;
  answer: z.infer<Schemas["answer"]["whole"]>;
}
