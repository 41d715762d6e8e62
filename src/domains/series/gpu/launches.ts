/** Five ways to launch the same recurrence. Each is timed with its upload and its download. */
import type { Runnable, VariantContext } from "../../../engine/benchmark/tasks";
import { cut, forEachRun, stridesOf, type Block, type Problem } from "../paths";
import { OnDevice, type Launch } from "./on-device";
import {
  elementShader,
  GROUP_SIZE,
  OPERATIONS,
  pathShader,
  scanShaders,
  stepShader,
} from "./shaders";

/** Compiles what it needs, and returns the function that makes the launches. */
type Method = (data: OnDevice) => Promise<() => unknown>;

const perElement: Method = async (data) => {
  const { gpu, shape, weighted } = data;
  const stride = stridesOf(shape);
  const first = await data.compile("copy the first value", elementShader(weighted, "first"));
  const operations: Launch[] = [];
  for (const name of OPERATIONS)
    operations.push(await data.compile(name, elementShader(weighted, name)));
  return () => {
    for (let path = 0; path < shape.paths; path++) {
      first(1, path * stride.path);
      for (let step = 1; step < shape.steps; step++) {
        for (const launch of operations) launch(1, path * stride.path + step * stride.time);
        gpu.submit();
      }
    }
  };
};

function perStep(readBack: boolean): Method {
  return async (data) => {
    const { gpu, shape } = data;
    const launch = await data.compile("one step of all paths", stepShader(data.weighted));
    const item = new Float32Array(1);
    return async () => {
      for (let step = 0; step < shape.steps; step++) {
        launch(shape.paths, step);
        gpu.submit();
        if (readBack) await gpu.download(data.scratch, item);
      }
    };
  };
}

const perPath: Method = async (data) => {
  const launch = await data.compile("all steps of each path", pathShader(data.weighted));
  return () => launch(data.shape.paths);
};

const scan: Method = async (data) => {
  const { paths } = data.shape;
  const shaders = scanShaders(data.weighted);
  const summarise = await data.compile("summarise chunks", shaders[0]);
  const carry = await data.compile("carry across chunks", shaders[1]);
  const fill = await data.compile("fill chunks", shaders[2]);
  return () => {
    summarise(paths * data.chunks);
    carry(paths * GROUP_SIZE);
    fill(paths * data.chunks);
  };
};

const METHODS = {
  "gpu-as-written": perElement,
  "gpu-read-back": perStep(true),
  "gpu-per-step": perStep(false),
  "gpu-per-path": perPath,
  "gpu-scan": scan,
};

export async function onGpu(
  id: keyof typeof METHODS,
  problem: Problem,
  context: VariantContext,
): Promise<Runnable<Float32Array>> {
  const gpu = await context.gpu();
  const { paths, steps } = problem;
  const tiles: { block: Block; data: OnDevice; launch: () => unknown }[] = [];
  for (const { from, count } of gpu.tiles(paths, 4 * steps)) {
    const block = { first: from, paths: count, steps };
    const data = new OnDevice(gpu, cut(problem, block));
    tiles.push({ block, data, launch: await METHODS[id](data) });
  }
  const shape = { paths, steps, pathMajor: problem.pathMajor };
  return {
    async run() {
      for (const { data, launch } of tiles) {
        data.upload();
        await launch();
        await data.download();
      }
    },
    result() {
      const all = new Float32Array(paths * steps);
      for (const { block, data } of tiles) {
        forEachRun(shape, block, (to, from, length) =>
          all.set(data.averages.subarray(from, from + length), to),
        );
      }
      return all;
    },
  };
}
