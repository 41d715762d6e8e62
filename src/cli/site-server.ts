import { createServer, type Server } from "node:http";
import sirv from "sirv";

const HEADERS = new Headers({
  // Cross-origin isolation makes the browser's timer twenty times finer.
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
  "X-Content-Type-Options": "nosniff",
  "Cache-Control": "no-cache",
  // A sample that ends in .gz must reach the page still compressed.
  "Content-Encoding": "identity",
});

export function siteServer(root: string): Server {
  const serve = sirv(root, { etag: true, setHeaders: (response) => response.setHeaders(HEADERS) });
  return createServer((request, response) =>
    ["GET", "HEAD"].includes(request.method ?? "")
      ? serve(request, response)
      : response.writeHead(405).end(),
  );
}
