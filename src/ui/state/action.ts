/** Whatever the user asked for last is what the page shows. */
import { errorMessage, isInputError } from "../../report/input-error";
import { Coordinator } from "./coordinator";
import { usePage } from "./page";

/**
 * One thing that the user asked for: a drop, a link, a run. It first only looks at what it was
 * given, and the action under way goes on meanwhile. So a wrong drop does not stop a run.
 */
export class Action {
  private static active: Action | null = null;
  private static pending: Action | null = null;
  private worker: Coordinator | null = null;
  private readonly ending = new AbortController();
  readonly signal = this.ending.signal;

  constructor() {
    Action.pending?.end();
    Action.pending = this;
    usePage.setState({ phase: "running", error: null, refused: null });
  }

  static endAll(): void {
    Action.pending?.end();
    Action.active?.end();
  }

  get isLive(): boolean {
    return !this.signal.aborted;
  }

  get hasTakenOver(): boolean {
    return Action.active === this;
  }

  get coordinator(): Coordinator {
    return (this.worker ??= new Coordinator());
  }

  /** Ends the action under way, and takes its place. */
  takeOver(): void {
    if (Action.active !== this) Action.active?.end();
    Action.active = this;
    if (Action.pending === this) Action.pending = null;
  }

  end(): void {
    this.ending.abort();
    this.worker?.close();
    if (Action.active === this) Action.active = null;
    if (Action.pending === this) Action.pending = null;
  }

  fail(error: unknown): void {
    if (this.signal.aborted) return;
    if (Action.active === this && !usePage.getState().run?.question)
      usePage.setState({ run: null });
    this.end();
    const message = isInputError(error)
      ? error.message
      : `Something went wrong. ${errorMessage(error)}`;
    usePage.setState(Action.active ? { error: message } : { phase: "error", error: message });
  }
}

export function act(work: (action: Action) => Promise<void>): void {
  const action = new Action();
  work(action).then(
    () => action.end(),
    (error: unknown) => action.fail(error),
  );
}
