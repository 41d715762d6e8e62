import type { Thread } from "../../../../engine/pool";
import { FRAME_HTML } from "./frame";
import workerUrl from "./worker?worker&url";

/**
 * Workers in a frame with no origin, so no storage, under a policy that allows no request. The
 * user's code never runs in the frame itself, where an endless loop could hold up the page.
 */
export class Sandbox {
  private constructor(
    private readonly frame: HTMLIFrameElement,
    private readonly workerCode: string,
  ) {}

  static async open(): Promise<Sandbox> {
    const response = await fetch(workerUrl);
    if (!response.ok) throw new Error(`The sandbox could not be loaded (HTTP ${response.status}).`);
    const workerCode = await response.text();
    const frame = Object.assign(document.createElement("iframe"), {
      hidden: true,
      title: "Sandbox",
    });
    frame.sandbox.add("allow-scripts");
    frame.srcdoc = FRAME_HTML;
    await new Promise((resolve) => {
      frame.addEventListener("load", resolve);
      document.body.append(frame);
    });
    return new Sandbox(frame, workerCode);
  }

  spawn(): Thread {
    const [tasks, faults] = [new MessageChannel(), new MessageChannel()];
    this.frame.contentWindow?.postMessage(this.workerCode, "*", [tasks.port2, faults.port2]);
    return {
      endpoint: tasks.port1,
      onCrash(listener) {
        faults.port1.addEventListener("message", ({ data }) => listener(String(data)));
        faults.port1.start();
      },
      terminate() {
        tasks.port1.close();
        faults.port1.close();
      },
    };
  }

  /** Ends every worker, whatever it is doing. */
  close(): void {
    this.frame.remove();
  }
}
