import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { errorMessage, InputError } from "../report/input-error";
import { DEFAULT_PORT, LOOPBACK } from "./address";

const HEADERS = new Headers({
  // Cross-origin isolation makes the browser's timer twenty times finer.
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
  "X-Content-Type-Options": "nosniff",
  // A sample that ends in .gz must reach the page still compressed.
  "Content-Encoding": "identity",
});

export function siteHandler(root: string): RequestListener {
  const serve = sirv(root, {
    etag: true,
    setHeaders(response, path) {
      // An asset's name holds a hash of its content, so each worker need not ask for it again.
      const caching = path.startsWith("/assets/") ? "max-age=31536000, immutable" : "no-cache";
      response.setHeaders(HEADERS).setHeader("Cache-Control", caching);
    },
  });
  return (request, response) =>
    ["GET", "HEAD"].includes(request.method ?? "")
      ? serve(request, response)
      : response.writeHead(405).end();
}

export function siteServer(root: string): Server {
  return createServer(siteHandler(root));
}

/** Returns the port. With none given, that is the usual one, or else any that is free. */
export async function listenOnLoopback(server: Server, port?: number): Promise<number> {
  const listen = (on: number): Promise<unknown> => once(server.listen(on, LOOPBACK), "listening");
  await listen(port ?? DEFAULT_PORT).catch((error: unknown) => {
    if (port === undefined) return listen(0);
    throw new InputError(`Port ${port} cannot be used (${errorMessage(error)}).`);
  });
  return (server.address() as AddressInfo).port;
}
