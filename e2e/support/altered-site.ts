import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { siteServer } from "../../src/cli/site-server";

export const SITE = fileURLToPath(new URL("../../dist/web", import.meta.url));

/** Serves the built site. Its `prelude` runs first in each worker, such as to stand in for another GPU. */
export async function alteredSite() {
  const real = siteServer(SITE);
  const site = { prelude: "", address: "", close };
  const server = createServer((request, response) => {
    const worker = /^\/(assets\/web-worker-[\w-]+\.js)$/.exec(request.url ?? "")?.[1];
    if (!worker || !site.prelude) return void real.emit("request", request, response);
    response.writeHead(200, {
      "Content-Type": "text/javascript",
      "Cross-Origin-Embedder-Policy": "require-corp",
    });
    response.end(`{${site.prelude}}\n${readFileSync(join(SITE, worker), "utf8")}`);
  }).listen(0, "127.0.0.1");
  function close() {
    server.closeAllConnections();
    server.close();
  }
  await once(server, "listening");
  site.address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return site;
}
