/** `whyslow fix`: records a program, then tries edits of it in a mirror of its folder. Node only. */
import { delimiter } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { isInputError } from "../../report/input-error";
import type { Attempt } from "./attempts";
import { asker } from "./fix/ask";
import { conclude, together, type Conclusion } from "./fix/conclusion";
import { Contest, LONGEST_WHOLE_SECONDS, type Result } from "./fix/contest";
import { readEdit, type Edit } from "./fix/edit";
import type { Version } from "./fix/files";
import { forecastOf } from "./fix/forecast";
import { hazardsOf, refusal } from "./fix/hazards";
import { shareInput } from "./fix/input";
import { Scratch } from "./fix/scratch";
import { Search, type Lead } from "./fix/search";
import { Trials, type Program } from "./fix/trial";
import { Workshop } from "./fix/workshop";
import { writePatched } from "./fix/write";
import type { Recording } from "./recording";

export interface Cause extends Lead {
  title: string;
  evidence: string;
}

export interface Recorder {
  folder: string;
  record(
    argv: readonly string[],
    options: {
      cwd: string;
      env: NodeJS.ProcessEnv;
      input?: string;
      seconds?: number;
      isQuiet?: boolean;
      started?(pid: number): void;
    },
  ): Promise<Recording>;
  causesOf(recording: Recording): Cause[];
}

export interface FixRequest {
  argv: readonly string[];
  /** All that the command may name as a file or a program. */
  words: readonly string[];
  cwd: string;
  /** The path of the user's own edit. */
  edit?: string;
  /** Ends the first run after so many seconds. It is then made in the mirror too. */
  seconds?: number;
  write?: boolean;
  allowRerun?: boolean;
  recorder: Recorder;
  interrupt: AbortSignal;
  tell(message: string): void;
  onRun(what: string): void;
}

export interface Fixed extends Conclusion {
  recording: Recording;
  patchedRecording?: Recording;
  /** Why it did less than it was asked to. What it has found stands. */
  stopped?: Error;
}

const NOTHING_TRIED: Conclusion = { answer: { fixes: [], patch: "" }, variants: [] };

class Fixing {
  private readonly workshop: Workshop;
  private readonly program: Program;

  constructor(
    private readonly request: FixRequest,
    private readonly scratch: Scratch,
    private readonly edit?: Edit,
  ) {
    const { argv, cwd, words, seconds, recorder } = request;
    this.workshop = new Workshop(scratch, cwd, words, seconds !== undefined);
    const PYTHONPATH = [recorder.folder, process.env.PYTHONPATH].filter(Boolean).join(delimiter);
    this.program = { argv, cwd, env: { ...process.env, PYTHONPATH } };
  }

  private trialsFor(sources: readonly string[]): Trials {
    const { allowRerun = false, interrupt } = this.request;
    return new Trials(
      this.program,
      this.scratch,
      this.workshop.mirror(sources, allowRerun),
      interrupt,
    );
  }

  private async recordInMirror(
    trials: Trials,
    files: Version,
    options: { input?: string; seconds?: number; isQuiet?: boolean },
  ): Promise<Recording> {
    const { result, folder } = await trials.within(
      { files },
      ({ argv, cwd = "", env, input }, started) =>
        this.request.recorder.record(argv, { cwd, env, input, started, ...options }),
    );
    trials.discard({ folder });
    return JSON.parse(trials.mirror.restore(JSON.stringify(result)));
  }

  async firstRun(): Promise<Recording> {
    const { argv, cwd, seconds, recorder } = this.request;
    const shared = shareInput(this.scratch.path);
    this.program.input = shared.trials;
    try {
      if (seconds !== undefined)
        return await this.recordInMirror(this.trialsFor([]), {}, { input: shared.first, seconds });
      const recording = await recorder.record(argv, { cwd, env: process.env, input: shared.first });
      this.workshop.takeStock(recording);
      return recording;
    } finally {
      shared.stop();
    }
  }

  private leadOfEdit(edit: Edit, recording: Recording, sources: Version): Lead {
    const { file, line } = this.request.recorder.causesOf(recording).at(0) ?? {};
    return { rule: "edit", file, line, candidates: [{ title: "Your edit", files: edit(sources) }] };
  }

  async tryFixes(recording: Recording): Promise<Omit<Fixed, "recording">> {
    const { argv, cwd, allowRerun = false, recorder, interrupt, tell, onRun } = this.request;
    const { workshop, edit } = this;
    const hazards = hazardsOf(recording, workshop.footprint, argv, cwd);
    if (hazards.length > 0 && !allowRerun) return { ...NOTHING_TRIED, stopped: refusal(hazards) };

    const ran = recording.sources.map(({ file }) => file);
    const leadsOf = (of: Recording): Lead[] =>
      recorder
        .causesOf(of)
        .flatMap(({ rule, file, line, candidates }) =>
          candidates.length > 0 ? { rule, file, line, candidates } : [],
        );
    const leads = edit
      ? [this.leadOfEdit(edit, recording, workshop.sourcesOf(ran))]
      : leadsOf(recording);
    if (leads.length === 0) return NOTHING_TRIED;
    const edited = leads.flatMap(({ candidates }) =>
      candidates.flatMap(({ files }) => Object.keys(files)),
    );
    const original = workshop.sourcesOf([...ran, ...edited]);

    const trials = this.trialsFor([...ran, ...edited]);
    const ask = asker(
      recording.processes[0].executable,
      this.program.env,
      this.scratch.folder("ask"),
    );
    const vet = workshop.vetting(allowRerun);
    const contest = new Contest({ trials, ask, cwd, original, vet, onRun }, recording);
    const search = new Search(original, contest, ({ kept, title, reason }: Attempt) =>
      tell(`${kept ? "Kept" : "Rejected"}: ${title}. ${reason}`),
    );
    const recordAgain = async (files: Version): Promise<Recording | undefined> => {
      const { wall, limited } = recording.run;
      if (limited || wall > LONGEST_WHOLE_SECONDS || search.attempts.some((each) => each.predicted))
        return undefined;
      onRun("Recording the edited program");
      const again = await this.recordInMirror(trials, files, {
        isQuiet: true,
        seconds: 3 * wall + 30,
      });
      return again.run.exitCode === 0 ? again : undefined;
    };

    let whole: Result | null | undefined;
    let stopped: Error | undefined;
    tell(forecastOf(leads, recording));
    try {
      if (edit) {
        await search.follow(leads[0]);
        const [attempt] = search.attempts;
        if (attempt.agrees)
          search.recording = await recordAgain({ ...original, ...leads[0].candidates[0].files });
        const [left] = search.recording ? recorder.causesOf(search.recording) : [];
        if (left)
          attempt.remaining = {
            rule: left.rule,
            file: left.file,
            line: left.line,
            title: left.title,
            evidence: left.evidence,
          };
      } else {
        await search.run(leads, async () => {
          search.recording = await recordAgain(search.patched);
          return search.recording ? leadsOf(search.recording) : [];
        });
      }
      whole = await together(search, contest, original);
    } catch (error) {
      // Ctrl-C may have ended a helper before its own handler has had a turn.
      await pause(50);
      if (isInputError(error)) stopped = error;
      else if (!interrupt.aborted) throw error;
    }

    const conclusion = conclude(search, original, whole);
    const { patched } = conclusion.answer;
    if (patched && this.request.write && !stopped && !interrupt.aborted) {
      try {
        writePatched(original, search.patched, cwd);
        patched.written = true;
      } catch (error) {
        if (!isInputError(error)) throw error;
        stopped = error;
      }
    }
    return { ...conclusion, patchedRecording: patched && search.recording, stopped };
  }
}

export async function fixProgram(request: FixRequest): Promise<Fixed> {
  const edit = request.edit === undefined ? undefined : readEdit(request.edit, request.cwd);
  const scratch = new Scratch();
  try {
    const fixing = new Fixing(request, scratch, edit);
    const recording = await fixing.firstRun();
    const { exitCode, limited } = recording.run;
    const canGoOn =
      (exitCode === 0 || limited) && recording.processes.length > 0 && !request.interrupt.aborted;
    return { recording, ...(canGoOn ? await fixing.tryFixes(recording) : NOTHING_TRIED) };
  } finally {
    await scratch.remove();
  }
}
