import type { Thread } from "./pool";

/**
 * Starts the module at `url` from a blob, so that the page's content security policy binds it too.
 * A worker that dies silently fires no event, so it holds a Web Lock: we get it when it is gone.
 */
export function spawnWebThread(url: string): Thread {
  const lock = `whyslow-worker-${Math.random()}`;
  const source = `import ${JSON.stringify(url)};
    navigator.locks?.request("${lock}", () => new Promise(() => postMessage("${lock}")));`;
  const blobUrl = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(blobUrl, { type: "module" });
  let terminated = false;
  return {
    endpoint: worker,
    onCrash(listener) {
      const crashed = (reason: string): void => {
        if (!terminated) listener(reason);
      };
      worker.addEventListener("error", (event) => {
        event.preventDefault();
        crashed(event.message || "its script could not be loaded");
      });
      worker.addEventListener("message", ({ data }) => {
        if (data === lock) void navigator.locks.request(lock, () => crashed("it stopped"));
      });
    },
    terminate() {
      terminated = true;
      worker.terminate();
      URL.revokeObjectURL(blobUrl);
    },
  };
}
