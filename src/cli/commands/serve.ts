import { Command, InvalidArgumentError } from "@commander-js/extra-typings";
import { DEFAULT_PORT, localAddress } from "../address";
import { installed } from "../installed";
import { listenOnLoopback, siteServer } from "../site-server";

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("It must be a whole number from 0 to 65535.");
}

export const command = new Command("serve")
  .summary("serve the dashboard on this machine")
  .description("Serves the dashboard to this machine alone, and prints its address.")
  .option("--port <n>", `by default ${DEFAULT_PORT}, or any free port if that is taken`, parsePort)
  .action(async ({ port }) => {
    const bound = await listenOnLoopback(siteServer(installed("web")), port);
    console.log(`whyslow is at ${localAddress(bound)} (Ctrl-C stops it)`);
  });
