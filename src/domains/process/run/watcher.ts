import { largest, sum } from "../../../analysis/statistics";
import { loadedBy } from "./loaded";
import { processTree, type ListProcesses, type ProcessState } from "./processes";

export interface Usage {
  /** As last seen, so a little low. Absent, like the rest, if the command was never seen. */
  cpuSeconds?: number;
  peakBytes?: number;
  readyThreads?: number;
  libraries: string[];
  modules?: string[];
}

const FIRST_PAUSE_MS = 10;
const LONGEST_PAUSE_MS = 200;
/** Pauses are this many times the CPU time of a sample, so that watching takes 2% of a core at most. */
const PAUSE_PER_COST = 50;

/** Samples a process tree while it runs: often at first, so that a short command is seen too. */
export class Watcher {
  private readonly list: ListProcesses;
  private readonly started = performance.now();
  private readonly cpuByProcess = new Map<number, number>();
  private readonly timeByReadyThreads = new Map<number, number>();
  private readonly libraries = new Set<string>();
  private modules?: string[];
  private cpuSeconds = 0;
  private peakBytes = 0;
  private lastSampled = this.started;
  private nextLibraryCheck = 0;
  private timer: NodeJS.Timeout;

  constructor(
    root: number,
    private readonly onPeak?: (bytes: number) => void,
  ) {
    this.list = processTree(root);
    this.timer = setTimeout(() => this.tick(), FIRST_PAUSE_MS);
  }

  private tick(): void {
    const before = process.cpuUsage();
    this.record(this.list());
    const { user, system } = process.cpuUsage(before);
    const pause = Math.min(LONGEST_PAUSE_MS, (performance.now() - this.started) / 4);
    const cost = (user + system) / 1000;
    this.timer = setTimeout(
      () => this.tick(),
      Math.max(FIRST_PAUSE_MS, pause, cost * PAUSE_PER_COST),
    );
  }

  private record(processes: readonly ProcessState[]): void {
    if (processes.length === 0) return;
    const total = (of: (state: ProcessState) => number): number => sum(processes.map(of));
    const now = performance.now();
    for (const { pid, cpuSeconds } of processes) this.cpuByProcess.set(pid, cpuSeconds);
    const living = total(({ cpuSeconds, reapedSeconds }) => cpuSeconds + reapedSeconds);
    this.cpuSeconds = Math.max(this.cpuSeconds, living, sum(this.cpuByProcess.values()));
    const single = largest(processes.map(({ peakBytes }) => peakBytes));
    const together = total(({ bytes }) => bytes);
    this.peakBytes = Math.max(this.peakBytes, single, together);
    this.onPeak?.(this.peakBytes);
    const ready = total(({ readyThreads }) => readyThreads);
    const earlier = this.timeByReadyThreads.get(ready) ?? 0;
    this.timeByReadyThreads.set(ready, earlier + now - this.lastSampled);
    this.lastSampled = now;
    if (now >= this.nextLibraryCheck) this.checkLibraries(processes, now);
  }

  /** Of the process that has worked most, which is the program rather than the shell around it. */
  private checkLibraries(processes: readonly ProcessState[], now: number): void {
    const busiest = processes.reduce((a, b) => (b.cpuSeconds >= a.cpuSeconds ? b : a));
    const { libraries, modules } = loadedBy(busiest.pid);
    for (const library of libraries) this.libraries.add(library);
    this.modules = modules ?? this.modules;
    this.nextLibraryCheck = now + (now - this.started) / 2;
  }

  private medianReadyThreads(): number | undefined {
    let left = sum(this.timeByReadyThreads.values()) / 2;
    const ascending = [...this.timeByReadyThreads].toSorted(([a], [b]) => a - b);
    return ascending.find(([, time]) => (left -= time) <= 0)?.[0];
  }

  /** All of the tree that is there now. */
  pids(): number[] {
    return this.list().map(({ pid }) => pid);
  }

  stop(): Usage {
    clearTimeout(this.timer);
    const wasSeen = this.cpuByProcess.size > 0;
    return {
      cpuSeconds: wasSeen ? this.cpuSeconds : undefined,
      peakBytes: this.peakBytes || undefined,
      readyThreads: this.medianReadyThreads(),
      libraries: [...this.libraries],
      modules: this.modules,
    };
  }
}
