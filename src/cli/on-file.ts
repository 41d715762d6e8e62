import { errorMessage, fileError, isInputError } from "../report/input-error";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder.",
  ENOTDIR: "there is no such file or folder.",
  EACCES: "permission denied.",
  ENOSPC: "the disk is full.",
};

/** Turns what the system says of a file into a message that names it. */
export function onFile<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (isInputError(error)) throw error;
    const { code = "" } = error as NodeJS.ErrnoException;
    throw fileError(path, null, CAUSES[code] ?? errorMessage(error));
  }
}
