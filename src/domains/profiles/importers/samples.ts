/** A profile from sampled stacks, whose functions are merged over their lines. */
import { roundTime } from "../../../analysis/call-tree";
import { FrameTable, fromLanes, tooMany, type Profile } from "../profile";
import { LineTally } from "./lines";
import { NO_STACK, StackLane } from "../stack-lane";

/** Where a sample names only its innermost frame, a small file can stand for endless deep stacks. */
const MAX_FRAMES = 150_000_000;
const MAX_THREADS = 100_000;

/** When a sample was taken, in seconds on any clock. A thread's samples must come in order. */
export interface Moment {
  thread: string;
  time: number;
}

export class Samples {
  private readonly table: FrameTable;
  private readonly tally = new LineTally();
  private readonly lanes = new Map<string, { lane: StackLane; origin: number }>();
  private walked = 0;
  private from = Infinity;
  private to = -Infinity;

  constructor(private readonly file: string) {
    this.table = new FrameTable(file);
  }

  /** `source` is the line's file, where the function goes by another, such as its executable. */
  placeOf(name: string, file?: string, line?: number, source?: string): number {
    return this.tally.numberOf({ frame: this.table.numberOf(name, file), line, file: source });
  }

  /** `stack` holds places, the outermost first. */
  add(stack: readonly number[], weight: number, moment?: Moment): void {
    if ((this.walked += stack.length) > MAX_FRAMES)
      throw tooMany(this.file, null, MAX_FRAMES, "frames in its stacks");
    const places = stack.length > 0 ? stack : [this.placeOf(NO_STACK)];
    const { lane, origin } = this.laneOf(moment);
    if (moment) {
      this.from = Math.min(this.from, moment.time);
      this.to = Math.max(this.to, moment.time + weight);
      // A sample that is only a little late does not show that the thread had stopped.
      lane.idleUntil(moment.time - origin, weight);
    }
    lane.sample(
      places.map((place) => this.tally.places[place].frame),
      weight,
    );
    this.tally.add(places, weight);
  }

  private laneOf({ thread, time }: Moment = { thread: "", time: 0 }): {
    lane: StackLane;
    origin: number;
  } {
    let entry = this.lanes.get(thread);
    if (!entry) {
      if (this.lanes.size === MAX_THREADS) throw tooMany(this.file, null, MAX_THREADS, "threads");
      this.lanes.set(thread, (entry = { lane: new StackLane(this.file), origin: time }));
    }
    return entry;
  }

  /** Only samples with a moment make a timeline. */
  finish(unit: Profile["unit"]): Profile {
    const { table, from, to } = this;
    const isTimed = from <= to;
    const lanes = Array.from(this.lanes, ([name, { lane, origin }]) =>
      lane.finish(name, 1, isTimed ? origin - from : 0),
    );
    const profile = fromLanes(table, lanes, { unit, counted: false });
    const lines = this.tally.lines(table.frames);
    return isTimed
      ? { ...profile, details: { lines, wall: roundTime(to - from) } }
      : { ...profile, details: { lines }, lanes: [] };
  }
}
