/** After any sequence of controls, both links and the saved HTML file show what the sender saw. */
import { pathToFileURL } from "node:url";
import type { Browser, Locator, Page } from "@playwright/test";
import fc from "fast-check";
import { withoutPrivateText } from "../src/domains/profiles/privacy";
import * as write from "../test/support/encodings";
import { scratch } from "../test/support/fixtures";
import { trainingTrace } from "../test/support/programs";
import { downloaded, drop, expect, settle, test } from "./support/app";

const files = scratch(test.afterAll);
/** SEED=n tries other sequences, and SEQUENCES=n more of them. */
const RUNS = {
  seed: Number(process.env.SEED ?? 1),
  numRuns: Number(process.env.SEQUENCES ?? 2),
  endOnFailure: true,
};

/** `share`, from 0 to 1, decides which option or place. A control that is not there is passed over. */
type Control = (page: Page, share: number) => Promise<unknown>;

async function oneOf(all: Locator, share: number) {
  const count = await all.count();
  return count > 0 ? all.nth(Math.floor(share * count)) : null;
}

const click =
  (selector: string): Control =>
  async (page, share) =>
    (await oneOf(page.locator(selector).filter({ visible: true }), share))?.click();

const choose =
  (label: string): Control =>
  async (page, share) => {
    const select = page.getByLabel(label, { exact: true }).and(page.locator("select"));
    const options = await select.locator("option").count();
    if (options > 0) await select.selectOption({ index: Math.floor(share * options) });
  };

const onCanvas =
  (panel: string, act: (canvas: Locator, x: number, share: number) => Promise<unknown>): Control =>
  async (page, share) => {
    const canvas = await oneOf(page.locator(`#${panel} [role=application]`), 0);
    if (canvas)
      await act(canvas, (0.02 + 0.7 * share) * (await canvas.boundingBox())!.width, share);
  };

/** A click may miss, so the arrows follow it to something that is there. */
const pick = (panel: string) =>
  onCanvas(panel, async (canvas, x, share) => {
    await canvas.click({ position: { x, y: 26 } });
    for (let step = 0; step <= (share * 100) % 4; step++) await canvas.press("ArrowDown");
    await canvas.press("ArrowRight");
  });

const inTab =
  (name: string, control: Control): Control =>
  async (page, share) => {
    await page.getByRole("tab", { name }).click();
    await control(page, share);
  };

const ANY_STUDY: Record<string, Control> = {
  tab: click("[role=tab]"),
  finding: click("#findings h3 button"),
  frame: inTab("Flame graph", pick("flame")),
  span: pick("timeline"),
  function: inTab("Functions", click("#functions tbody button")),
  range: onCanvas("timeline", (canvas, x) =>
    canvas.dragTo(canvas, {
      sourcePosition: { x, y: 26 },
      targetPosition: { x: x + 90, y: 26 },
      steps: 2,
    }),
  ),
  fit: onCanvas("timeline", (canvas) => canvas.press("Enter")),
  search: inTab("Flame graph", (page, share) =>
    page.getByLabel("Search functions").fill("ae_"[Math.floor(share * 3)]),
  ),
};

/** What is chosen in each control, and the figures of what is selected. */
async function screenOf(page: Page) {
  // A range is added up over a few tasks before it is shown.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 100)));
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  const texts = async (selector: string) =>
    (await page.locator(selector).allTextContents()).map(withoutPrivateText);
  return {
    verdict: await texts("[data-panel=verdict] h1"),
    tabs: await texts("[data-region=main] [aria-selected=true]"),
    pressed: await texts(":is(#flame, #functions) [aria-pressed=true]"),
    finding: await texts("#findings [aria-expanded=true]"),
    selection: await texts("#selection [aria-live]"),
    trio: await texts("table[aria-label=Trios] tr[data-lit=true]"),
    statistics: (await texts("#statistics table")).slice(0, 1),
    fields: await page
      .locator("main :is(select[aria-label=Variant], #scaling select, input[type=search])")
      .evaluateAll((fields: HTMLInputElement[]) => fields.map(({ value }) => value)),
  };
}

async function expectSameElsewhere(page: Page, browser: Browser) {
  const seen = await screenOf(page);
  await page.getByRole("button", { name: "Share", exact: true }).click();
  const addresses = {
    short: await page.getByLabel("Short link", { exact: true }).inputValue(),
    full: await page.getByLabel("Full link", { exact: true }).inputValue(),
    html: pathToFileURL(files.write("saved.html", await downloaded(page, "Save as HTML"))).href,
  };
  const warned = await page.getByRole("dialog").innerText();
  await page.keyboard.press("Escape");
  expect(addresses.short.length).toBeLessThan(4000);
  await expect(page).toHaveURL(addresses.full);

  for (const [form, address] of Object.entries(addresses)) {
    const other = await browser.newPage({ viewport: page.viewportSize() });
    await other.goto(address);
    await expect.poll(() => screenOf(other), { message: form, timeout: 5000 }).toEqual(seen);
    const omitted = other.getByRole("group", { name: "Not in this link" }).locator("p + p");
    for (const omission of await omitted.allTextContents()) expect(warned).toContain(omission);
    await other.close();
  }
}

/** Each sequence goes on from the screen that the last one left. */
function holdsFor(page: Page, browser: Browser, own: Record<string, Control>) {
  const controls = { ...ANY_STUDY, ...own };
  const step = fc.tuple(fc.constantFrom(...Object.keys(controls)), fc.nat(99));
  return fc.assert(
    fc.asyncProperty(fc.noBias(fc.array(step, { minLength: 5, maxLength: 8 })), async (steps) => {
      for (const [name, percent] of steps) await controls[name](page, percent / 100);
      await expectSameElsewhere(page, browser);
    }),
    RUNS,
  );
}

test("of a trace too large for its Report", async ({ page, browser }) => {
  await drop(page, files.write("trace.json", trainingTrace()));
  await settle(page);
  await holdsFor(page, browser, { libraries: click("#flame input[type=checkbox]") });
});

test("of genotypes, with their variants and their scaling", async ({ page, browser }) => {
  const populations = ["a", "b", "c", "d", "e", "Outgroup"];
  const data = write.randomGenotypes(2, { samples: 12, sites: 900, missing: 0.05, populations });
  await drop(
    page,
    ...Object.entries(write.plinkOf(data)).map(([name, bytes]) => files.write(name, bytes)),
  );
  await settle(page);
  await holdsFor(page, browser, {
    variant: inTab("Flame graph", choose("Variant")),
    beforeAndAfter: click("button:text-is('Before and after')"),
    point: async (on, share) => {
      await inTab("Core scaling", choose("Scaling as"))(on, 0.99);
      await click("#scaling tbody button")(on, share);
    },
    trio: click("#answer tbody button"),
    picker: inTab("Statistics", choose("P2")),
    derived: inTab("Statistics", click("[aria-label='Derived allele'] button")),
  });
});
