/**
 * The only script of the sandbox's frame: it starts a worker for each message from the page. A
 * worker from a blob with no origin is not a secure context in Chromium, and would have no WebGPU.
 */
export const FRAME_SCRIPT =
  "onmessage=({source,data,ports:[tasks,faults]})=>{if(source!==parent)return;" +
  'const worker=new Worker("data:text/javascript;charset=utf-8,"+encodeURIComponent(data));' +
  "worker.onerror=({message})=>faults.postMessage(message);worker.postMessage(0,[tasks])}";

/** The frame inherits the page's policy, so index.html must list this too. A test checks both. */
export const FRAME_SCRIPT_HASH = "sha256-7Uisy3C+Kx0Aq1tMKVYlhhs1LqVTyZdwdlnH9l2Idoo=";

/** It adds to the page's policy. With no 'self', even the site's own files are out of reach. */
const POLICY = `default-src 'none'; script-src '${FRAME_SCRIPT_HASH}' 'wasm-unsafe-eval' blob:; worker-src data:`;

export const FRAME_HTML = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${FRAME_SCRIPT}</script>`;
