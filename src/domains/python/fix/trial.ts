/** One run of some version of the program, in the mirror. See recorder/whyslow/trial/plan.py. */
import { createHash } from "node:crypto";
import { readFileSync, readlinkSync, rmSync, writeFileSync } from "node:fs";
import { freemem } from "node:os";
import { delimiter, join } from "node:path";
import { largest } from "../../../analysis/statistics";
import { runOnce, type Launch } from "../../process/run";
import { gather, recordingEnv } from "../record";
import type { Recording } from "../recording";
import type { Exposed } from "./exposed";
import { copyFile, entriesOf, ifPossible, statsOf, type Version } from "./files";
import { isIncidental } from "./footprint";
import type { Mirror, Outputs } from "./mirror";
import type { Scratch } from "./scratch";

export interface Program {
  argv: readonly string[];
  cwd: string;
  /** With whyslow's Python on its path. */
  env: NodeJS.ProcessEnv;
  input?: string;
}

export interface Cut {
  function: string;
  /** Null: as many as fit in `seconds`. */
  calls: number | null;
  seconds: number;
}

export interface Setup {
  files: Version;
  /** The ids of the functions that `files` has marked. Their results are kept unless `isTimed`. */
  watched?: string[];
  isTimed?: boolean;
  cut?: Cut;
  /** Adds to the environment that a trial would have. */
  adjust?(launch: Launch): NodeJS.ProcessEnv;
  /** Seconds after which it is ended. */
  limit: number;
}

interface Note {
  peakBytes?: number;
  ran?: string;
  refused?: string;
  updated?: string;
  /** The seconds of the function's first call, and of all its others. */
  cut?: { calls: number; first: number; later: number };
}

export interface Trial extends Pick<Note, "cut" | "refused"> {
  /** How it failed, to follow "it". */
  failure?: string;
  /** It was whyslow that ended it. */
  wasEnded: boolean;
  lastLines: string[];
  /** Since the Unix epoch. */
  start: number;
  seconds: number;
  peakBytes: number;
  stdout: string;
  stderr: string;
  files: Outputs;
  folder: string;
  watched: string[];
  /** Real paths: the sources that ran, and the HDF5 files that were opened to be added to. */
  ran: string[];
  updated: string[];
}

const MOST_PRINTED = 16 << 20;

/** The beginning of a stream, and a digest of the rest. */
class Printed {
  private kept = "";
  private readonly rest = createHash("sha1");

  add(text: string): void {
    const room = Math.max(0, MOST_PRINTED - this.kept.length);
    this.kept += text.slice(0, room);
    this.rest.update(text.slice(room));
  }

  text(): string {
    const isWhole = this.kept.length < MOST_PRINTED;
    return isWhole ? this.kept : `${this.kept}\nand more, with digest x${this.rest.digest("hex")}`;
  }
}

function notesIn(folder: string): Note[] {
  const text = ifPossible(() => readFileSync(join(folder, "notes"), "utf8")) ?? "";
  return text.split("\n").flatMap((line) => ifPossible((): Note => JSON.parse(line)) ?? []);
}

export class Trials {
  private count = 0;

  constructor(
    private readonly program: Program,
    private readonly scratch: Scratch,
    private readonly mirror: Mirror,
    private readonly exposed: Exposed,
    private readonly interrupt: AbortSignal,
  ) {}

  /** Each has its own, so that no version loads code that another compiled. */
  private cacheOf(files: Version): string {
    const digest = createHash("sha1").update(JSON.stringify(files)).digest("hex");
    return join(this.scratch.path, "numba", digest);
  }

  private launchOf(
    { files, watched = [], isTimed, cut }: Omit<Setup, "limit">,
    folder: string,
  ): Launch {
    const { program, scratch, mirror } = this;
    const plan = join(folder, "plan.json");
    writeFileSync(
      plan,
      JSON.stringify({
        scratch: scratch.path,
        folder,
        mirror: mirror.root,
        aside: scratch.aside,
        sources: mirror.prepare(files),
        captures: watched.length > 0 && !isTimed,
        cut: cut ?? null,
      }),
    );
    const redirected = Object.entries(program.env).map(([name, value = ""]) => [
      name,
      // Sockets are made there, and their paths must be short.
      name === "TMPDIR" ? value : value.split(delimiter).map(mirror.redirect).join(delimiter),
    ]);
    const env = {
      // A warning names its line, which an edit moves.
      PYTHONWARNINGS: "ignore",
      PYTHONHASHSEED: "1",
      ...Object.fromEntries(redirected),
      PWD: mirror.root + program.cwd,
      NUMBA_CACHE_DIR: this.cacheOf(files),
      PYTHONPYCACHEPREFIX: undefined,
      WHYSLOW_TRIAL: plan,
    };
    const argv = program.argv.map(mirror.redirect);
    return { argv, env, cwd: env.PWD, input: program.input, cpus: [] };
  }

  /** What it wrote to real paths is output too. It is kept, and then undone. */
  private collect(folder: string): Outputs {
    const outputs = this.mirror.collect(folder);
    this.exposed.release(outputs);
    for (const { name } of entriesOf(this.scratch.aside)) {
      const path = ifPossible(() => readlinkSync(join(this.scratch.aside, name, "path")));
      if (path === undefined || !statsOf(path)?.isFile()) continue;
      copyFile(path, join(folder, name));
      outputs.set(path, join(folder, name));
    }
    return new Map([...outputs].filter(([path]) => !isIncidental(path, this.program.cwd)));
  }

  /** However `work` ends, the mirror is cleared and the user's files are as they were. */
  async within<Result>(
    setup: Omit<Setup, "limit">,
    work: (launch: Launch, started: (pid?: number) => void) => Promise<Result>,
  ): Promise<{ result: Result; files: Outputs; folder: string }> {
    this.interrupt.throwIfAborted();
    const folder = this.scratch.folder(`run-${++this.count}`);
    try {
      this.exposed.setAside();
      const result = await work(this.launchOf(setup, folder), (pid) => this.scratch.guard(pid));
      return { result, files: this.collect(folder), folder };
    } finally {
      this.scratch.guard();
      this.scratch.putBack();
    }
  }

  async run(setup: Setup): Promise<Trial> {
    const printed = { stdout: new Printed(), stderr: new Printed() };
    const stop = new AbortController();
    const mostBytes = 0.9 * freemem();
    let [start, seconds, peakBytes] = [0, 0, 0];
    const { result, files, folder } = await this.within(setup, async (launch, started) => {
      const timer = setTimeout(
        () => stop.abort(`was ended after ${Math.round(setup.limit)} s`),
        1000 * setup.limit,
      );
      launch.env = setup.adjust?.(launch) ?? launch.env;
      launch.observer = {
        started,
        printed: (stream, text) => printed[stream].add(text),
        measured(bytes) {
          peakBytes = bytes;
          // Elsewhere, free memory leaves out the caches that would make way.
          if (process.platform === "linux" && bytes > mostBytes)
            stop.abort("was ended, since it was about to fill the memory");
        },
      };
      start = Date.now() / 1000;
      const outcome = await runOnce(launch, false, AbortSignal.any([stop.signal, this.interrupt]));
      seconds = outcome.sample?.seconds ?? Date.now() / 1000 - start;
      clearTimeout(timer);
      return outcome;
    });
    this.interrupt.throwIfAborted();

    const notes = notesIn(folder);
    const cut = notes.find((note) => note.cut)?.cut;
    const restore = (text: string): string => this.mirror.restore(text);
    const ending: string = stop.signal.aborted ? stop.signal.reason : result.ending;
    return {
      failure: result.sample || cut ? undefined : ending,
      wasEnded: stop.signal.aborted,
      lastLines: result.lastLines.map(restore),
      start,
      seconds,
      peakBytes: largest([peakBytes, ...notes.flatMap((note) => note.peakBytes ?? [])]),
      stdout: restore(printed.stdout.text()),
      stderr: restore(printed.stderr.text()),
      files,
      folder,
      watched: setup.isTimed ? [] : (setup.watched ?? []),
      cut,
      refused: notes.find((note) => note.refused)?.refused,
      ran: notes.flatMap(({ ran }) => ran ?? []),
      updated: notes.flatMap(({ updated }) => (updated ? restore(updated) : [])),
    };
  }

  /** A run that fills Numba's cache is not like those that the user will make. */
  async runWarm(setup: Setup): Promise<Trial> {
    const isWarm = (): boolean => statsOf(this.cacheOf(setup.files)) !== undefined;
    const wasWarm = isWarm();
    const trial = await this.run(setup);
    if (wasWarm || !isWarm() || trial.failure) return trial;
    this.discard(trial);
    return this.run(setup);
  }

  /** As if it had been made in the user's own folder. */
  restored(recording: Recording): Recording {
    return JSON.parse(this.mirror.restore(JSON.stringify(recording)));
  }

  /** Undefined if it fails. `first` is the user's own run. */
  async record(
    files: Version,
    recorder: string,
    first: Recording["run"],
  ): Promise<Recording | undefined> {
    const folder = this.scratch.folder(`recording-${this.count}`);
    const trial = await this.run({
      files,
      limit: 5 * first.wall + 30,
      adjust: ({ env, cwd = "" }) => recordingEnv(env, { recorder, folder, root: cwd }),
    });
    this.discard(trial);
    if (trial.failure) return undefined;
    const { start, seconds: wall, peakBytes } = trial;
    return this.restored(gather(folder, { ...first, start, wall, cpu: null, peakBytes }));
  }

  /** Frees the disk of what it wrote. */
  discard({ folder }: Pick<Trial, "folder">): void {
    rmSync(folder, { recursive: true, force: true });
  }
}
