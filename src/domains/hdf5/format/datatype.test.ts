import { expect, test } from "vitest";
import { Cursor } from "./cursor";
import { readDatatype } from "./datatype";

function read(hex: string) {
  const bytes = Buffer.from(hex, "hex");
  const file = { name: "test.h5", size: 1e6, base: 0, addressBytes: 8, lengthBytes: 8 };
  return readDatatype(new Cursor(file, bytes, 0, 0, bytes.length, "a header message"));
}

// Types that h5wasm cannot write: their messages in files of h5py 3.16, and its dtype.str for each.
test.for([
  [
    "a Boolean",
    "|b1",
    "180200000100000010080000010000000000080046414c5345000000545255450000000000010000",
  ],
  [
    "an enumeration",
    ">i2",
    "380200000200000010090000020000000000100046414c534500545255450000030001",
  ],
  [
    "a complex number",
    ">c8",
    "360200000800000072000011211f000400000000002000170800177f00000069000411211f000400000000002000170800177f000000",
  ],
  ["a date", "<M8[s]", "15100000080000004e554d50593a3c4d385b735d00000000"],
  [
    "an array of strings",
    "|V16",
    "3a0000002000000001020000001901010010000000100000000100000000000800",
  ],
  [
    "a record with a string",
    "|V12",
    "360200001400000073000019010100100000001000000001000000000008006e0010100800000400000000002000",
  ],
  ["opaque text", "<U5", "15100000140000004e554d50593a3c553500000000000000"],
  ["opaque bytes with another tag", "|V20", "15100000140000004e554d50593a222c0000000000000000"],
  ["a region reference", "|O", "170100000c000000"],
])("%s", ([, dtype, hex]) => {
  expect(read(hex).dtype).toBe(dtype);
});

test.for([
  ["itself", "1700000008000000"],
  ["inside", "3601000008000000720000" + "1700000008000000"],
  ["inside", "1900000010000000" + "1700000008000000"],
  [undefined, "3a0000002000000001020000001901010010000000100000000100000000000800"],
] as const)("a reference: %s", ([expected, hex]) => {
  expect(read(hex).reference).toBe(expected);
});

test("a type that is nested without end is refused", () => {
  expect(() => read("1900000010000000".repeat(5000))).toThrow("nested without end");
});
