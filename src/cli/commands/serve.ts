import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { Command, InvalidArgumentError } from "@commander-js/extra-typings";
import { errorMessage, InputError } from "../../report/input-error";
import { DEFAULT_PORT, localAddress, LOOPBACK } from "../address";
import { installed } from "../installed";
import { siteServer } from "../site-server";

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("It must be a whole number from 0 to 65535.");
}

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, LOOPBACK), "listening");
}

export const command = new Command("serve")
  .summary("serve the dashboard on this machine")
  .description("Serves the dashboard to this machine alone, and prints its address.")
  .option("--port <n>", `by default ${DEFAULT_PORT}, or any free port if that is taken`, parsePort)
  .action(async ({ port }) => {
    const server = siteServer(installed("web"));
    await listen(server, port ?? DEFAULT_PORT).catch((error: unknown) => {
      if (port === undefined) return listen(server, 0);
      throw new InputError(`Port ${port} cannot be used (${errorMessage(error)}).`);
    });
    const { port: bound } = server.address() as AddressInfo;
    console.log(`whyslow is at ${localAddress(bound)} (Ctrl-C stops it)`);
  });
