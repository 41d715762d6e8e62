import { InputError } from "../../../report/input-error";
import type { Groups } from "../populations/match";

export interface MissingPopulations {
  asks: "populations";
  samples: string[];
  /** The map's populations that have samples in the file. */
  populations: Groups;
}

interface MissingOption {
  asks: "setting";
  title: string;
  name: "orientation" | "dataset" | "spellings";
  options: [value: string, label: string][];
}

/** What only the user can supply, with what a page needs in order to ask for it. */
export type MissingInput = MissingPopulations | MissingOption | { asks: "files" };

export class MissingInputError extends InputError {
  constructor(
    message: string,
    readonly detail: MissingInput,
  ) {
    super(message);
  }
}
