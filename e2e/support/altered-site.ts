import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { siteServer } from "../../src/cli/site-server";
import { SITE } from "./app";

/** Opens the built site with `prelude` run first in each of its workers, to stand in for another GPU. */
export async function withAlteredWorkers(page: Page, prelude: string, work: () => Promise<void>) {
  const site = siteServer(SITE);
  const server = createServer((request, response) => {
    const worker = /^\/(assets\/web-worker-[\w-]+\.js)$/.exec(request.url ?? "")?.[1];
    if (!worker) return void site.emit("request", request, response);
    response.writeHead(200, { "Content-Type": "text/javascript" });
    response.end(`{${prelude}}\n${readFileSync(join(SITE, worker), "utf8")}`);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  try {
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    await work();
  } finally {
    server.closeAllConnections();
    server.close();
  }
}
