import type { Design } from "../model";

/** As the placement view names them. */
export const KERNEL_NAMES: Record<Design, string> = {
  doubled: "normal_id_glm_lpdf",
  saturating: "transform and normal_id_glm_lpdf",
};

export const GROUP_SIZE = 64;
/** Rows that one thread adds up plainly. */
const RUN = 16;

/** Enough to fill a large GPU, and few enough that their sums come back in a few kilobytes. */
export function groupsFor(rows: number): number {
  return Math.min(512, Math.ceil(rows / (GROUP_SIZE * RUN)));
}

/**
 * Each workgroup writes the sums of model.ts for its rows. One float32 total of a million terms
 * would keep three or four digits. So no total here takes many: a thread adds runs of 16 rows, then
 * its runs; a workgroup adds its threads as a tree; and the host adds the workgroups in float64.
 * Kahan's trick is no use, since a shader compiler may simplify it away.
 */
export function sumsShader(predictors: number, design: Design): string {
  const saturating = design === "saturating";
  return /* wgsl */ `
const K = ${predictors}u;
const SUMS = K + 2;
@group(0) @binding(0) var<storage, read> x: array<f32>;
@group(0) @binding(1) var<storage, read> y: array<f32>;
// beta, then gamma.
@group(0) @binding(2) var<storage, read> parameters: array<f32>;
@group(0) @binding(3) var<storage, read_write> sums: array<f32>;
var<workgroup> shared_sums: array<array<f32, SUMS>, ${GROUP_SIZE}>;

fn add_row(row: u32, rows: u32, run: ptr<function, array<f32, SUMS>>) {
  var z: array<f32, K>;
  var residual = y[row];
  var slope = 0.0;
  for (var k = 0u; k < K; k++) {
    z[k] = x[k * rows + row];
    ${saturating ? "z[k] /= 1 + parameters[K] * abs(z[k]); slope -= z[k] * abs(z[k]) * parameters[k];" : ""}
    residual -= z[k] * parameters[k];
  }
  (*run)[0] += residual * residual;
  for (var k = 0u; k < K; k++) { (*run)[1 + k] += residual * z[k]; }
  (*run)[1 + K] += residual * slope;
}

@compute @workgroup_size(${GROUP_SIZE})
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let rows = arrayLength(&y);
  let stride = groups.x * ${GROUP_SIZE};
  var row = group.x * ${GROUP_SIZE} + lane;
  while (row < rows) {
    var run = array<f32, SUMS>();
    for (var done = 0; done < ${RUN} && row < rows; done++) {
      add_row(row, rows, &run);
      row += stride;
    }
    for (var s = 0u; s < SUMS; s++) { shared_sums[lane][s] += run[s]; }
  }
  for (var half = ${GROUP_SIZE / 2}u; half > 0; half /= 2) {
    workgroupBarrier();
    if (lane < half) {
      for (var s = 0u; s < SUMS; s++) { shared_sums[lane][s] += shared_sums[lane + half][s]; }
    }
  }
  if (lane == 0) {
    for (var s = 0u; s < SUMS; s++) { sums[group.x * SUMS + s] = shared_sums[0][s]; }
  }
}`;
}
