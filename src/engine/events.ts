/** A run is a stream of events. Whoever follows it, in the page or a terminal, uses `reduceRun`. */
import { emptyTrace } from "../analysis/timeline";
import type { FullTrace, Machine, Report, Results, StudyParts, Trace } from "../report/schema";
import type { Progress } from "./progress";

/** All the types that are a study's own: those of its Report, and those that only a run has. */
export interface RunParts extends StudyParts {
  /** What its workers can do. */
  tasks?: object;
  /** What its panel needs in order to put a question to the user. */
  question?: unknown;
  /** What its panel can use beyond the Report, for as long as the file is open. */
  detail?: object;
}

/** A choice that only the user can make. The command prints the message as its error. */
export interface Question<Detail = unknown> {
  message: string;
  detail: Detail;
  /** The name of a file that has nothing to do with the others, if that is why it is asked. */
  stray?: string;
}

export interface FinishedRun<Parts extends RunParts = RunParts> {
  report: Report<Parts>;
  fullTrace?: FullTrace;
  detail?: Parts["detail"];
}

export type RunStart<Parts extends RunParts = RunParts> = Pick<
  Results<Parts>,
  "study" | "label" | "created" | "sample" | "params" | "machine"
>;

export type RunEvent<Parts extends RunParts = RunParts> =
  | { type: "start"; start: RunStart<Parts> }
  | { type: "progress"; progress: Progress }
  /** A verdict that is certain long before the run ends. */
  | { type: "notice"; notice: string }
  | { type: "question"; question: Question<Parts["question"]> }
  | { type: "input"; input: Parts["input"] }
  /** The answer so far. */
  | { type: "answer"; answer: Parts["answer"] }
  /** What was found out about the machine, such as its GPU. */
  | { type: "machine"; machine: Partial<Machine> }
  /** Each is new, or replaces the variant with its id. */
  | { type: "variants"; variants: Results["variants"] }
  /** Ids of variants whose timing could not be finished. */
  | { type: "withdrawn"; ids: string[] }
  | { type: "scaling"; scaling: Results["scaling"] }
  | { type: "sizes"; sizes: Results["sizes"] }
  | { type: "caveat"; caveat: string }
  /** All the spans so far, folded to a bounded number. */
  | { type: "spans"; trace: Trace }
  | { type: "findings"; findings: Results["findings"] }
  | { type: "done"; finished: FinishedRun<Parts> };

export interface RunState<Parts extends RunParts = RunParts> {
  /** The same object until a result changes, so that progress alone redraws nothing. */
  results: Results<Parts>;
  progress?: Progress;
  notice?: string;
  question?: Question<Parts["question"]>;
  finished?: FinishedRun<Parts>;
}

/** The state is null before the first event, which is always `start`. */
export function reduceRun<Parts extends RunParts>(
  state: RunState<Parts> | null,
  event: RunEvent<Parts>,
): RunState<Parts> {
  if (event.type === "start") {
    const nothing = { variants: [], scaling: [], caveats: [], findings: [], ...emptyTrace() };
    return { results: { ...event.start, ...nothing } };
  }
  if (!state) throw new Error(`A run cannot begin with the event "${event.type}".`);

  const { results } = state;
  const withResults = (changes: Partial<Results<Parts>>): RunState<Parts> => ({
    ...state,
    results: { ...results, ...changes },
  });
  switch (event.type) {
    case "progress":
      return { ...state, progress: event.progress };
    case "notice":
      return { ...state, notice: event.notice };
    case "question":
      return { ...state, question: event.question };
    case "input":
      return withResults({ input: event.input });
    case "answer":
      return withResults({ answer: event.answer });
    case "machine":
      return withResults({ machine: { ...results.machine, ...event.machine } });
    case "variants": {
      const byId = new Map([...results.variants, ...event.variants].map((each) => [each.id, each]));
      return withResults({ variants: [...byId.values()] });
    }
    case "withdrawn":
      return withResults({
        variants: results.variants.filter(({ id }) => !event.ids.includes(id)),
      });
    case "scaling":
      return withResults({ scaling: event.scaling });
    case "sizes":
      return withResults({ sizes: event.sizes });
    case "caveat":
      return withResults({ caveats: [...results.caveats, event.caveat] });
    case "spans":
      return withResults(event.trace);
    case "findings":
      return withResults({ findings: event.findings });
    case "done":
      return { results, finished: event.finished };
  }
}
