/**
 * The statistics as a first script has them: each asks for the allele frequencies it needs, 37 in
 * all for the five, and works on whole arrays. This one source runs as JavaScript and, compiled as
 * AssemblyScript, as WASM. It shares no code with the tuned kernels, so it also checks them.
 */
import { linear, maximum, minimum, minus, oneMinus, over, plus, times, total } from "./arrays";
import { Frequency, Replicate } from "./replicate";

const P1: i32 = 0;
const P2: i32 = 1;
const P3: i32 = 2;
const OUTGROUP: i32 = 3;

function ratio(numerator: number, denominator: number): number {
  return denominator === 0 ? NaN : numerator / denominator;
}

function frequency(data: Replicate, population: i32): Float64Array {
  return data.frequency(population).derived;
}

function mismatch(x: Float64Array, y: Float64Array): Float64Array {
  return minus(plus(x, y), linear(2, times(x, y), 0));
}

/** Each site's weight for a pattern such as "ABBA", where B is the derived allele. */
function pattern(data: Replicate, letters: string): Float64Array {
  data.probe.enter(letters);
  let product = oneMinus(frequency(data, OUTGROUP));
  for (let population = P1; population <= P3; population++) {
    const derived = frequency(data, population);
    product = times(product, letters.charAt(population) === "B" ? derived : oneMinus(derived));
  }
  data.probe.leave();
  return product;
}

function differences(data: Replicate, x: i32, y: i32): number {
  data.probe.enter("dXY");
  const sum = total(mismatch(frequency(data, x), frequency(data, y)));
  data.probe.leave();
  return sum;
}

function smoothed(raw: Frequency): Float64Array {
  return over(linear(1, times(raw.derived, raw.called), 1), linear(1, raw.called, 2));
}

function distanceFraction(a: Float64Array, b: Float64Array, c: Float64Array): number {
  const towardsP2 = total(times(b, mismatch(a, c)));
  const towardsP1 = total(times(a, mismatch(b, c)));
  return ratio(towardsP2 - towardsP1, towardsP2 + towardsP1);
}

function pattersonsD(data: Replicate): number {
  const abba = total(pattern(data, "ABBA"));
  const baba = total(pattern(data, "BABA"));
  return ratio(abba - baba, abba + baba);
}

function fd(data: Replicate): number {
  const donor = maximum(frequency(data, P2), frequency(data, P3));
  const a = frequency(data, P1);
  const root = oneMinus(frequency(data, OUTGROUP));
  const excess = times(times(minus(frequency(data, P2), a), frequency(data, P3)), root);
  return ratio(total(excess), total(times(times(minus(donor, a), donor), root)));
}

function df(data: Replicate): number {
  const a = smoothed(data.frequency(P1));
  const b = smoothed(data.frequency(P2));
  return distanceFraction(a, b, frequency(data, P3));
}

function d3(data: Replicate): number {
  const near = differences(data, P2, P3);
  const far = differences(data, P1, P3);
  return ratio(near - far, near + far);
}

function dPlus(data: Replicate): number {
  const forP2 = total(pattern(data, "ABBA")) + total(pattern(data, "BAAA"));
  const forP1 = total(pattern(data, "BABA")) + total(pattern(data, "ABAA"));
  return ratio(forP2 - forP1, forP2 + forP1);
}

function timed(data: Replicate, name: string, statistic: (data: Replicate) => number): number {
  data.probe.enter(name);
  const value = statistic(data);
  data.probe.leave();
  return value;
}

/** D, fd, df, D3 and D+: the part that is timed. NaN where undefined. */
export function fiveStatistics(data: Replicate): number[] {
  return [
    timed(data, "D", pattersonsD),
    timed(data, "fd", fd),
    timed(data, "df", df),
    timed(data, "D3", d3),
    timed(data, "D+", dPlus),
  ];
}

function jackknifeError(numerator: Float64Array, denominator: Float64Array): number {
  const sites: number = numerator.length;
  const top = total(numerator);
  const bottom = total(denominator);
  const leftOut = new Float64Array(20);
  let informative: i32 = 0;
  for (let block = 0, from = 0; block < 20; block++) {
    let to = from;
    while (to < numerator.length && 20 * to < (block + 1) * numerator.length) to++;
    const own = total(denominator.subarray(from, to));
    if (own !== 0) informative++;
    leftOut[block] = (top - total(numerator.subarray(from, to))) / (bottom - own);
    from = to;
  }
  const spread = linear(1, leftOut, -total(leftOut) / 20);
  return sites < 20 || informative < 2 ? NaN : Math.sqrt(0.95 * total(times(spread, spread)));
}

/** The rest, in the order of `checkedValues` in agreement.ts. */
export function otherStatistics(data: Replicate): number[] {
  const a = frequency(data, P1);
  const b = frequency(data, P2);
  const c = frequency(data, P3);
  const o = frequency(data, OUTGROUP);
  const abba = pattern(data, "ABBA");
  const baba = pattern(data, "BABA");
  const highest = maximum(a, maximum(b, c));
  const fdMBottom = times(times(minus(highest, minimum(a, b)), highest), oneMinus(o));
  const f4 = times(minus(b, a), minus(c, o));
  const pattersonBottom = times(mismatch(a, b), mismatch(c, o));

  const values = [
    ratio(total(abba) - total(baba), total(fdMBottom)),
    distanceFraction(a, b, c),
    ratio(total(f4), total(pattersonBottom)),
    ratio(total(f4), total(times(minus(c, a), minus(c, o)))),
    jackknifeError(minus(abba, baba), plus(abba, baba)),
    jackknifeError(f4, pattersonBottom),
  ];
  for (let x = P1; x < OUTGROUP; x++) {
    for (let y = x + 1; y <= OUTGROUP; y++) values.push(differences(data, x, y));
  }
  return values;
}
