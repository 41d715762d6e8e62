import { beforeAll, expect, test } from "vitest";
import { assortedHdf5 } from "./inputs/numbers";
import { columnsOf } from "./support/tables";
import { workspace } from "./support/workspace";

const here = workspace();
beforeAll(async () => void here.write({ "data.h5": await assortedHdf5() }));

test("index lists datasets as CSV", () => {
  expect(columnsOf(here.output("index data.h5"))).toMatchPin("index/csv");
});

test("index lists the sample's datasets as JSON", () => {
  expect(here.json("index samples/subjects.h5.gz --json")).toMatchPin("index/sample");
});
