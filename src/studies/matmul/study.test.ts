import { schemas } from "./schemas";
import { describe, expect, it } from "vitest";
import { fileOf, runStudy } from "../../../test/support/in-process";
import { npy } from "../../../test/support/npy";
import { choicesFor } from "../../session/choose";
import { identify } from "../../session/identify";
import { linkFragment } from "../../session/links/share";
import { openLink } from "../../session/open-report";
import { parseSettings } from "../../session/settings";
import { loadProduct, productPlan } from "../../domains/linalg/matmul";

const filesOf = (files: Record<string, string | Uint8Array>) =>
  identify(Object.entries(files).map(([name, content]) => fileOf(name, content)));
const source = async (files, settings = {}) =>
  loadProduct(await filesOf(files), parseSettings(schemas.params, settings));

const TALL = "1,2\n3,4\n5,6\n";

it("multiplies two files, measures the machine, and keeps the data out of a link", async () => {
  const files = {
    "secret.csv": "who,x,y\nAnn,1,2\nBob,3,4\nEve,5,6\n",
    "b.csv": "70707,8\n9,10\n",
  };
  const report = await runStudy(files, { samples: "3", dataset: "/secret" }, "matmul");
  expect(report.answer.corner).toEqual([
    [70725, 28],
    [212157, 64],
    [353589, 100],
  ]);
  expect(report.variants.map(({ id, agrees, counters }) => [id, agrees, counters.flops])).toEqual(
    ["as-written", "compiled", "tuned", "tuned-workers"].map((id) => [id, true, 24]),
  );
  expect(report.caveats.join()).toContain("WebGPU has no float64");
  expect(report.machine.ceilings.map(({ workers }) => workers)).toEqual([1, 2]);

  const shared = await openLink(`#${await linkFragment(report, "full")}`);
  expect(JSON.stringify(shared)).not.toMatch(/secret|"who"|212157/);
  const short = await linkFragment(report, "short");
  expect(short.length).toBeLessThan(3800);
  expect((await openLink(`#${short}`)).machine.ceilings).toEqual(report.machine.ceilings);
});

describe("the operands", () => {
  it("are a lone matrix and its transpose, in the order with the smaller product", async () => {
    expect((await source({ a: TALL })).input).toMatchObject({ form: "AᵀA", m: 2, k: 3, n: 2 });
    const { input, product } = await source({ a: "1,2,3\n4,5,6\n" });
    expect(input.form).toBe("AAᵀ");
    expect([...product.b.values]).toEqual([1, 4, 2, 5, 3, 6]);
  });

  it("are swapped, with a note, if only that order fits", async () => {
    const { input, notes } = await source({ small: "1,2\n3,4\n", tall: TALL });
    expect(input.operands).toEqual(["tall", "small"]);
    expect(notes).toEqual(["Only one order fits: tall times small."]);
  });

  it("keep a file's precision unless told otherwise", async () => {
    const files = { a: npy(Float32Array.of(1, 2, 3, 4), [2, 2], "<f4") };
    expect(choicesFor(await filesOf(files))[0]?.study).toBe("matmul");
    expect((await source(files)).product.a.values).toBeInstanceOf(Float32Array);
    expect((await source(files, { dtype: "float64" })).product.a.values).toBeInstanceOf(
      Float64Array,
    );
  });

  it.each([
    [{ a: "1,2\n3,NaN\n" }, {}, "a, line 2, column 2: this value is missing (NaN)"],
    [
      { a: npy(Float64Array.of(1, 2, Infinity, 4), [2, 2]) },
      {},
      "a, element [1, 0]: this value is infinite",
    ],
    [{ a: TALL, b: TALL }, {}, "a is 3 × 2 and b is 3 × 2. They cannot be multiplied"],
    [{ a: TALL, b: TALL, c: TALL }, {}, "one matrix or two, not 3"],
    [{ a: "1e20,1\n2,3\n" }, { dtype: "float32" }, "could overflow in float32"],
    [{}, { n: "100000" }, "is too large"],
    [{}, { n: "6000" }, "two square matrices of size 5,000"],
  ])("are refused with the cause (%#)", async (files, settings, message) => {
    await expect(source(files, settings)).rejects.toThrow(message);
  });
});

it("leaves in doubt an error that a very long float32 sum could have", () => {
  const k = 500_000;
  const values = new Float32Array(k).fill(1);
  const product = { a: { rows: 1, columns: k, values }, b: { rows: k, columns: 1, values } };
  const agreesAt = (share: number) =>
    productPlan(product).check({ id: "gpu", specs: [{ product }] }, [
      { result: Float32Array.of(share * k) },
    ]).agrees;
  expect([1.001, 1.03, 1.5].map(agreesAt)).toEqual([true, null, false]);
});
