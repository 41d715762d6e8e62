/** Cause after cause: try its rewrites, keep the best, and look at what is slow then. */
import type { Attempt } from "../attempts";
import { diffOf } from "../diff";
import type { Recording } from "../recording";
import type { Evaluator, Result } from "./evaluator";
import type { Version } from "./files";
import type { Lead } from "./leads";

const MOST_ATTEMPTS = 16;

export class Search {
  readonly attempts: Attempt[] = [];
  readonly kept: Result[] = [];
  /** The original with all that has been kept, and its recording. */
  patched: Version;
  recording?: Recording;
  private readonly tried = new Set<string>();

  constructor(
    original: Version,
    private readonly evaluator: Evaluator,
    private readonly onAttempt: (attempt: Attempt) => void,
  ) {
    this.patched = original;
  }

  /** By its changed lines alone, which stay the same as other fixes move it. */
  private keyOf(files: Version): string {
    return diffOf(this.patched, files).replace(/^[ @].*\n/gm, "");
  }

  untried(leads: readonly Lead[]): Lead[] {
    return leads
      .map((lead) => ({
        ...lead,
        candidates: lead.candidates.filter(({ files }) => !this.tried.has(this.keyOf(files))),
      }))
      .filter(({ candidates }) => candidates.length > 0);
  }

  /** Whether one was kept. */
  async follow({ candidates, ...cause }: Lead): Promise<boolean> {
    const baseline = this.patched;
    for (const { files } of candidates) this.tried.add(this.keyOf(files));
    const edits = candidates.map(({ files }) => ({ ...baseline, ...files }));
    const results = await this.evaluator.judge(baseline, edits);
    for (const [at, result] of results.entries()) {
      const { timing: _timing, baselinePeakBytes: _bytes, ...found } = result;
      const { title, files } = candidates[at];
      const attempt = { ...cause, title, diff: diffOf(baseline, files), ...found };
      this.attempts.push(attempt);
      this.onAttempt(attempt);
      if (!result.kept) continue;
      this.kept.push(result);
      [this.patched, this.recording] = [edits[at], undefined];
    }
    return this.patched !== baseline;
  }

  /** `next` records the patched program, and gives its leads. */
  async run(leads: readonly Lead[], next: () => Promise<Lead[]>): Promise<void> {
    for (let open = this.untried(leads); open.length > 0 && this.attempts.length < MOST_ATTEMPTS;) {
      const wasKept = await this.follow(open[0]);
      open = this.untried(wasKept ? await next() : open);
    }
  }
}
