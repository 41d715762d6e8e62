/** What the page needs in order to let the user assign populations. */
export interface PopulationChoice {
  asks: "populations";
  samples: string[];
  /** The map's populations that have samples in the file. */
  populations: [name: string, members: number[]][];
}

interface SettingChoice {
  asks: "setting";
  title: string;
  name: "orientation" | "dataset";
  options: [value: string, label: string][];
}

/** Something that only the user can supply. The command prints the message as its error. */
export interface Unanswered {
  message: string;
  detail: PopulationChoice | SettingChoice | { asks: "files" };
}
