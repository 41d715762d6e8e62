import { createServer, type Server } from "node:http";
import sirv from "sirv";

const HEADERS = new Headers({
  // Cross-origin isolation makes the browser's timer twenty times finer.
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
  "X-Content-Type-Options": "nosniff",
  // A sample that ends in .gz must reach the page still compressed.
  "Content-Encoding": "identity",
});

export function siteServer(root: string): Server {
  const serve = sirv(root, {
    etag: true,
    setHeaders(response, path) {
      // An asset's name holds a hash of its content, so each worker need not ask for it again.
      const caching = path.startsWith("/assets/") ? "max-age=31536000, immutable" : "no-cache";
      response.setHeaders(HEADERS).setHeader("Cache-Control", caching);
    },
  });
  return createServer((request, response) =>
    ["GET", "HEAD"].includes(request.method ?? "")
      ? serve(request, response)
      : response.writeHead(405).end(),
  );
}
