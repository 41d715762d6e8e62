interface Sample {
  /** Where a study has several: what the command calls it, and what the page does. */
  name?: string;
  title?: string;
  /** The complaint that it answers, and what it is. */
  question: string;
  detail: string;
  /** One of the five cases, which the empty page puts first. */
  isCase?: boolean;
  /** In public/samples. None where the study makes its own data. */
  files: string[];
  settings?: Record<string, string>;
}

/** What the empty page knows of a study before loading it. Keep it to plain data. */
export interface Listing {
  title: string;
  /** A line in the list of what can be dropped. Absent for a study that reads no file. */
  reads?: { what: string; formats: string };
  /** How to get such a file: shell or code lines by the name of the tool. */
  recipes?: Record<string, string>;
  /** The first is what the command runs when it is given no file and no name. */
  samples: Sample[];
}
