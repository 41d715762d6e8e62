// 1 + x/2 + x²/3 + … + x¹⁵/16 at many points, in three ways.
export const size = 50_000;

export function setup(size) {
  return Float64Array.from({ length: size }, (_, i) => Math.sin(i));
}

export const variants = {
  "as-written"(x, { span }) {
    const total = new Float64Array(x.length);
    for (let k = 0; k < 16; k++) {
      const powers = span("powers", () => x.map((value) => value ** k));
      span("add", () => powers.forEach((power, i) => (total[i] += power / (k + 1))));
    }
    return total;
  },

  tuned(x) {
    return x.map((value) => {
      let total = 0;
      for (let k = 16; k > 0; k--) total = total * value + 1 / k;
      return total;
    });
  },

  gpu: {
    wgsl: `
      @group(0) @binding(0) var<storage, read_write> x: array<f32>;
      @compute @workgroup_size(64)
      fn main(@builtin(global_invocation_id) id: vec3u) {
        if (id.x >= arrayLength(&x)) { return; }
        var total = 0.0;
        for (var k = 16.0; k > 0; k -= 1) { total = total * x[id.x] + 1 / k; }
        x[id.x] = total;
      }`,
    run(x, { gpu }) {
      const buffer = gpu.upload(new Float32Array(x));
      gpu.launch(x.length, [buffer]);
      return gpu.download(buffer, new Float32Array(x.length));
    },
  },
};
