/**
 * Serves the dashboard, and one run's events to whoever has the secret. It answers only GET and HEAD,
 * and reads no request's body, so a page can tell it nothing.
 */
import { randomBytes, timingSafeEqual } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { RunEvent } from "../../engine/events";
import { liveFragment, streamPath } from "../../session/live-address";
import { localAddress } from "../address";
import { listenOnLoopback, siteHandler } from "../site-server";

type Kind = RunEvent["type"];

/** With any port, since a tunnel may change it. Any other name could be a stranger's, bound to this address. */
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;
const STREAM_HEADERS = {
  "Content-Type": "text/event-stream",
  "Cache-Control": "no-store",
  "Cross-Origin-Resource-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

const newSecret = (): string => randomBytes(16).toString("hex");

function isSame(given: string, expected: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(expected)];
  return a.length === b.length && timingSafeEqual(a, b);
}

function isFromOwnPage({ headers: { host = "", origin } }: IncomingMessage): boolean {
  return OWN_HOST.test(host) && (origin === undefined || origin === `http://${host}`);
}

export class LiveServer {
  private readonly http = createServer((request, response) => this.answer(request, response));
  private readonly site: ReturnType<typeof siteHandler>;
  private readonly secret = newSecret();
  private ticket: string | null = `/open/${newSecret()}`;
  /** Each event here replaces the last of its kind, so that is all that a late or slow page needs. */
  private readonly latest = new Map<Kind, string>();
  private readonly unsent = new Map<ServerResponse, Set<Kind>>();

  constructor(siteRoot: string) {
    this.site = siteHandler(siteRoot);
  }

  /** `singleUse` leads to `address` once. It is for a browser's command line, which other users can read. */
  async listen(port?: number): Promise<{ address: string; singleUse: string }> {
    const base = localAddress(await listenOnLoopback(this.http, port));
    return {
      address: base + liveFragment(this.secret),
      singleUse: new URL(this.ticket ?? "", base).href,
    };
  }

  get isWatched(): boolean {
    return this.unsent.size > 0;
  }

  send(event: RunEvent): void {
    if (this.latest.has("done")) return;
    this.latest.set(event.type, `data: ${JSON.stringify(event)}\n\n`);
    for (const [stream, kinds] of this.unsent) {
      kinds.add(event.type);
      this.flush(stream, kinds);
    }
  }

  onRequest(listener: () => void): void {
    this.http.on("request", listener);
  }

  close(): void {
    this.http.close();
    this.http.closeAllConnections();
  }

  private flush(stream: ServerResponse, kinds: Set<Kind>): void {
    for (const kind of kinds) {
      if (stream.writableNeedDrain) return;
      kinds.delete(kind);
      stream.write(this.latest.get(kind));
      if (kind === "done") stream.end();
    }
  }

  private openStream(stream: ServerResponse): void {
    const kinds = new Set(this.latest.keys());
    this.unsent.set(stream, kinds);
    stream.on("drain", () => this.flush(stream, kinds));
    stream.on("close", () => this.unsent.delete(stream));
    this.flush(stream.writeHead(200, STREAM_HEADERS), kinds);
  }

  private answer(request: IncomingMessage, response: ServerResponse): void {
    const { method, url = "" } = request;
    if (!isFromOwnPage(request)) return void response.writeHead(403).end();
    if (method === "GET" && isSame(url, `/${streamPath(this.secret)}`))
      return this.openStream(response);
    if (method === "GET" && this.ticket && isSame(url, this.ticket)) {
      this.ticket = null;
      return void response.writeHead(302, { Location: `/${liveFragment(this.secret)}` }).end();
    }
    this.site(request, response);
  }
}
