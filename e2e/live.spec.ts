/** `whyslow record --open`, from the command to the page. */
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { downloaded, expect, test } from "./support/app";

const PYTHON = process.env.PYTHON ?? "python3";

/** It works until it is sent a line. */
const SCRIPT = `import select
import sys


def sum_of_roots(count):
    return sum(number**0.5 for number in range(count))  # a remark of mine


while not select.select([sys.stdin], [], [], 0.02)[0]:
    sum_of_roots(200_000)
print(input())
sys.exit(3)
`;

test.skip(spawnSync(PYTHON, ["-V"]).status !== 0, "It needs Python.");

test("a run is seen while it lasts, and its source is shared only if ticked", async ({ page }, {
  outputDir: cwd,
}) => {
  mkdirSync(cwd, { recursive: true });
  writeFileSync(resolve(cwd, "roots.py"), SCRIPT);
  const whyslow = [resolve("dist/node/whyslow.js"), "record", "--open", "--", PYTHON, "roots.py"];
  const env = { ...process.env, BROWSER: "true" };
  const command = spawn(process.execPath, whyslow, { cwd, env });
  const [printed, ended] = [text(command.stdout), once(command, "exit")];
  try {
    const [address] = /http\S+/.exec(String(await once(command.stderr, "data")))!;
    await page.goto(address);
    const source = page.locator("[data-panel=source]");
    await expect(source).toContainText("a remark of mine");
    await expect(page.locator("[data-panel=flame]")).toBeVisible();
    await expect(page.locator("[data-panel=verdict]")).toContainText("so far");
    await page.reload();
    await expect(source).toContainText("a remark of mine");
    await expect(page.getByRole("button", { name: "Stop watching" })).toBeVisible();

    command.stdin.end("its own input\n");
    await expect(page.locator("main")).toHaveAttribute("data-state", "done");
    expect(page.url()).toMatch(/#(.*&)?report=/);
    expect(page.url()).not.toContain("live=");

    await page.getByRole("button", { name: "Share" }).click();
    const link = page.getByRole("textbox", { name: "Full link" });
    const plain = await link.inputValue();
    expect(await downloaded(page, "Save as HTML")).toContain("a remark of mine");
    await page.getByLabel("Include the source text").check();
    await expect(link).not.toHaveValue(plain);
    await page.goto(await link.inputValue());
    await page.reload();
    await expect(source).toContainText("a remark of mine");
    await page.goto(plain);
    await page.reload();
    await expect(source).toContainText("roots.py");
    await expect(source).not.toContainText("a remark of mine");
  } finally {
    command.kill("SIGINT");
  }
  expect(await ended).toEqual([3, null]);
  expect(await printed).toMatch(/^its own input\n/);
});

test("an address with no run behind it says so", async ({ page, site }) => {
  await page.goto(`${site}#live=0123`);
  await expect(page.getByRole("alert")).toContainText("This run cannot be watched");
  await expect(page.locator("main")).toHaveAttribute("data-state", "error");
});
