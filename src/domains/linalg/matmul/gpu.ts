import type { Runnable } from "../../../engine/benchmark/tasks";
import type { Gpu } from "../../../engine/gpu/gpu";
import { entryPoint } from "../../../engine/gpu/kernel";
import type { Floats } from "../matrix";
import { GPU_TILE } from "./gpu-limits";
import { sizesOf, type Product } from "./product";

const GROUP_SIZE = 256;

/**
 * A workgroup computes a 64 × 64 tile, and each of its threads 4 × 4 of that. The operands pass
 * through workgroup memory 16 terms at a time, so each value that is fetched is used 64 times.
 */
const ONE_TILE = /* wgsl */ `
  let tiles_across = (sizes.n + 63) / 64;
  let x = lane % 16;
  let y = lane / 16;
  let row = group / tiles_across * 64 + 4 * y;
  let column = group % tiles_across * 64 + 4 * x;

  var sums: mat4x4f;
  for (var first = 0u; first < sizes.k; first += 16) {
    let p = first + x;
    let q = first + y;
    from_a[16 * x + y] = vec4f(in_a(row, p), in_a(row + 1, p), in_a(row + 2, p), in_a(row + 3, p));
    from_b[lane] = vec4f(in_b(q, column), in_b(q, column + 1), in_b(q, column + 2), in_b(q, column + 3));
    workgroupBarrier();
    for (var term = 0u; term < 16; term++) {
      let down = from_a[16 * term + y];
      let across = from_b[16 * term + x];
      sums += mat4x4f(down.x * across, down.y * across, down.z * across, down.w * across);
    }
    workgroupBarrier();
  }

  for (var i = 0u; i < 4 && row + i < sizes.m; i++) {
    for (var j = 0u; j < 4 && column + j < sizes.n; j++) {
      c[(row + i) * sizes.n + column + j] = sums[i][j];
    }
  }`;

const TILED = /* wgsl */ `
struct Sizes { m: u32, k: u32, n: u32 }
@group(0) @binding(0) var<storage, read> a: array<f32>;
@group(0) @binding(1) var<storage, read> b: array<f32>;
@group(0) @binding(2) var<storage, read_write> c: array<f32>;
@group(1) @binding(0) var<uniform> sizes: Sizes;

// By term, then by group of four rows or columns.
var<workgroup> from_a: array<vec4f, 256>;
var<workgroup> from_b: array<vec4f, 256>;

fn in_a(row: u32, term: u32) -> f32 {
  if (row < sizes.m && term < sizes.k) { return a[row * sizes.k + term]; }
  return 0;
}

fn in_b(term: u32, column: u32) -> f32 {
  if (term < sizes.k && column < sizes.n) { return b[term * sizes.n + column]; }
  return 0;
}
${entryPoint(GROUP_SIZE, ONE_TILE)}`;

/** In float32. A run starts and ends on the host, so the copies are in its time. */
export async function onGpu(product: Product, gpu: Gpu): Promise<Runnable<Floats>> {
  const { m, k, n } = sizesOf(product);
  const result = new Float32Array(m * n);
  const a = gpu.buffer("A", product.a.values.byteLength);
  const b = gpu.buffer("B", product.b.values.byteLength);
  const c = gpu.buffer("C", result.byteLength);
  const bound = gpu.bind(await gpu.compile("tiled product", TILED, GROUP_SIZE), [a, b, c]);
  const threads = GROUP_SIZE * Math.ceil(m / GPU_TILE) * Math.ceil(n / GPU_TILE);
  return {
    run() {
      gpu.upload(a, product.a.values);
      gpu.upload(b, product.b.values);
      gpu.launch(bound, threads, Uint32Array.of(m, k, n));
      return gpu.download(c, result);
    },
    result: () => result,
  };
}
