import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { quote } from "../../report/format";
import { errorMessage, InputError } from "../../report/input-error";
import { DEFAULT_PORT, localAddress, LOOPBACK } from "../address";
import { command } from "../command";
import { installed } from "../installed";
import { siteServer } from "../site-server";

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, LOOPBACK), "listening");
}

export default command({
  summary: "serve the dashboard on this machine",
  usage: "[--port N]",
  about: "Serves the dashboard to this machine alone, and prints its address.",
  options: {
    port: { value: "N", help: `by default ${DEFAULT_PORT}, or any free port if that is taken` },
  },
  async run(operands, { port }) {
    if (operands.length > 0)
      throw new InputError(`Put the command first, as in: whyslow ${operands[0]} …`);
    if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 65_536)) {
      throw new InputError(`--port must be a number up to 65535, not ${quote(port)}.`);
    }
    const server = siteServer(installed("web"));
    await listen(server, Number(port ?? DEFAULT_PORT)).catch((error: unknown) => {
      if (port === undefined) return listen(server, 0);
      throw new InputError(`Port ${port} cannot be used (${errorMessage(error)}).`);
    });
    console.log(
      `whyslow is at ${localAddress((server.address() as AddressInfo).port)} (Ctrl-C stops it)`,
    );
  },
});
