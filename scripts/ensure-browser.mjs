import { spawnSync } from "node:child_process";
import { findBrowser } from "./find-browser.mjs";

const asRoot = process.getuid?.() === 0 ? "" : "sudo -n ";
const WAYS = [
  { command: "npx playwright install --no-shell chromium", timeout: 120_000 },
  {
    command: `${asRoot}sh -c "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium-headless-shell"`,
  },
];

for (const { command, timeout } of WAYS) {
  if (findBrowser()) break;
  console.log(`No Chromium or Chrome found. Trying: ${command}`);
  spawnSync(command, { shell: true, stdio: "inherit", timeout });
}
if (!findBrowser()) {
  console.error(
    "The browser tests need Chromium or Chrome. Install one (sudo apt-get install chromium), or set CHROME_PATH.",
  );
  process.exit(1);
}
