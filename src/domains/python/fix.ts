/** `whyslow fix`: records a program, then tries edits of it in a mirror of its folder. Node only. */
import { delimiter } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { asker } from "./fix/ask";
import { conclude, together, type Conclusion } from "./fix/conclusion";
import { Evaluator, LONGEST_WHOLE_SECONDS, type Result } from "./fix/evaluator";
import { readEdit, type Edit } from "./fix/edit";
import type { Version } from "./fix/files";
import { recordFirst, type FirstRun } from "./fix/first-run";
import { forecastOf } from "./fix/forecast";
import { hazardsOf, refusal } from "./fix/hazards";
import { shareInput } from "./fix/input";
import { leadOfEdit, leadsOf, type Lead } from "./fix/leads";
import { Scratch } from "./fix/scratch";
import { Search } from "./fix/search";
import { Trials, type Program } from "./fix/trial";
import { Workspace } from "./fix/workspace";
import { writePatched } from "./fix/write";
import type { Recording } from "./recording";

export interface FixRequest {
  argv: readonly string[];
  /** All that the command may name as a file. */
  words: readonly string[];
  cwd: string;
  first: FirstRun;
  /** The path of the user's own edit. */
  edit?: string;
  write?: boolean;
  allowRerun?: boolean;
  interrupt: AbortSignal;
  tell(message: string): void;
  onRun(what: string): void;
}

export interface Fixed extends Conclusion {
  recording: Recording;
  /** Of the program with the kept fixes, or with the user's edit if that agrees. */
  edited?: Recording;
  /** Why it did less than it was asked to. What it has found stands. */
  stopped?: unknown;
}

type Outcome = Omit<Fixed, "recording">;

const NOTHING_TRIED: Outcome = { answer: { fixes: [], patch: "" }, variants: [] };

class Fixing {
  private readonly workspace: Workspace;
  private readonly program: Program;

  constructor(
    private readonly request: FixRequest,
    private readonly scratch: Scratch,
    private readonly edit?: Edit,
  ) {
    const { argv, cwd, words, first } = request;
    this.workspace = new Workspace(scratch, cwd, words, first.seconds !== undefined);
    const PYTHONPATH = [first.recorder, process.env.PYTHONPATH].filter(Boolean).join(delimiter);
    this.program = { argv, cwd, env: { ...process.env, PYTHONPATH } };
  }

  private trialsFor(sources: readonly string[]): Trials {
    const { allowRerun = false, interrupt } = this.request;
    const mirror = this.workspace.mirror(sources, allowRerun);
    return new Trials(
      this.program,
      this.scratch,
      mirror,
      this.workspace.exposed(sources),
      interrupt,
    );
  }

  async firstRun(): Promise<Recording> {
    const { first } = this.request;
    const trials = first.seconds === undefined ? undefined : this.trialsFor([]);
    const input = shareInput(this.scratch.path);
    const recording = await recordFirst(
      { ...this.program, input: input.first },
      first,
      trials,
    ).finally(input.stop);
    this.program.input = input.trials;
    if (!trials) this.workspace.takeStock(recording);
    return recording;
  }

  /** Records the edited program after each step, unless that would take too long. */
  private async pursue(
    leads: Lead[],
    search: Search,
    trials: Trials,
    { run }: Recording,
  ): Promise<void> {
    const { first, onRun } = this.request;
    const record = async (files: Version): Promise<Recording | undefined> => {
      const wasCut = run.limited || search.attempts.some(({ predicted }) => predicted);
      if (wasCut || run.wall > LONGEST_WHOLE_SECONDS) return undefined;
      onRun("Recording the edited program");
      return (search.recording = await trials.record(files, first.recorder, run));
    };
    if (this.edit) {
      await search.follow(leads[0]);
      const files = { ...search.patched, ...leads[0].candidates[0].files };
      if (search.attempts[0].agrees) await record(files);
      return;
    }
    await search.run(leads, async () => {
      const recording = await record(search.patched);
      return recording ? leadsOf(recording) : [];
    });
  }

  /** Returns the error that ended `work` early, so that the first run's Report is not lost to it. */
  private async asFarAsPossible(work: () => Promise<void>): Promise<unknown> {
    try {
      await work();
    } catch (error) {
      // Ctrl-C may have ended a helper before our own handler has had a turn.
      await pause(50);
      if (!this.request.interrupt.aborted) return error;
    }
  }

  async tryFixes(recording: Recording): Promise<Outcome> {
    const { argv, cwd, first, write, allowRerun = false, interrupt, tell, onRun } = this.request;
    const { workspace, edit, scratch } = this;
    const hazards = hazardsOf(recording, workspace.footprint, argv, cwd);
    if (hazards.length > 0 && !allowRerun) return { ...NOTHING_TRIED, stopped: refusal(hazards) };

    const ran = recording.sources.map(({ file }) => file);
    const leads = edit
      ? [leadOfEdit(edit(workspace.sourcesOf(ran)), recording)]
      : leadsOf(recording);
    if (leads.length === 0) return NOTHING_TRIED;
    const candidates = leads.flatMap((lead) => lead.candidates);
    const files = [...ran, ...candidates.flatMap((candidate) => Object.keys(candidate.files))];
    const original = workspace.sourcesOf(files);
    const trials = this.trialsFor(Object.keys(original));
    const ask = asker(recording.processes[0].executable, first.recorder, scratch.folder("ask"));
    const vet = workspace.vetting(allowRerun);
    const isPython = (file: string): boolean => file.endsWith(".py") || ran.includes(file);
    const evaluator = new Evaluator(
      { trials, ask, cwd, original, isPython, vet, onRun },
      recording,
    );
    const search = new Search(original, evaluator, ({ kept, title, reason }) =>
      tell(`${kept ? "Kept" : "Rejected"}: ${title}. ${reason}`),
    );

    tell(forecastOf(leads, recording));
    let [whole, isWritten]: [Result | null | undefined, boolean] = [undefined, false];
    const stopped = await this.asFarAsPossible(async () => {
      await this.pursue(leads, search, trials, recording);
      whole = await together(search, evaluator, original);
      if (!whole || !write || interrupt.aborted) return;
      writePatched(original, search.patched, cwd);
      isWritten = true;
    });
    const conclusion = conclude(search, original, whole, isWritten);
    return { ...conclusion, edited: whole === null ? undefined : search.recording, stopped };
  }
}

export async function fixProgram(request: FixRequest): Promise<Fixed> {
  const edit = request.edit === undefined ? undefined : readEdit(request.edit, request.cwd);
  const scratch = new Scratch();
  try {
    const fixing = new Fixing(request, scratch, edit);
    const recording = await fixing.firstRun();
    const { exitCode, limited } = recording.run;
    if (request.interrupt.aborted) return { recording, ...NOTHING_TRIED };
    if (recording.processes.length > 0 && (exitCode === 0 || limited))
      return { recording, ...(await fixing.tryFixes(recording)) };
    request.tell("No fix is tried unless a Python program runs, and ends with status 0.");
    return { recording, ...NOTHING_TRIED };
  } finally {
    await scratch.remove();
  }
}
