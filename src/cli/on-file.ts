import { errorMessage, fileError, isInputError } from "../report/input-error";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder.",
  ENOTDIR: "there is no such file or folder.",
  EACCES: "permission denied.",
  EDQUOT: "the disk quota is used up.",
  ENOSPC: "the disk is full.",
};

/** Turns what the system says of a file into a message that names it. */
export function errorOnFile(path: string, error: unknown): Error {
  if (isInputError(error)) return error;
  const { code = "" } = error as NodeJS.ErrnoException;
  return fileError(path, null, CAUSES[code] ?? errorMessage(error));
}

export function onFile<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw errorOnFile(path, error);
  }
}
