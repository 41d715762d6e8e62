// Whole-array operations as NumPy does them: each makes a new array. Also valid AssemblyScript.

/** Arrays made so far, by anything in this file. */
export let arraysMade: i32 = 0;

export function newArray(length: i32): Float64Array {
  arraysMade++;
  return new Float64Array(length);
}

export function plus(x: Float64Array, y: Float64Array): Float64Array {
  const out = newArray(x.length);
  for (let i = 0, n = x.length; i < n; i++) out[i] = x[i] + y[i];
  return out;
}

export function minus(x: Float64Array, y: Float64Array): Float64Array {
  const out = newArray(x.length);
  for (let i = 0, n = x.length; i < n; i++) out[i] = x[i] - y[i];
  return out;
}

export function times(x: Float64Array, y: Float64Array): Float64Array {
  const out = newArray(x.length);
  for (let i = 0, n = x.length; i < n; i++) out[i] = x[i] * y[i];
  return out;
}

export function over(x: Float64Array, y: Float64Array): Float64Array {
  const out = newArray(x.length);
  for (let i = 0, n = x.length; i < n; i++) out[i] = x[i] / y[i];
  return out;
}

export function maximum(x: Float64Array, y: Float64Array): Float64Array {
  const out = newArray(x.length);
  for (let i = 0, n = x.length; i < n; i++) out[i] = Math.max(x[i], y[i]);
  return out;
}

export function minimum(x: Float64Array, y: Float64Array): Float64Array {
  const out = newArray(x.length);
  for (let i = 0, n = x.length; i < n; i++) out[i] = Math.min(x[i], y[i]);
  return out;
}

/** `scale * x + shift` */
export function linear(scale: number, x: Float64Array, shift: number): Float64Array {
  const out = newArray(x.length);
  for (let i = 0, n = x.length; i < n; i++) out[i] = scale * x[i] + shift;
  return out;
}

export function oneMinus(x: Float64Array): Float64Array {
  return linear(-1, x, 1);
}

export function total(x: Float64Array): number {
  let sum: number = 0;
  for (let i = 0, n = x.length; i < n; i++) sum += x[i];
  return sum;
}
