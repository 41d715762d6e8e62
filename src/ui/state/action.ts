/** Whatever the user asked for last is what the page shows. */
import { errorMessage, isInputError } from "../../report/input-error";
import { Coordinator } from "./coordinator";
import { session } from "./page";

export class Turn {
  private static current: Turn | null = null;
  private static checking: Turn | null = null;
  private worker: Coordinator | null = null;
  private ended = false;

  /** A new turn only looks at what it was given. What is under way goes on until it calls `begin`. */
  constructor() {
    Turn.checking?.end();
    Turn.checking = this;
    session.update({ phase: "running", error: null });
  }

  static endAll(): void {
    Turn.checking?.end();
    Turn.current?.end();
  }

  get isLive(): boolean {
    return !this.ended;
  }

  get coordinator(): Coordinator {
    return (this.worker ??= new Coordinator());
  }

  begin(): void {
    if (Turn.current !== this) Turn.current?.end();
    Turn.current = this;
    if (Turn.checking === this) Turn.checking = null;
  }

  end(): void {
    this.ended = true;
    this.worker?.close();
    if (Turn.current === this) Turn.current = null;
    if (Turn.checking === this) Turn.checking = null;
  }

  fail(error: unknown): void {
    if (this.ended) return;
    if (Turn.current === this) session.update({ draft: null, question: null });
    this.end();
    const message = isInputError(error)
      ? error.message
      : `Something went wrong. ${errorMessage(error)}`;
    // A wrong drop does not stop a run.
    session.update(
      Turn.current ? { error: message } : { phase: "error", error: message, progress: null },
    );
  }
}

export function inTurn(work: (turn: Turn) => Promise<void>): void {
  const turn = new Turn();
  work(turn).then(
    () => turn.end(),
    (error: unknown) => turn.fail(error),
  );
}
