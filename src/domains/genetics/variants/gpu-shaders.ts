/** Integer kernels on the int8 matrix of a slice, so their answers are exact. */
import { entryPoint } from "../../../engine/gpu/kernel";

export const GROUP_SIZE = 64;

const SIZES = /* wgsl */ `
  let words = (args.sites + 31) / 32;
  let haplotypes = args.bounds[3] - args.bounds[1];`;

function shader(bindings: string, body: string): string {
  return /* wgsl */ `
// Population p has columns bounds[p] up to bounds[p + 1], or up to width for the last.
struct Arguments { bounds: vec4u, width: u32, sites: u32 }
@group(1) @binding(0) var<uniform> args: Arguments;
${bindings}
${entryPoint(GROUP_SIZE, SIZES + body)}`;
}

/** WGSL has no bytes: four alleles share a word. */
const MATRIX = /* wgsl */ `
@group(0) @binding(0) var<storage, read> matrix: array<i32>;
fn allele(site: u32, column: u32) -> i32 {
  let at = site * args.width + column;
  return extractBits(matrix[at / 4], 8 * (at % 4), 8);
}`;

/** A thread for each site writes its eight 16-bit counts, as `addSums` takes them. */
export const COUNT_ALLELES = shader(
  /* wgsl */ `${MATRIX}
@group(0) @binding(1) var<storage, read_write> counts: array<vec4u>;`,
  /* wgsl */ `
  if (thread >= args.sites) { return; }
  let ends = vec4u(args.bounds.yzw, args.width);
  var derived = vec4u();
  var called = vec4u();
  for (var population = 0; population < 4; population++) {
    var both = vec2u();
    for (var column = args.bounds[population]; column < ends[population]; column++) {
      let value = allele(thread, column);
      both += vec2u(vec2(value == 1, value >= 0));
    }
    derived[population] = both.x;
    called[population] = both.y;
  }
  counts[thread] = vec4u(derived.xz, called.xz) | (vec4u(derived.yw, called.yw) << vec4u(16));`,
);

/** A thread for each word of each haplotype of P2 and P3. Neighbouring haplotypes lie side by side. */
export const PACK_HAPLOTYPES = shader(
  /* wgsl */ `${MATRIX}
@group(0) @binding(1) var<storage, read_write> packed: array<u32>;
@group(0) @binding(2) var<storage, read_write> fewest: u32;`,
  /* wgsl */ `
  if (thread >= words * haplotypes) { return; }
  if (thread == 0) { fewest = 0xffffffff; }
  let first = thread / haplotypes * 32;
  var word = 0u;
  for (var site = first; site < min(first + 32, args.sites); site++) {
    word |= u32(allele(site, args.bounds[1] + thread % haplotypes) == 1) << (site - first);
  }
  packed[thread] = word;`,
);

/** A thread for each pair. Only the smallest distance has to come back. */
export const NEAREST_PAIR = shader(
  /* wgsl */ `
@group(0) @binding(0) var<storage, read> packed: array<u32>;
@group(0) @binding(1) var<storage, read_write> fewest: atomic<u32>;`,
  /* wgsl */ `
  let in_p2 = args.bounds[2] - args.bounds[1];
  let in_p3 = haplotypes - in_p2;
  if (thread >= in_p2 * in_p3) { return; }
  var distance = 0u;
  for (var row = 0u; row < words * haplotypes; row += haplotypes) {
    distance += countOneBits(packed[row + thread / in_p3] ^ packed[row + in_p2 + thread % in_p3]);
  }
  atomicMin(&fewest, distance);`,
);
