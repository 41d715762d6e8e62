import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { workspace } from "./support/workspace";

const here = workspace();

async function addressIn(output: NodeJS.ReadableStream) {
  for await (const line of createInterface(output)) {
    const [address] = /http:\/\/127\.0\.0\.1:\d+\//.exec(line) ?? [];
    if (address) return address;
  }
  throw new Error("The server ended without printing its address.");
}

test.each(["", "--port=0", "serve --port 0"])("whyslow %s serves the page", async (line) => {
  const server = here.start(line);
  try {
    const response = await fetch(await addressIn(server.stdout));
    expect(await response.text()).toMatch(/^<!doctype html>/i);
    expect(Object.fromEntries(response.headers)).toMatchObject({
      "cross-origin-opener-policy": "same-origin",
      "cross-origin-embedder-policy": "require-corp",
    });
  } finally {
    server.kill();
  }
});

test("a port that was asked for and is taken is bad input", async () => {
  const taken = createServer().listen(0, "127.0.0.1");
  await once(taken, "listening");
  const { status } = here.run(`--port ${(taken.address() as AddressInfo).port}`, {
    timeout: 60_000,
  });
  taken.close();
  expect(status).toBe(2);
});
