import { readFileSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeReport, encodeReport } from "./link";
import { parseReport } from "./parse";

const stored = parseReport(readFileSync("test/format-1/introgression.json", "utf8"), "stored");
const report = { ...stored, lanes: [] };
const link = `https://example.org/app/#flame=time&${await encodeReport(report)}`;
const payloadStart = link.indexOf("report=");

test("a link is the Report's JSON through zlib and base64url", () => {
  const data = link.slice(link.lastIndexOf(".") + 1);
  expect(JSON.parse(String(inflateSync(Buffer.from(data, "base64url"))))).toEqual(report);
});

test("a short link is the same with zlib's preset dictionary, which is fixed for good", async () => {
  const dictionary = readFileSync("src/report/link-dictionary.txt");
  const short = { ...report, pruned: { resolution: 0, shortLink: true } };
  const encoded = await encodeReport(short);
  const data = Buffer.from(encoded.split(".")[2], "base64url");
  expect(JSON.parse(String(inflateSync(data, { dictionary })))).toEqual(short);
  expect(await decodeReport(encoded)).toEqual(short);
  expect(data.readUint32BE(2)).toBe(0x39cc26fd);
});

test("any label and any times come back exactly", async () => {
  const times = fc.array(fc.double({ min: 1e-12, max: 1e9, noNaN: true }), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: "binary" }), times, async (label, seconds) => {
      const changed = { ...report, label, scaling: [{ variant: "x", workers: 1, seconds }] };
      expect(await decodeReport(await encodeReport(changed))).toEqual(changed);
    }),
    { numRuns: 30 },
  );
});

test("a link cut anywhere says that it was cut", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(fc.nat(link.length - 1), fc.nat(payloadStart + 20)),
      async (length) => {
        await expect(decodeReport(link.slice(0, length))).rejects.toThrow(/cut short/);
      },
    ),
  );
});

test("a changed character is noticed", async () => {
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: payloadStart + 20, max: link.length - 3 }), async (at) => {
      const changed = link.slice(0, at) + (link[at] === "A" ? "B" : "A") + link.slice(at + 1);
      await expect(decodeReport(changed)).rejects.toThrow(/damaged/);
    }),
  );
});

test("a link survives an e-mail's line breaks and full stop", async () => {
  expect(await decodeReport(`${link.replace(/.{72}/g, "$&\r\n")}.`)).toEqual(report);
});

test("a link that inflates past the limit is refused", async () => {
  const data = deflateSync(Buffer.alloc(40e6, " ")).toString("base64url");
  await expect(decodeReport(`#report=1.${data.length}.${data}`)).rejects.toThrow(
    /more than 33.6 MB/,
  );
});

test.each([
  [{ format: 2 }, /newer whyslow/],
  [{ ...report, tree: { ...report.tree, depth: report.tree.depth.with(1, 5) } }, /inconsistent/],
  [{ ...report, variants: [{ ...report.variants[0], seconds: [] }] }, /variants.0.seconds/],
  [[], /not a whyslow Report/],
])("a Report that is not ours is refused (%#)", (json, message) => {
  expect(() => parseReport(JSON.stringify(json), "file")).toThrow(message);
});
