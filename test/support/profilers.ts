/** The files that more profilers would write of an imaginary program. The nth callee is called on line n + 10, and own time is on line 5. */
import { stacksOf, statsOf, type Call } from "./programs";

/** Each stack's frames, the outermost first, with their lines. `self` is in whole milliseconds. */
export function samplesOf(root: Call) {
  return stacksOf(root).map(({ stack, self }) => ({
    frames: stack.map(({ name, file, callees }, at) => ({
      name,
      file,
      line: at + 1 < stack.length ? 10 + callees.indexOf(stack[at + 1]) : 5,
    })),
    self: self / 1000,
  }));
}

export function rprofProfile(root: Call): string {
  const files = [...new Set(statsOf(root).map(({ file }) => file))];
  const stacks = samplesOf(root).map(({ frames, self }) => {
    const calls = frames.map(
      ({ name, file, line }) => `${files.indexOf(file) + 1}#${line} "${name}" `,
    );
    return `:1:2:3:4:${calls.reverse().join("")}\n`.repeat(self);
  });
  const named = files.map((file, at) => `#File ${at + 1}: ${file}\n`).join("");
  return `memory profiling: line profiling: sample.interval=1000\n${named}${stacks.join("")}`;
}

export function juliaProfile(root: Call): string {
  const rows = (node: Call, times: number, depth: number): string[] =>
    [undefined, ...node.callees].flatMap((callee, at) => {
      const count = callee
        ? stacksOf(callee, times * callee.times).reduce((all, { self }) => all + self, 0)
        : times * node.self;
      const place = `${node.file}:${callee ? 9 + at : 5}`;
      const row = `  ╎${" ".repeat(depth)}${count / 1000} ${place}  ${node.name}(x::Int64)`;
      return [row, ...(callee ? rows(callee, times * callee.times, depth + 1) : [])];
    });
  return ["Overhead ╎ [+additional indent] Count File:Line  Function", ...rows(root, 1, 0)].join(
    "\n",
  );
}

export function perfProfile(root: Call): string {
  let now = 100;
  const samples = samplesOf(root).map(({ frames, self }) => {
    const heading = `my app 71/72 [003] ${(now += self / 1000).toFixed(6)}: ${self * 1e6} cpu-clock:u: \n`;
    const stack = frames.map(
      ({ name, file, line }) => `\t  4a1f ${name}+0x1c (${file})\n  ${file}:${line}\n`,
    );
    return `${heading}${stack.reverse().join("")}\n`;
  });
  return samples.join("");
}

export function pprofProfile(root: Call, kind = ["cpu", "microseconds"]): Uint8Array {
  const varint = (value: number): number[] =>
    value < 128 ? [value] : [128 + (value % 128), ...varint(Math.floor(value / 128))];
  const field = (number: number, value: number | number[]): number[] =>
    typeof value === "number"
      ? [8 * number, ...varint(value)]
      : [8 * number + 2, ...varint(value.length), ...value];
  const strings = ["", ...kind];
  const bytes = field(1, [...field(1, 1), ...field(2, 2)]);
  let id = 0;
  for (const { frames, self } of samplesOf(root)) {
    const ids = frames.map(({ name, file, line }) => {
      const named = [...field(2, strings.push(name) - 1), ...field(4, strings.push(file) - 1)];
      bytes.push(...field(5, [...field(1, ++id), ...named]));
      bytes.push(...field(4, [...field(1, id), ...field(4, [...field(1, id), ...field(2, line)])]));
      return id;
    });
    bytes.push(...field(2, [...field(1, ids.reverse().flatMap(varint)), ...field(2, 1000 * self)]));
  }
  return Uint8Array.from([
    ...bytes,
    ...strings.flatMap((text) => field(6, [...Buffer.from(text)])),
  ]);
}

/** With its tables in the thread, as samply has them, or as the latest versions share them. */
export function firefoxProfile(root: Call, isShared = false): string {
  const samples = samplesOf(root);
  const frames = samples.flatMap((sample) =>
    sample.frames.map((frame, depth) => ({ ...frame, depth })),
  );
  const rows = [...frames.keys()];
  const files = rows.map((row) => 2 * row + 1);
  const tables = {
    stringArray: frames.flatMap(({ name, file }) => [name, file]),
    stackTable: isShared
      ? { frame: rows, prefixOffset: frames.map(({ depth }) => Math.sign(depth)) }
      : { frame: rows, prefix: frames.map(({ depth }, row) => (depth > 0 ? row - 1 : null)) },
    frameTable: { func: rows, line: frames.map(({ line }) => line) },
    funcTable: {
      name: rows.map((row) => 2 * row),
      ...(isShared ? { source: rows } : { fileName: files }),
    },
    sources: { filename: files },
  };
  const weight = samples.map(({ self }) => self);
  const stack = rows.filter((row) => !frames[row + 1]?.depth);
  const thread = { name: "main", samples: { stack, weight, timeDeltas: weight } };
  const meta = { interval: 1, preprocessedProfileVersion: 55 };
  return JSON.stringify(
    isShared
      ? { meta, shared: tables, threads: [thread] }
      : { meta, threads: [{ ...thread, ...tables }] },
  );
}

/** As Valgrind writes it, with a recursive call as `name'2`. */
export function callgrindProfile(root: Call): string {
  const nameOf = (stack: Call[], node: Call) =>
    stack.some(({ name }) => name === node.name) ? `${node.name}'2` : node.name;
  const parts = stacksOf(root).map(({ stack, self }) => {
    const node = stack[stack.length - 1];
    const calls = node.callees.map((callee, at) => {
      const times = (self / node.self) * callee.times;
      const cost = stacksOf(callee, times).reduce((all, each) => all + each.self, 0);
      return `cfi=${callee.file}\ncfn=${nameOf(stack, callee)}\ncalls=${times} 0x10 1\n+4 ${at > 0 ? "+1" : 10} ${cost}\n`;
    });
    return `fl=${node.file}\nfn=${nameOf(stack.slice(0, -1), node)}\n0x10 5 ${self} 7\n${calls.join("")}\n`;
  });
  return `positions: instr line\nevents: Microseconds Misses\n${parts.join("")}`;
}

export function sampledTrace(root: Call): string {
  const stacks = stacksOf(root);
  const idOf = (node?: Call) =>
    node && String(stacks.findIndex(({ stack }) => stack.at(-1) === node));
  let ts = 0;
  return JSON.stringify({
    stackFrames: {
      ...stacks.map(({ stack }) => ({ name: stack.at(-1)?.name, parent: idOf(stack.at(-2)) })),
    },
    traceEvents: [],
    samples: stacks.map(({ self }, sf) => ({ tid: 1, sf, ts: (ts += self), weight: self / 1000 })),
  });
}
