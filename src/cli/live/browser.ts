import { spawn } from "node:child_process";

/** Without a display, xdg-open would start a text browser. */
function opener({ env, platform } = process): string[] | undefined {
  if (platform === "win32") return ["rundll32", "url.dll,FileProtocolHandler"];
  const hasDisplay = env.DISPLAY || env.WAYLAND_DISPLAY;
  const program = env.BROWSER || (platform === "darwin" ? "open" : hasDisplay && "xdg-open");
  // The shell leaves it behind: as our child, its CPU time would count as the recorded program's.
  return program ? ["sh", "-c", '"$0" "$1" &', program] : undefined;
}

/** If there is no browser, nothing happens. */
export async function openInBrowser(address: string): Promise<void> {
  const [program, ...args] = opener() ?? [];
  if (!program) return;
  const child = spawn(program, [...args, address], { stdio: "ignore", detached: true });
  await new Promise((resolve) => child.on("exit", resolve).on("error", resolve));
}
