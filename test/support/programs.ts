/** Imaginary programs, and the files that each profiler would write of them. */

/** `times` calls for each call of its caller, each with `self` microseconds of its own. */
export interface Call {
  file: string;
  name: string;
  times: number;
  self: number;
  callees: Call[];
}

/** `where` is `file:name`, or a built-in's name alone. */
export function call(where: string, times: number, self: number, ...callees: Call[]): Call {
  const [, file = "~", name] = /^(?:(.+?):(?!:))?(.+)$/s.exec(where.replaceAll("::", "\0")) ?? [];
  return { file, name: name.replaceAll("\0", "::"), times, self, callees };
}

type Counts = Record<"primitive" | "calls" | "self" | "total", number>;
type Stats = Counts & { file: string; name: string; callers: Map<Stats, Counts> };

const length = ({ self, callees }: Call): number =>
  callees.reduce((total, callee) => total + callee.times * length(callee), self);

/** As cProfile counts, in microseconds: a recursive call adds nothing to a total. */
export function statsOf(root: Call): Stats[] {
  const all = new Map<string, Stats>();
  const none = { primitive: 0, calls: 0, self: 0, total: 0 };
  function visit(node: Call, times: number, stack: Stats[]) {
    const { file, name } = node;
    const stats = all.get(file + name) ?? { ...none, file, name, callers: new Map() };
    all.set(file + name, stats);
    const caller = stack.at(-1);
    if (caller && !stats.callers.has(caller)) stats.callers.set(caller, { ...none });
    for (const counts of [stats, caller && stats.callers.get(caller)]) {
      if (!counts) continue;
      counts.calls += times;
      counts.self += times * node.self;
      if (stack.includes(stats)) continue;
      counts.primitive += times;
      counts.total += times * length(node);
    }
    for (const callee of node.callees) visit(callee, times * callee.times, [...stack, stats]);
  }
  visit(root, root.times, []);
  return [...all.values()];
}

/** Python's `marshal`, without back-references. */
export function binaryProfile(root: Call): Uint8Array {
  const code = (letter: string, size = 0) =>
    Buffer.concat([Buffer.from(letter), Buffer.alloc(size)]);
  const integer = (value: number, bytes = code("i", 4)) => (bytes.writeInt32LE(value, 1), bytes);
  const seconds = (value: number, bytes = code("g", 8)) => (
    bytes.writeDoubleLE(value / 1e6, 1),
    bytes
  );
  const text = (value: string) =>
    Buffer.concat([integer(Buffer.byteLength(value), code("u", 4)), Buffer.from(value)]);
  const tuple = (...items: Buffer[]) =>
    Buffer.concat([code(")"), Buffer.of(items.length), ...items]);
  const dictionary = (items: Buffer[]) => Buffer.concat([code("{"), ...items, code("0")]);
  const key = ({ file, name }: Stats) =>
    tuple(text(file), integer(Number(file !== "~")), text(name));
  const times = ({ self, total }: Counts) => [seconds(self), seconds(total)];
  return dictionary(
    statsOf(root).flatMap((stats) => {
      const callers = [...stats.callers].flatMap(([caller, edge]) => [
        key(caller),
        tuple(integer(edge.calls), integer(edge.primitive), ...times(edge)),
      ]);
      const counts = [integer(stats.primitive), integer(stats.calls)];
      return [key(stats), tuple(...counts, ...times(stats), dictionary(callers))];
    }),
  );
}

/** As `python -m cProfile` prints it, which is without folders. */
export function printedProfile(root: Call): string {
  const seconds = (time: number) => (time / 1e6).toFixed(3).padStart(8);
  const rows = statsOf(root).map(({ file, name, calls, primitive, self, total }) => {
    const count = calls === primitive ? `${calls}` : `${calls}/${primitive}`;
    const where = file === "~" ? `{${name.slice(1, -1)}}` : `${file.split("/").at(-1)}:1(${name})`;
    const times = [self, self / calls, total, total / primitive].map(seconds);
    return [count.padStart(9), ...times, where].join(" ");
  });
  return [
    `         99 function calls in ${seconds(root.times * length(root)).trim()} seconds\n`,
    "   ncalls  tottime  percall  cumtime  percall filename:lineno(function)",
    ...rows,
  ].join("\n");
}

/** Each stack with its own microseconds. */
export function stacksOf(node: Call, times = node.times): { stack: Call[]; self: number }[] {
  const below = node.callees.flatMap((callee) => stacksOf(callee, times * callee.times));
  return [
    { stack: [node], self: times * node.self },
    ...below.map(({ stack, self }) => ({ stack: [node, ...stack], self })),
  ];
}

export function foldedProfile(root: Call): string {
  const label = ({ file, name }: Call, line: number) =>
    file === "~" ? name : `${name} (${file}:${line})`;
  return stacksOf(root)
    .map(({ stack, self }, line) => `${stack.map((each) => label(each, line)).join(";")} ${self}\n`)
    .join("");
}

export interface Span {
  ph: string;
  name: string;
  pid: number;
  tid: number;
  ts: number;
  dur: number;
}

/** Every call as a complete event, callers first. */
export function spansOf(root: Call, tid = 1): Span[] {
  const spans: Span[] = [];
  function visit(node: Call, start: number): number {
    for (let time = 0; time < node.times; time++, start += length(node)) {
      spans.push({ ph: "X", name: node.name, pid: 1, tid, ts: start, dur: length(node) });
      node.callees.reduce((now, callee) => visit(callee, now), start + node.self);
    }
    return start;
  }
  visit(root, 1000);
  return spans;
}

export const traceOf = (events: object[]) => JSON.stringify({ traceEvents: events });

/**
 * A training run with more spans than a Report holds, and more functions than a short link: a host
 * thread whose names hold a home folder, and a GPU stream of short kernels.
 */
export function trainingTrace() {
  const layers = Array.from({ length: 150 }, (_, layer) =>
    call(
      `/home/ada/net/layers.py(${layer + 1}): layer_${(layer * 7919).toString(36)}`,
      1,
      1 + (layer % 13),
      call(`aten::op_${layer % 40}`, 1, 2 + (layer % 5), call("cudaLaunchKernel", 1, 1)),
    ),
  );
  // `call` takes what precedes a colon for a file, which a trace has only inside a name.
  const named = layers.map((layer) => ({ ...layer, name: `${layer.file}:${layer.name}` }));
  const host = spansOf(call("step", 20, 500, ...named));
  const kernels = host
    .filter(({ name }) => name.startsWith("aten"))
    .map(({ name, ts }) => ({ name: `kernel_${name.slice(9)}`, ts, dur: 2 }))
    .map((span) => ({ ...span, ph: "X", pid: 0, tid: 7, cat: "kernel", args: { stream: 7 } }));
  return traceOf([...host, ...kernels]);
}
