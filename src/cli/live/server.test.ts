import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { secretIn } from "../../session/live-address";
import { LiveServer } from "./server";

const START = { type: "start", start: { study: "program" } };
const DONE = { type: "done", finished: { report: { source: "private" } } };
const progress = (stage: string) => ({ type: "progress", progress: { stage } });

async function started() {
  const server = new LiveServer("public");
  const { address, singleUse } = await server.listen(0);
  onTestFinished(() => server.close());
  server.send(START);
  const { port, hash } = new URL(address);
  const stream = `/live/${secretIn(hash)}`;
  async function ask(path: string, options = {}) {
    const [response] = await once(
      request({ host: "127.0.0.1", port, path, ...options }).end(),
      "response",
    );
    return response;
  }
  return { server, ask, port, hash, stream, ticket: new URL(singleUse).pathname };
}

const eventsIn = async (response) =>
  (await text(response)).match(/(?<=^data: ).*/gm)?.map((line) => JSON.parse(line));

test("a late page gets the latest of each event, then the rest as they come", async () => {
  const { server, ask, stream } = await started();
  for (const stage of ["one", "two"]) server.send(progress(stage));
  expect(server.isWatched).toBe(false);
  const response = await ask(stream);
  expect(server.isWatched).toBe(true);
  for (const event of [progress("three"), DONE, progress("late")]) server.send(event);
  expect(await eventsIn(response)).toEqual([START, progress("two"), progress("three"), DONE]);
  expect(await eventsIn(await ask(stream))).toEqual([START, progress("three"), DONE]);
});

test("a page that does not read is sent no backlog, and still gets the Report", async () => {
  const { server, ask, stream } = await started();
  const response = await ask(stream);
  for (let count = 0; count < 50; count++) server.send(progress("x".repeat(1e5)));
  server.send(DONE);
  const events = await eventsIn(response);
  expect(events.length).toBeLessThan(10);
  expect(events.at(-1)).toEqual(DONE);
});

test("the stream needs the secret, this machine's name and its own origin", async () => {
  const { server, ask, port, stream } = await started();
  server.send(DONE);
  const other = (await started()).stream;
  const tunnel = { host: "localhost:9000", origin: "http://localhost:9000" };
  const cases = [
    [200, stream, {}],
    [200, stream, { headers: tunnel }],
    [404, other, {}],
    [404, stream.slice(0, -1), {}],
    [404, "/live/", {}],
    [403, stream, { headers: { host: `example.org:${port}` } }],
    [403, stream, { headers: { host: `localhost.example.org:${port}` } }],
    [403, "/icon.svg", { headers: { host: "example.org" } }],
    [403, stream, { headers: { origin: "https://example.org" } }],
    [403, stream, { headers: { origin: "http://127.0.0.1:1" } }],
    [403, stream, { headers: { origin: "null" } }],
    ...["POST", "PUT", "DELETE", "OPTIONS"].map((method) => [405, stream, { method }]),
  ];
  for (const [status, path, options] of cases) {
    const response = await ask(path, options);
    const isShown = (await text(response)).includes("private");
    expect([response.statusCode, isShown], JSON.stringify(options)).toEqual([
      status,
      status === 200,
    ]);
    expect(response.headers["access-control-allow-origin"]).toBeUndefined();
  }
});

test("the browser's address gives the secret once", async () => {
  const { ask, hash, ticket } = await started();
  expect(ticket).not.toContain(secretIn(hash));
  expect((await ask(ticket)).headers.location).toBe(`/${hash}`);
  expect((await ask(ticket)).statusCode).toBe(404);
});

test.each(["#live=../samples/a", "#live=", "#live=ab&report=1"])("%s names no stream", (hash) => {
  expect(secretIn(hash)).toBeUndefined();
});
