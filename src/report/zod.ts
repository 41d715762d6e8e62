import * as z from "zod";

// Zod compiles schemas with `new Function` by default, which the page's security policy forbids.
z.config({ jitless: true });

export { z };

export function firstIssue(error: z.ZodError): string {
  const { path, message } = error.issues[0];
  return path.length > 0 ? `${path.join(".")}: ${message}` : message;
}
