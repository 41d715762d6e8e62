import type { Page } from "@playwright/test";
import { scratch } from "../test/support/fixtures";
import { call, spansOf, traceOf } from "../test/support/programs";
import { storedLinks, storedReport } from "../test/support/stored";
import { drop, expect, settle, test } from "./support/app";

const files = scratch(test.afterAll);
const selection = (page: Page) => page.locator("#selection [aria-live]");
const canvasOf = (page: Page, panel: string) => page.locator(`#${panel}`).getByRole("application");

/** One second of loading, then three of training. */
async function openTrace(page: Page) {
  const program = call(
    "main",
    1,
    0,
    call("load", 1, 1e6),
    call("train", 3, 0, call("backward", 1, 1e6)),
  );
  await drop(page, files.write("run.json", traceOf(spansOf(program))));
  await settle(page);
}

test("the keyboard and the mouse walk, pick, zoom and pan; a search moves no selection", async ({
  page,
}) => {
  await openTrace(page);
  const canvas = canvasOf(page, "flame");
  await canvas.focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await expect(selection(page)).toContainText(/load total 1.00 s \(25%\) self 1.00 s calls 1/);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/part=0\.75/);
  await page.keyboard.press("0");
  await expect(page).not.toHaveURL(/part=/);

  await page.keyboard.press("/");
  await page.keyboard.type("backward");
  await expect(page.locator("#flame [role=status]")).toHaveText("1 match, 75%");
  await expect(page.locator("#timeline [role=status]")).toHaveText("3 matches");
  await page.keyboard.press("Enter");
  await expect(selection(page).locator("strong")).toHaveText("load");

  await canvas.click({ position: { x: 20, y: 55 } });
  await expect(selection(page)).toContainText(/train total 3.00 s \(75%\) self 0 s calls 3/);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await expect(page).toHaveURL(/part=0\.00/);
  await canvas.dragTo(canvas, {
    sourcePosition: { x: 700, y: 30 },
    targetPosition: { x: 100, y: 30 },
  });
  await expect(page).toHaveURL(/part=0\.3/);
});

test("a range of the timeline filters the flame graph and the functions, and a pinch zooms it", async ({
  page,
}) => {
  await openTrace(page);
  const timeline = canvasOf(page, "timeline");
  const { x, y, width } = (await timeline.boundingBox())!;
  const at = (share: number) => ({ x: share * width, y: 30 });
  await timeline.dragTo(timeline, {
    sourcePosition: at(1 / 8),
    targetPosition: at(3 / 8),
    steps: 2,
  });
  await canvasOf(page, "flame").click({ position: { x: 20, y: 30 } });
  await expect(selection(page)).toContainText(/main total (1.00 s|99\d ms) \(100%\)/);
  await page.getByRole("tab", { name: "Functions" }).click();
  await expect(page.locator("#functions").getByRole("row", { name: /^load/ })).toContainText("50%");
  await page.getByRole("button", { name: /^Range/ }).click();
  await expect(page.locator("#functions").getByRole("row", { name: /^load/ })).toContainText("25%");

  const touch = await page.context().newCDPSession(page);
  const fingers = (apart: number) =>
    [-apart, apart].map((by, id) => ({ x: x + width / 2 + by, y: y + 40, id }));
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(50) });
  for (const apart of [100, 200])
    await touch.send("Input.dispatchTouchEvent", {
      type: "touchMove",
      touchPoints: fingers(apart),
    });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect(page).toHaveURL(/times=/);
  const [from, to] = /times=([\d._]+)/.exec(page.url())![1].split("_").map(Number);
  expect(to - from).toBeCloseTo(1, 1);
});

test("the table sorts, and a finding selects its evidence with the share that it gives", async ({
  page,
}) => {
  await drop(page, storedReport("introgression"));
  await page.getByRole("button", { name: /37 times/ }).click();
  await expect(page.locator("#flame")).toHaveAttribute("data-lit", "true");
  await expect(page.getByLabel("Variant", { exact: true })).toHaveValue("As written");
  const evidence = await page.locator("[data-rule=repeated-work]").innerText();
  const share = /allele_frequency takes (\d+%)/.exec(evidence)![1];
  await expect(selection(page)).toContainText(
    new RegExp(`allele_frequency in As writtentotal .* \\(${share}\\)`),
  );

  await page.getByRole("tab", { name: "Functions" }).click();
  await page.getByRole("button", { name: "Calls", exact: true }).click();
  const rows = page.getByRole("table", { name: "Functions" }).locator("tbody tr");
  const calls = (await rows.locator("td:nth-child(2)").allTextContents()).map((text) =>
    Number(text.replaceAll(",", "")),
  );
  expect(calls).toEqual(calls.toSorted((a, b) => b - a));
  await expect(rows.first()).toContainText("allele_frequency");
  await expect(rows.first()).toHaveAttribute("data-lit", "true");
});

test("panels resize and maximise, and a link with the first release's settings opens", async ({
  page,
  site,
}) => {
  await page.goto(
    `${site}#flame=table&finding=0&frame=0_1&${storedLinks("introgression").full.slice(1)}`,
  );
  await settle(page);
  await expect(page.getByRole("tab", { name: "Functions" })).toHaveAttribute(
    "aria-selected",
    "true",
  );
  await expect(page.getByRole("button", { name: /37 times/ })).toHaveAttribute(
    "aria-expanded",
    "true",
  );
  await expect(selection(page)).toContainText("total");

  const widthOf = async () => (await page.locator("#scaling").boundingBox())!.width;
  const before = await widthOf();
  await page.getByRole("separator").last().press("ArrowRight");
  await expect.poll(widthOf).toBeGreaterThan(before + 20);
  await page.getByRole("button", { name: "Maximise Core scaling" }).click();
  await expect.poll(widthOf).toBe(page.viewportSize()!.width);
  await page.keyboard.press("Escape");
  await expect(page.locator("#findings")).toBeVisible();
});
