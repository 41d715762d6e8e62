import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { Command } from "@commander-js/extra-typings";
import { errorMessage, InputError } from "../../report/input-error";
import { DEFAULT_PORT, localAddress, LOOPBACK } from "../address";
import { installed } from "../installed";
import { wholeNumber } from "../options";
import { siteServer } from "../site-server";

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, LOOPBACK), "listening");
}

export const command = new Command("serve")
  .summary("serve the dashboard on this machine")
  .description("Serves the dashboard to this machine alone, and prints its address.")
  .option(
    "--port <n>",
    `by default ${DEFAULT_PORT}, or any free port if that is taken`,
    wholeNumber(0, 65_535),
  )
  .action(async ({ port }) => {
    const server = siteServer(installed("web"));
    await listen(server, port ?? DEFAULT_PORT).catch((error: unknown) => {
      if (port === undefined) return listen(server, 0);
      throw new InputError(`Port ${port} cannot be used (${errorMessage(error)}).`);
    });
    const { port: bound } = server.address() as AddressInfo;
    console.log(`whyslow is at ${localAddress(bound)} (Ctrl-C stops it)`);
  });
