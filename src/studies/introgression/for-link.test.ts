import { expect, test } from "vitest";
import { mapOf, randomGenotypes, vcfOf } from "../../../test/support/encodings";
import { runStudy } from "../../../test/support/in-process";
import type { Answer } from "../../domains/genetics/answer";
import { answerSection } from "../../domains/genetics/present/tables";
import { bestOfEachPair, byEvidence, membersOf } from "../../domains/genetics/trios/select";
import type { Report } from "../../report/schema";
import { linkFragment } from "../../session/links/share";
import { openLink } from "../../session/open-report";
import { choiceIn, nearestHeld, omissions } from "./held";
import { study, type Parts } from "./study";

const populations = [
  ...Array.from({ length: 20 }, (_, at) => `Population number ${at}`),
  "Outgroup",
];
const data = randomGenotypes(1, { samples: 21, sites: 3000, populations });
const report = await runStudy(
  { "data.vcf": vcfOf(data).replace(/^10\t/gm, "SECRET\t"), "map.txt": mapOf(data) },
  { samples: "3", window: "2", workers: "1" },
);
const whole = report.answer as Answer;
const [strongest] = byEvidence(whole.trios);

async function shared(length: "full" | "short", changes: Partial<Answer> = {}) {
  const link = await linkFragment({ ...report, answer: { ...whole, ...changes } }, length);
  const opened = (await openLink(link)) as Report<Parts>;
  return { link, opened, answer: opened.answer };
}

test("a full link to 1,140 trios fits the address bar, with every cell of the heat map", async () => {
  const { link, answer } = await shared("full");
  expect(whole.trios).toHaveLength(1140);
  expect(link.length).toBeLessThan(198_000);
  const cells = ({ trios }: Answer) => bestOfEachPair(trios).map(membersOf).toSorted();
  expect(cells(answer)).toEqual(cells(whole));
  expect(answerSection(answer).lead[0]).toContain("This link holds 400 of the trios");
});

test("too many windows for a link are left out, and their contigs' names with them", async () => {
  expect(strongest.windows?.length).toBeGreaterThan(2000);
  const { answer } = await shared("full");
  expect(JSON.stringify(answer)).not.toMatch(/SECRET|"windows"/);
});

test("a short link fits a chat message, and holds the strongest trio", async () => {
  const { link, answer } = await shared("short");
  expect(link.length).toBeLessThan(3900);
  expect(membersOf(answer.trios[0])).toEqual(membersOf(strongest));
});

const [weakest, nextWeakest] = byEvidence(whole.trios).toReversed();
const windows = strongest.windows!.filter(({ chrom }) => chrom === "SECRET").slice(0, 5);
const explored = [
  { trio: { ...weakest, windows }, derived: "as-given" as const, windowing: whole.windowing },
];
const view = { trio: JSON.stringify(membersOf(weakest)), derived: "as-given" };

test("a full link keeps the sender's trio, windows and rows, and no contig's name", async () => {
  const { answer } = await shared("full", { explored, first_rows: [membersOf(nextWeakest)] });
  const { trio, derived } = nearestHeld(answer, choiceIn(answer, view));
  expect([trio.statistics, derived]).toEqual([weakest.statistics, "as-given"]);
  expect(trio.windows?.map(({ chrom }) => chrom)).toEqual(Array(5).fill("#1"));
  expect(answer.trios.map(membersOf)).toContainEqual(membersOf(nextWeakest));
  expect(omissions(answer, view)).toEqual(["The table has only 400 of the 1,140 trios."]);
});

test("a short link keeps the sender's trio, and says what it lacks", async () => {
  const { link, answer } = await shared("short", { explored });
  expect(link.length).toBeLessThan(3900);
  expect(omissions(answer, view)).toEqual([
    "The table has only 3 of the 1,140 trios, and there is no heat map.",
    `The windows of ${membersOf(weakest).join(", ")} are left out.`,
  ]);
  expect(omissions(answer, { trio: '["x","y","z"]' })[0]).toMatch(/^The trio x, y, z is not held/);
  expect(omissions(answer, { derived: "as-given" })[0]).toMatch(/so it is shown by the outgroup/);
});

test("a short link's verdict counts the trios that it left out", async () => {
  const significant = new Set(byEvidence(whole.trios).slice(0, 7));
  const trios = whole.trios.map((trio) => ({
    ...trio,
    p_patterson_adjusted: significant.has(trio) ? 0.01 : 1,
  }));
  const verdict = study.verdictOf((await shared("short", { trios })).opened);
  expect(verdict.headline).toContain("in 7 of 1,140 trios");
  expect(verdict).toEqual(
    study.verdictOf({ ...(report as Report<Parts>), answer: { ...whole, trios } }),
  );
});
