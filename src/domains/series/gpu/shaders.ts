import { entryPoint } from "../../../engine/gpu/kernel";

export const GROUP_SIZE = 64;

/** A binding that is never mentioned is dropped from the layout. */
const KEEP_BINDINGS = "_ = &x; _ = &ema; _ = &scratch; _ = &weights;";

/** Every kernel has the same arguments and bindings. `OnDevice` fills the struct. */
function shader(weighted: boolean, body: string, declarations = ""): string {
  return /* wgsl */ `
struct Arguments {
  paths: u32, steps: u32, path_stride: u32, time_stride: u32,
  alpha: f32, chunk: u32, index: u32,
}
@group(1) @binding(0) var<uniform> args: Arguments;
@group(0) @binding(0) var<storage, read> x: array<f32>;
@group(0) @binding(1) var<storage, read_write> ema: array<f32>;
@group(0) @binding(2) var<storage, read_write> scratch: array<vec2f>;
@group(0) @binding(3) var<storage, read> weights: array<f32>;
fn place(path: u32, step: u32) -> u32 { return path * args.path_stride + step * args.time_stride; }
fn weight(at: u32) -> f32 { return ${weighted ? "weights[at]" : "args.alpha"}; }
${declarations}
${entryPoint(GROUP_SIZE, KEEP_BINDINGS + body)}`;
}

/** PyTorch's kernels for `ema[t, p] = ema[t-1, p] + a * (x[t, p] - ema[t-1, p])`, in its order. */
export const OPERATIONS = ["subtract", "multiply", "add", "store"] as const;

const ONE_ELEMENT = {
  first: "ema[at] = x[at]",
  subtract: "scratch[0].x = x[at] - ema[at - args.time_stride]",
  multiply: "scratch[0].x *= weight(at)",
  add: "scratch[0].x += ema[at - args.time_stride]",
  store: "ema[at] = scratch[0].x",
};

export function elementShader(weighted: boolean, operation: keyof typeof ONE_ELEMENT): string {
  return shader(weighted, `let at = args.index; if (thread == 0) { ${ONE_ELEMENT[operation]}; }`);
}

export function stepShader(weighted: boolean): string {
  return shader(
    weighted,
    /* wgsl */ `
  if (thread >= args.paths) { return; }
  let at = place(thread, args.index);
  var average = x[at];
  if (args.index > 0) { average = ema[at - args.time_stride]; }
  average += weight(at) * (x[at] - average);
  ema[at] = average;
  scratch[thread].x = average;`,
  );
}

const FILL = /* wgsl */ `
fn fill(path: u32, first: u32, end: u32, start: f32) {
  var average = start;
  for (var step = first; step < end; step++) {
    let at = place(path, step);
    average += weight(at) * (x[at] - average);
    ema[at] = average;
  }
}`;

export function pathShader(weighted: boolean): string {
  const body = "if (thread < args.paths) { fill(thread, 0, args.steps, x[place(thread, 0)]); }";
  return shader(weighted, body, FILL);
}

/**
 * Any run of steps maps an average e to e + (b − w·e), and is kept as (w, b). Such maps compose, so
 * runs can be worked out apart. Keeping 1 − w instead would lose a small w to float32's rounding.
 */
const MAPS = /* wgsl */ `
fn then(first: vec2f, second: vec2f) -> vec2f { return first + (second - second.x * first); }
fn apply(map: vec2f, average: f32) -> f32 { return average + (map.y - map.x * average); }
fn chunks() -> u32 { return (args.steps + args.chunk - 1) / args.chunk; }`;

const CHUNK_OF_THREAD = /* wgsl */ `
  if (thread >= args.paths * chunks()) { return; }
  let path = thread % args.paths;
  let first = thread / args.paths * args.chunk;
  let end = min(first + args.chunk, args.steps);`;

const SUMMARISE = /* wgsl */ `${CHUNK_OF_THREAD}
  var map = vec2f();
  for (var step = first; step < end; step++) {
    let at = place(path, step);
    map = then(map, weight(at) * vec2f(1, x[at]));
  }
  scratch[thread] = map;`;

/** A workgroup to a path. It replaces each chunk's map with the average at that chunk's start. */
const CARRY = /* wgsl */ `
  let path = group;
  if (path >= args.paths) { return; }
  let run = (chunks() + ${GROUP_SIZE - 1}) / ${GROUP_SIZE};
  let end = min((lane + 1) * run, chunks());
  var map = vec2f();
  for (var chunk = lane * run; chunk < end; chunk++) {
    map = then(map, scratch[chunk * args.paths + path]);
  }
  runs[lane] = map;
  workgroupBarrier();
  var average = x[place(path, 0)];
  for (var earlier = 0u; earlier < lane; earlier++) { average = apply(runs[earlier], average); }
  for (var chunk = lane * run; chunk < end; chunk++) {
    let own = scratch[chunk * args.paths + path];
    scratch[chunk * args.paths + path].x = average;
    average = apply(own, average);
  }`;

export function scanShaders(weighted: boolean): [summarise: string, carry: string, fill: string] {
  return [
    shader(weighted, SUMMARISE, MAPS),
    shader(weighted, CARRY, `${MAPS}\nvar<workgroup> runs: array<vec2f, ${GROUP_SIZE}>;`),
    shader(weighted, `${CHUNK_OF_THREAD}\nfill(path, first, end, scratch[thread].x);`, MAPS + FILL),
  ];
}
