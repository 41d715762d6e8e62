import { expect, test } from "vitest";
import { mapOf, randomGenotypes, vcfOf } from "../../../test/support/encodings";
import { runStudy } from "../../../test/support/in-process";
import type { Answer } from "../../domains/genetics/answer";
import { answerSection } from "../../domains/genetics/present/tables";
import { bestOfEachPair, byEvidence, membersOf } from "../../domains/genetics/trios/select";
import { linkFragment } from "../../session/links/share";
import { openLink } from "../../session/open-report";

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

async function shared(length: "full" | "short") {
  const link = await linkFragment(report, length);
  return { link, answer: (await openLink(link)).answer as Answer };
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
