import { sum } from "../../analysis/statistics";
import type { Answer } from "../../domains/power/answer";
import { addScores, ARMS, noValues, type Batch } from "../../domains/power/quantities";
import { summarise } from "../../domains/power/summarise";
import { throttle } from "../../engine/progress";
import type { StudyRun } from "../runner";
import type { Parts } from "./study";

const REDRAW_MS = 400;
/** A summary sorts everything, so a long run makes one only after growing by this factor. */
const GROWTH = 1.03;

/** Gathers replicates as they come, and keeps the run's answer fresh enough to watch. */
export class Tally {
  readonly values = noValues();
  count = 0;
  private summarised = 0;
  private readonly isDue = throttle(REDRAW_MS);

  constructor(
    private readonly run: StudyRun<Parts>,
    private readonly falsePositiveRate: number,
  ) {}

  add(batch: Batch): void {
    addScores(this.values, batch);
    this.count = sum(ARMS.map((arm) => this.values[arm].D.length));
    if (this.count > GROWTH * this.summarised && this.isDue()) this.summarise();
  }

  /** The answer on all the replicates so far. */
  summarise(): Answer {
    this.summarised = this.count;
    const answer = this.run.pool.locally("Quantiles and histograms", () =>
      summarise(this.values, this.falsePositiveRate),
    );
    this.run.emit({ type: "answer", answer });
    return answer;
  }
}
