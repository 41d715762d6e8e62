export const LOOPBACK = "127.0.0.1";
export const DEFAULT_PORT = 7317;

export function localAddress(port = DEFAULT_PORT): string {
  return `http://${LOOPBACK}:${port}/`;
}
