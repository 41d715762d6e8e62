/** Which CPUs a run is held to, and how busy they are. Only Linux can hold a run to them. */
import { readFileSync } from "node:fs";
import { cpus as systemCpus } from "node:os";
import { sum } from "../../../analysis/statistics";

/** The unit of times in /proc, which the kernel fixes at 100 for every program. */
export const TICKS_PER_SECOND = 100;

/** Empty if there is no such file, as when its process has just ended. */
export function readIfThere(path: string): string {
  try {
    return readFileSync(path, "latin1");
  } catch {
    return "";
  }
}

type Read = typeof readIfThere;

/** The kernel's lists, such as 0-3,8. */
function parseCpuList(list: string): number[] {
  return [...list.matchAll(/(\d+)(?:-(\d+))?/g)].flatMap(([, first, last = first]) =>
    Array.from({ length: Number(last) - Number(first) + 1 }, (_, step) => Number(first) + step),
  );
}

/** Seconds that each CPU has spent on anything but idling, or has lost to a hypervisor. */
export function busySeconds(read: Read = readIfThere): Map<number, number> {
  const lines = [...read("/proc/stat").matchAll(/^cpu(\d+) (.*)/gm)];
  return new Map(
    lines.map(([, cpu, fields]) => {
      const [user, nice, system, , , irq, softIrq, steal = 0] = fields.split(" ").map(Number);
      return [Number(cpu), (user + nice + system + irq + softIrq + steal) / TICKS_PER_SECOND];
    }),
  );
}

/** Busy seconds so far, and of how many CPUs: those given, or the whole machine's. */
export function busyOn(cpus: readonly number[]): { seconds: number; count: number } {
  const busy = busySeconds();
  const seconds =
    cpus.length > 0
      ? cpus.map((cpu) => busy.get(cpu) ?? 0)
      : systemCpus().map(({ times: { user, nice, sys } }) => (user + nice + sys) / 1000);
  return { seconds: sum(seconds), count: seconds.length };
}

export interface Cpu {
  id: number;
  /** A second thread of a core that comes earlier in the list. */
  isSibling: boolean;
}

/** The CPUs that this process may use: one thread of each core first, and of those the idle first. */
export function allowedCpus(isBusy: (cpu: number) => boolean, read: Read = readIfThere): Cpu[] {
  const allowed = /^Cpus_allowed_list:(.*)/m.exec(read("/proc/self/status"))?.[1] ?? "";
  const taken = new Set<string>();
  return parseCpuList(allowed)
    .toSorted((a, b) => Number(isBusy(a)) - Number(isBusy(b)))
    .map((id) => {
      const core =
        read(`/sys/devices/system/cpu/cpu${id}/topology/thread_siblings_list`) || `${id}`;
      const isSibling = taken.has(core);
      taken.add(core);
      return { id, isSibling };
    })
    .toSorted((a, b) => Number(a.isSibling) - Number(b.isSibling));
}
