/** An edit of the user's source that may cure a cause. Nothing is known of it until it has been run. */
import type { Place } from "./recording";

export interface Rewrite {
  /** What it does, as in "Collect the rows and stack them once". It quotes no source but names. */
  title: string;
  /** The whole new text of each file that it changes. */
  files: Record<string, string>;
  /** The function that holds the edit, if one does: where it begins, before the edit. */
  within?: Place & { name: string };
}

/** The likeliest first. With none, `obstacle` says what stood in the way, in one sentence. */
export interface Rewrites {
  candidates: Rewrite[];
  obstacle?: string;
}
