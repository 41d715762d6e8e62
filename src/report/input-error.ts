/** A fault in what the user gave us. Its message is shown as it is, with no stack trace. */
export class InputError extends Error {
  override name = "InputError";
}

/** Goes by name, since an error loses its class on the way out of a worker. */
export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && error.name === "InputError";
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The one shape of a message about a file: its name, the place, the cause. */
export function fileError(file: string, place: string | null, cause: string): InputError {
  return new InputError(`${file}${place === null ? "" : `, ${place}`}: ${cause}`);
}
