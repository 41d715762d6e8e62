/** Files that mean something other than they seem to, each beside the plain file that it means. */
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { bgzf } from "../../../scripts/samples/bgzf.mjs";
import { differences } from "../../../test/support/close";
import { bcfOf, eigenstratOf, HEADER, mapOf, pgenOf } from "../../../test/support/encodings";
import { plinkOf, randomGenotypes, recordsOf } from "../../../test/support/encodings";
import { tgenoOf, vcfOf } from "../../../test/support/encodings";
import { stats, statsOf } from "../../../test/support/genotypes";

const data = randomGenotypes(5, { samples: 12, sites: 1500, missing: 0.05 });
const map = mapOf(data);
const rows = recordsOf(data).map((record) => record.split("\t"));
const plain = await stats(vcfOf(data), map);

const vcf = (records: string[][], contigs = "") =>
  `##fileformat=VCFv4.2\n${contigs}${[[HEADER, ...data.samples.map(({ name }) => name)], ...records].map((cells) => `${cells.join("\t")}\n`).join("")}`;
const withCalls = (row: string[], call: (cell: string, sample: number) => string) => [
  ...row.slice(0, 9),
  ...row.slice(9).map(call),
];
function inParts(content: string | Buffer, size: number) {
  const bytes = Buffer.from(content);
  const length = Math.ceil(bytes.length / size);
  return Array.from(
    { length },
    (_, at) => new Uint8Array(bytes.subarray(at * size, (at + 1) * size)),
  );
}

test.each([
  ["GT:DP", "%"],
  ["GT:AD:DP:GQ", "0,0:%:0"],
  ["GT:DPR:PL:DP", "0:1000,2000,3000000:%"],
])("a call with DP=0 is missing, in %s", async (format, fields) => {
  let unread = 0;
  const written = rows.map((row, site) =>
    withCalls(row.with(8, format), (cell, sample) => {
      if (cell === ".|.") return (unread++, `0/0:${fields.replace("%", "0")}`);
      const depth = ["10", ".", "7", null][(site + sample) % 4];
      return depth ? `${cell}:${fields.replace("%", depth)}` : cell;
    }),
  );
  const answer = await stats(vcf(written), map);
  expect([answer.trios, answer.set_aside?.zero_depth_calls]).toEqual([plain.trios, unread]);
  const asCalled = await stats(vcf(written), map, { settings: { zeroDepth: "called" } });
  expect(asCalled.trios).toEqual((await stats(vcfOf(data).replaceAll(".|.", "0/0"), map)).trios);
});

describe("a site that was split into several records", async () => {
  const others = [["C"], ["*"], ["T", "C"], ["AT"], []];
  const long = rows.map((row) => row.with(7, "X".repeat(300)));
  const split = long.flatMap((row, site) => {
    const more = others[site % 5].map((alt) => row.with(4, alt));
    return site % 2 ? [row, ...more] : [...more, row];
  });
  const expected = await stats(vcf(rows.filter((_, site) => site % 5 > 2)), map);
  const text = vcf(split);

  test.each([
    ["text", text],
    ["BGZF", bgzf(text, 100)],
    ["gzip", gzipSync(text, { level: 0 })],
    ["a pipe", inParts(text, 70_001)],
  ])("is skipped wherever %s is cut, unless the other is an indel", async (_, content) => {
    const answer = await statsOf({ "a.vcf": content, "map.txt": map }, { workers: 3 });
    expect([answer.trios, answer.set_aside?.split_records]).toEqual([expected.trios, 1800]);
  });

  test("is kept on request", async () => {
    const { counts } = await stats(text, map, { settings: { splitSites: "keep" } });
    expect(counts.skipped.multiallelic).toBe(0);
  });

  test("is skipped in a .bim, whichever allele comes first", async () => {
    const [first, ...rest] = data.sites;
    const files = plinkOf({ ...data, sites: [first, first, ...rest] });
    const bim = String(files["data.bim"]).replace("G\tA", "A\tT");
    const answer = await statsOf({ ...files, "data.bim": bim }, { window: 500 });
    const without = await statsOf(plinkOf({ ...data, sites: rest }), { window: 500 });
    expect(answer.trios).toEqual(without.trios);
  });
});

describe("dXY", () => {
  test("is over the contigs that have records, and unknown if one has no length", async () => {
    const contigs = "##contig=<ID=2,length=9000>\n##contig=<ID=7,length=50000>\n";
    const whole = await stats(vcf(rows, `${contigs}##contig=<ID=10,length=18000>\n`), map);
    expect(whole.sequence_length).toBe(27_000);
    expect((await stats(vcf(rows, contigs), map)).sequence_length).toBeNull();
  });

  // Of P1 and P2, 6 alleles each: 36 pairs at a whole site, and 24 with one call missing.
  const site = (position: number, alt: string, calls: string[], info = ".") =>
    ["1", `${position}`, ".", "A", alt, ".", ".", info, "GT"].concat(
      data.samples.map((_, sample) => calls[sample] ?? "0/0"),
    );
  const allSites = vcf([
    site(1, "G", ["1/1"]),
    site(2, ".", ["./."]),
    site(3, ".", [], "MinDP=3;END=14"),
    site(15, "G", ["0/0", "0/1"]),
  ]);

  test("of all-sites data is per called pair, in windows too", async () => {
    const [{ statistics, windows }] = (await stats(allSites, map, { window: 10 })).trios;
    expect(statistics.dXY.P1_P2).toBe((12 + 6) / (24 + 14 * 36));
    expect(windows?.map((each) => each.dXY_P1_P2)).toEqual([12 / (24 + 9 * 36), 6 / (5 * 36)]);
  });

  test.each(["<*>", "<NON_REF>"])("takes an ALT of %s alone for none", async (alt) => {
    const written = allSites.replaceAll("\tA\t.\t", `\tA\t${alt}\t`);
    expect(await stats(written, map)).toEqual(await stats(allSites, map));
  });

  test("is per base where a length is given", async () => {
    const [{ statistics }] = (await stats(allSites, map, { settings: { length: "100" } })).trios;
    expect(statistics.dXY.P1_P2).toBeCloseTo(18 / 36 / 100, 12);
  });
});

describe("males", async () => {
  const isMale = (sample: number) => sample < 6;
  const on = (chrom: string, halved: boolean) => {
    const sites = data.sites.map(({ position, alleles }) => ({
      chrom,
      position,
      alleles: alleles.map((each, at) => (halved && isMale(at >> 1) ? alleles[at & ~1] : each)),
    }));
    return { ...data, sites };
  };
  const sexed = (list: string | Buffer, unknown: RegExp, male: string) =>
    String(list)
      .split("\n")
      .map((line, sample) => (isMale(sample) ? line.replace(unknown, male) : line))
      .join("\n");
  const asPlink = (chrom: string, halved: boolean) => {
    const files = plinkOf(on(chrom, halved));
    return { ...files, "data.fam": sexed(files["data.fam"], /0\t-9/, "1\t-9") };
  };
  const haploid = rows.map((row) => withCalls(row, (cell, at) => (isMale(at) ? cell[0] : cell)));
  const { df } = (await stats(vcf(haploid), map)).trios[0].statistics;

  test.each(["X", "chrX", "23"])("have one allele on %s", async (chrom) => {
    const text = eigenstratOf(on(chrom, true));
    const listed = { ...text, "data.ind": sexed(text["data.ind"], / U /, " M ") };
    for (const files of [asPlink(chrom, true), listed])
      expect((await statsOf(files)).trios[0].statistics.df).toBe(df);
  });

  test.each(["25", "23"])("have two on %s where they are heterozygous", async (chrom) => {
    const { trios } = await statsOf(asPlink(chrom, false));
    expect(trios[0].statistics.df).toBe(plain.trios[0].statistics.df);
  });
});

test.each([
  [".pgen", pgenOf],
  ["TGENO", tgenoOf],
  ["padded TGENO", (few: typeof data) => tgenoOf(few, 48)],
])("%s gives what the VCF gives", async (_, write) => {
  const few = { ...data, sites: data.sites.slice(0, 101) };
  const [expected] = (await stats(vcfOf(few), map)).trios;
  expect(differences((await statsOf(write(few))).trios[0].sums, expected.sums)).toEqual([]);
});

test("BCF through a pipe gives what the file gives", async () => {
  const many = randomGenotypes(2, { samples: 4, sites: 22_000 });
  const files = { "a.bcf": bcfOf(many), "map.txt": mapOf(many) };
  const piped = await statsOf(
    { ...files, "a.bcf": inParts(files["a.bcf"], 65_537) },
    { workers: 2 },
  );
  expect(piped).toEqual(await statsOf(files));
});

test("too many windows are refused before a bad last line is reached", async () => {
  const sparse = Array.from({ length: 9000 }, (_, at) => rows[0].with(1, `${1000 * (at + 1)}`));
  const refused = stats(`${vcf(sparse)}broken\n`, map, { window: 200, settings: { step: "2" } });
  await expect(refused).rejects.toThrow(/more than 500,000 windows/);
});

test.each([
  ["swapped columns", map.replace(/(\w+)\t(\w+)/g, "$2\t$1")],
  ["a family first", map.replace(/(\w+)\t/g, "family $1 ")],
  ["each sample twice", map.replace(/(\w+)\t/g, "$1 $1 ")],
])("a map with %s is read, and says so", async (_, written) => {
  const { trios, notes } = await stats(vcfOf(data), written);
  expect(trios).toEqual(plain.trios);
  expect(notes[0]).toMatch(/samples in column/);
});

describe("a tree", () => {
  const populations = ["A", "B", "C", "D_d", "Outgroup"];
  const five = randomGenotypes(3, { samples: 10, sites: 200, populations });
  const run = (tree: string) => statsOf({ ...plinkOf(five), "species.nwk": tree });

  test.each([
    "(Outgroup,(((A,D_d),B),C));",
    "[&U] (A:0.1,'D d':1e-3,(B:1,(C:2,(Other,Outgroup)'x y':1)95/100:1)[&h={1,2}]:0.5);\r\n",
    "(C,(B,(A,D_d)))",
  ])("%s says who the sisters are", async (tree) => {
    const { trios } = await run(tree);
    const arranged = trios.map(({ P1, P2, P3 }) => `${[P1, P2].toSorted().join("+")} ${P3}`);
    expect(arranged).toEqual(["A+B C", "A+D_d B", "A+D_d C", "B+D_d C"]);
    for (const { statistics } of trios) expect(statistics.D_patterson).toBeGreaterThan(0);
  });

  test.each([
    ["((A,B),C);", /lacks "D_d"/],
    ["((A,B),(C,D_d);", /character 15: .*brackets are closed/],
    ["((A,B),(C,D_d));((A,C),(B,D_d));", /second tree/],
  ])("%s is refused", (tree, message) => expect(run(tree)).rejects.toThrow(message));
});
