import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import h5wasm from "h5wasm/node";
import { afterAll, describe, expect, it } from "vitest";
import { scratch } from "../../test/support/fixtures";
import { fileOf } from "../../test/support/in-process";
import { npy } from "../../test/support/npy";
import { looksNumeric } from "./looks-numeric";
import { readNumericTable, requireFinite } from "./numeric-table";
import { sniff } from "./sniff";

const folder = scratch(afterAll);
const read = (content: string | Uint8Array, dataset?: string) =>
  readNumericTable(sniff(fileOf("m", content)), { dataset });
const VALUES = [1.5, -2, 3, 4000.25, 5, 6];
const MATRIX = { rows: 3, columns: 2, values: Float64Array.from(VALUES) };

/** "sound" for a whole table or a refusal, and otherwise what went wrong. */
async function outcomeOf(content: string | Uint8Array, asSeries = false) {
  try {
    const table = await readNumericTable(sniff(fileOf("m", content)), { asSeries });
    const { length } = table.values;
    return length > 0 && length === table.rows * table.columns ? "sound" : table;
  } catch (error) {
    return error.name === "InputError" ? "sound" : error;
  }
}

describe("text", () => {
  it("takes a row of years for the rest of the header, and asks about other whole numbers", async () => {
    const body = "1.5,-2\n3,4000.25\n5.0,6\n";
    const years = await read(`mass,mass\n2021,2022\n${body}`);
    expect(years).toMatchObject({ ...MATRIX, names: ["mass 2021", "mass 2022"] });
    await expect(read(`dose,dose\n10,20\n${body}`)).rejects.toThrow(
      "line 2: this could be a second",
    );
    expect((await read("from,to\n1990,1995\n2001,2004\n2010,2011\n")).rows).toBe(3);
  });

  const plain = "1.5,-2\n3,4000.25\n5,6\n";
  it.each([
    ["bare", plain, null, []],
    ["gzipped", gzipSync(plain), null, []],
    ["UTF-16", Buffer.from(`\uFEFFa,b\n${plain}`, "utf16le"), ["a", "b"], []],
    ["German", "a;b\n1,5;-2\n3;4.000,25\n5;6", ["a", "b"], []],
    ["spaces and decimal commas", "1,5 -2,0\n3,0 4000,25\n5,0 6,0", null, []],
    ["titled", `My data\nExported in 2024\n\na,b\n${plain}Source: our lab\n`, ["a", "b"], []],
    ["with a row of units", `a,b\n-,-\n${plain}`, ["a", "b"], []],
    ["dated in days", "Date,a,b\n45292,1.5,-2\n45293,3,4000.25\n45294,5,6", ["a", "b"], ["Date"]],
    [
      "with dates and units",
      "Date,a,b\n,-,-\n2024-01-01,1.5,-2\n2024-01-02,3,4000.25\n2024-01-03,5,6",
      ["a", "b"],
      ["Date"],
    ],
    ["savetxt", "# a b\n1.5e0 -2\n3 4000.25\n5 6\n", ["a", "b"], []],
    ["pandas", ",0,1\n0,1.5,-2\n1,3,4000.25\n2,5,6\n", ["0", "1"], ["column 1"]],
    ["pandas without an index", `0,1\n${plain}`, ["0", "1"], []],
    ["R", '"a" "b"\n"1" 1.5 -2\n"2" 3 4000.25\n"3" 5 6\n', ["a", "b"], ["column 1"]],
    [
      "dated, with a total",
      'day,a,b\n2024-01-01,1.5,-2\n2024-01-02,3,"4,000.25"\n2024-01-03,5,6\nTotal,9.5,4004.25',
      ["a", "b"],
      ["day"],
    ],
  ])("reads a table: %s", async (_, content, names, dropped) => {
    expect(looksNumeric(sniff(fileOf("m", content)))).toBe(true);
    expect(await read(content)).toMatchObject({ ...MATRIX, names, dropped });
  });

  it("reads one column with decimal commas", async () => {
    expect([...(await read("price\n1,5\n2,25\n")).values]).toEqual([1.5, 2.25]);
  });

  it("keeps a first row that has a label and only gaps", async () => {
    expect([...(await read("Title,\nwho,a\nAnn,NA\nBob,2\n")).values]).toEqual([NaN, 2]);
  });

  it("keeps gaps, and can say where the first is", async () => {
    const table = await read("day,a,b\n\n2024-01-01,NA,\n2024-01-02,1,2\n");
    expect([...table.values]).toEqual([NaN, NaN, 1, 2]);
    expect(() => requireFinite("m", table, "a product")).toThrow("m, line 3, column 2: this value");
  });

  it.each([
    ["1,2,3\n4,5\n6,7,8\n", "m, line 2: this row has 2 cells, but the others have 3."],
    ["1,2\n4,5,6\n6,7,8\n", "line 1: this row has 2 cells"],
    ["1,2\n3,4o\n5,6\n", 'line 2, column 2: "4o" is not a number.'],
    ["1,2o\n3,4\n5,6\n", 'line 1, column 2: "2o" is not a number.'],
    ["1,234;2\n3;4\n", "could have decimals or thousands"],
    ["1.5;2\n3,5;4\n", "does not have the decimal point"],
    ["who,a,b\nAnn,1\nBob,2,3\nEve,4,5\n", "line 2: this row has 2 cells"],
    [`${"1,\n".repeat(200)}1,2\n`, "line 201, column 2: this column was empty so far"],
    ["[[1. 2. 3.]\n [4. 5. 6.]]", "as Python prints it"],
    ["a,b\n", "no rows of numbers"],
  ])("refuses a bad table (%#)", async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });

  it("reads back any doubles exactly", async () => {
    const row = fc.array(fc.double({ noNaN: true }), { minLength: 3, maxLength: 3 });
    const delimiter = fc.constantFrom(",", "\t", " ", " | ");
    await fc.assert(
      fc.asyncProperty(fc.array(row, { minLength: 1 }), delimiter, async (rows, between) => {
        const { values } = await read(rows.map((cells) => cells.join(between)).join("\n"));
        expect([...values]).toEqual(rows.flat().map((value) => value + 0));
      }),
    );
  });

  it("gives a whole table or a refusal for any text near one", async () => {
    const cells = [
      "1",
      "-2.5",
      "3,5",
      "1e400",
      "",
      "NA",
      "t",
      "id",
      "2024-01-02",
      '"',
      "#",
      "Total",
    ];
    const piece = fc.constantFrom(...cells, ",", ",", ";", "\t", " ", "|", "\n", "\n", "\r\n");
    const text = fc.array(piece, { maxLength: 60, size: "max" }).map((all) => all.join(""));
    await fc.assert(
      fc.asyncProperty(text, fc.boolean(), async (content, asSeries) => {
        expect(await outcomeOf(content, asSeries)).toBe("sound");
      }),
      { numRuns: 2000 },
    );
  });

  it("does not take labelled sentences for numbers", () => {
    expect(looksNumeric(sniff(fileOf("m", "1\ta film that is good\n".repeat(9))))).toBe(false);
  });
});

describe(".npy", () => {
  it.each([
    ["float64", npy(MATRIX.values, [3, 2])],
    ["gzipped float32", gzipSync(npy(Float32Array.from(VALUES), [3, 2], "<f4"))],
    ["Fortran order", npy(Float64Array.of(1.5, 3, 5, -2, 4000.25, 6), [3, 2], "<f8", true)],
    ["big-endian", npy(Buffer.from(MATRIX.values.slice().buffer).swap64(), [3, 2], ">f8")],
  ])("reads %s", async (_, content) => {
    expect(await read(content)).toMatchObject(MATRIX);
  });

  it("gives a whole table or a refusal for a damaged file", async () => {
    const whole = npy(MATRIX.values, [3, 2]);
    const place = fc.nat(whole.length - 1);
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from("019,() ")));
    await fc.assert(
      fc.asyncProperty(place, byte, fc.option(place), async (at, value, cut) => {
        expect(
          await outcomeOf(
            Uint8Array.from(whole)
              .with(at, value)
              .subarray(0, cut ?? undefined),
          ),
        ).toBe("sound");
      }),
      { numRuns: 1000 },
    );
  });

  it("reads halves and long integers", async () => {
    const halves = await read(npy(Uint16Array.of(0x3e00, 0xc000, 1, 0x7c00), [4], "<f2"));
    expect([...halves.values]).toEqual([1.5, -2, 2 ** -24, Infinity]);
    expect([...(await read(npy(BigInt64Array.of(-7n), [1], "<i8"))).values]).toEqual([-7]);
  });

  it.each([
    [npy(MATRIX.values, [4, 2]), "truncated"],
    [npy(MATRIX.values, [3], "<c16"), "complex numbers"],
    [npy(MATRIX.values, [1, 3, 2]), "its shape is (1, 3, 2)"],
    [npy(MATRIX.values, [1e6, 1e6]), "more than the limit"],
    [npy(MATRIX.values, [3, 2]).subarray(0, 40), "truncated or corrupt"],
  ])("refuses a bad file (%#)", async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });
});

it("reads an HDF5 file's only matrix, or the one named", async () => {
  await h5wasm.ready;
  function written(name: string, paths: string[]) {
    const file = new h5wasm.File(folder.path(name), "w");
    const group = file.create_group("g");
    group.create_dataset({ name: "time", data: BigInt64Array.of(1n, 2n, 3n) });
    for (const path of paths)
      group.create_dataset({ name: path, data: MATRIX.values, shape: [3, 2] });
    file.close();
    return readFileSync(folder.path(name));
  }
  expect(await read(written("one.h5", ["a"]))).toMatchObject(MATRIX);
  const two = written("two.h5", ["a", "b"]);
  expect([...(await read(two, "g/time")).values]).toEqual([1, 2, 3]);
  await expect(read(two)).rejects.toThrow('it holds "/g/a", "/g/b". Name one');
  await expect(read(two, "/x/y")).rejects.toThrow('it has no dataset "/x/y"');
});
