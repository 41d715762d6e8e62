// Exponential moving averages in float64. `weights` is 0, or has the same layout as the values.

// Written so that only one multiplication and one addition wait for the previous average.
function advance(average: v128, value: v128, weight: v128): v128 {
  const kept = f64x2.mul(f64x2.sub(f64x2.splat(1), weight), average);
  return f64x2.add(kept, f64x2.mul(weight, value));
}

// Two steps of the two paths at offsets `a` and `b`, transposed so that a vector holds one step.
function twoSteps(
  average: v128,
  x: usize,
  weights: usize,
  out: usize,
  a: usize,
  b: usize,
  alpha: v128,
  weighted: bool,
): v128 {
  const xa = v128.load(x + a);
  const xb = v128.load(x + b);
  const wa = weighted ? v128.load(weights + a) : alpha;
  const wb = weighted ? v128.load(weights + b) : alpha;
  const first = advance(
    average,
    f64x2.shuffle(xa, xb, 0, 2),
    weighted ? f64x2.shuffle(wa, wb, 0, 2) : alpha,
  );
  const second = advance(
    first,
    f64x2.shuffle(xa, xb, 1, 3),
    weighted ? f64x2.shuffle(wa, wb, 1, 3) : alpha,
  );
  v128.store(out + a, f64x2.shuffle(first, second, 0, 2));
  v128.store(out + b, f64x2.shuffle(first, second, 1, 3));
  return second;
}

function startPair(x: usize, out: usize, a: usize, b: usize): v128 {
  store<f64>(out + a, load<f64>(x + a));
  store<f64>(out + b, load<f64>(x + b));
  return f64x2(load<f64>(x + a), load<f64>(x + b));
}

function fourAtATime(
  x: usize,
  weights: usize,
  out: usize,
  paths: usize,
  steps: usize,
  alpha: v128,
  weighted: bool,
): void {
  const pathBytes = steps << 3;
  for (let path: usize = 0; path < paths; path += 4) {
    // Beyond the last path, it is simply done again.
    const a = path * pathBytes;
    const b = min(path + 1, paths - 1) * pathBytes;
    const c = min(path + 2, paths - 1) * pathBytes;
    const d = min(path + 3, paths - 1) * pathBytes;
    let near = startPair(x, out, a, b);
    let far = startPair(x, out, c, d);
    // The first step changes nothing, so it is skipped or not, whichever leaves an even number.
    for (let at: usize = (steps & 1) << 3; at < pathBytes; at += 16) {
      near = inline.always(twoSteps(near, x + at, weights + at, out + at, a, b, alpha, weighted));
      far = inline.always(twoSteps(far, x + at, weights + at, out + at, c, d, alpha, weighted));
    }
  }
}

/** Each step waits for the one before, so four paths are interleaved to keep the core busy. */
export function averagePathMajor(
  x: usize,
  weights: usize,
  out: usize,
  paths: usize,
  steps: usize,
  alpha: f64,
): void {
  if (weights) inline.always(fourAtATime(x, weights, out, paths, steps, f64x2.splat(alpha), true));
  else inline.always(fourAtATime(x, weights, out, paths, steps, f64x2.splat(alpha), false));
}

/** Row after row, in the order of memory: each average needs only the one a row before it. */
export function averageTimeMajor(
  x: usize,
  weights: usize,
  out: usize,
  paths: usize,
  steps: usize,
  alpha: f64,
): void {
  const rowBytes = paths << 3;
  const end = rowBytes * steps;
  const constant = f64x2.splat(alpha);
  memory.copy(out, x, rowBytes);
  // Needs two paths or more. With an odd count of values, the last store spills into the slack.
  for (let at = rowBytes; at < end; at += 16) {
    const weight = weights ? v128.load(weights + at) : constant;
    v128.store(out + at, advance(v128.load(out + at - rowBytes), v128.load(x + at), weight));
  }
}
