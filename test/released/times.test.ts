/** Tables of times, whose numbers and findings are fixed. */
import { expect, test } from "vitest";
import { fixedView } from "./support/views";
import { workspace } from "./support/workspace";

const here = workspace({
  flat: "cores,seconds\n1,6218\n2,6295\n4,6240\n8,6301\n",
  "cpu-time":
    "threads\twall\tuser\tsys\n1\t100\t98\t1\n2\t52\t99\t2\n4\t31\t104\t3\n8\t29\t170\t9\n",
  builds:
    "| Workload | OpenBLAS | MKL |\n|---|---|---|\n| SVD | 1m1.5s | 40 s |\n| Sort | 2 min | 01:58 |\n",
});

test.each([
  ["flat", ""],
  ["cpu-time", "--set unit=minutes"],
  ["builds", ""],
])("run reads the table %s", (name, options) => {
  expect(fixedView(here.json(`run ${name} --json ${options}`))).toMatchPin(`times/${name}`);
});
