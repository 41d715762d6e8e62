/** xoshiro256++, seeded by SplitMix64. The logarithm is compiled in, so every machine agrees. */
/* oxlint-disable no-loss-of-precision -- AssemblyScript reads these as 64-bit integers. */
let s0: u64 = 0;
let s1: u64 = 0;
let s2: u64 = 0;
let s3: u64 = 0;

/** One step of SplitMix64: a bijection whose outputs look unrelated. */
export function scramble(value: u64): u64 {
  value += 0x9e3779b97f4a7c15;
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

export function seedStream(seed: u64, stream: u64): void {
  s0 = scramble(scramble(seed) ^ stream);
  s1 = scramble(s0 ^ seed);
  s2 = scramble(s1);
  s3 = scramble(s2);
}

/** In [0, 1). */
export function uniform(): f64 {
  const bits = rotl(s0 + s3, 23) + s0;
  const shifted = s1 << 17;
  s2 ^= s0;
  s3 ^= s1;
  s1 ^= s2;
  s0 ^= s3;
  s2 ^= shifted;
  s3 = rotl(s3, 45);
  return ((bits >> 11) as i64 as f64) * 1.1102230246251565e-16;
}

export function exponential(): f64 {
  return -Math.log(1 - uniform());
}
