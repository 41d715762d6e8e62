/**
 * The compression filters that HDF5 loads as plugins. The library looks into its plugin folder only
 * when it meets a filter that it lacks, and stops at the one that fits. So each is a file there
 * whose content is fetched on first use.
 */

/** The parts of Emscripten's file system that are used here. h5wasm's types leave them out. */
export interface FileSystem {
  mkdirTree(path: string): void;
  createFile(
    parent: string,
    name: string,
    properties: object,
    canRead: boolean,
    canWrite: boolean,
  ): { stream_ops: object };
}

/**
 * The small and the common first, since the library loads every one that it passes. Those for zfp and
 * JPEG call functions that this build of the library lacks.
 */
const PLUGINS = ["lzf", "bz2", "lz4", "blosc", "zstd", "bshuf", "blosc2", "bitgroom", "bitround"];

/** The command carries the plugins inside it, and the site has them as files. */
async function pluginUrls(): Promise<Record<string, string>> {
  if (import.meta.env.SSR) return (await import("./hdf5-filters-inline")).INLINE_PLUGINS;
  return import.meta.glob<string>(
    ["/node_modules/h5wasm-plugins/plugins/*.so", "!**/*{zfp,jpeg}.so"],
    {
      query: "?url&no-inline",
      import: "default",
      eager: true,
    },
  );
}

/** The library cannot wait, and a worker may block. */
function fetchNow(url: string): Uint8Array {
  if (import.meta.env.SSR) return Buffer.from(url.slice(url.indexOf(",") + 1), "base64");
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${url} could not be loaded (${request.status}).`);
  return new Uint8Array(request.response as ArrayBuffer);
}

export async function offerFilters(files: FileSystem, folder: string): Promise<void> {
  const urls = await pluginUrls();
  files.mkdirTree(folder);
  for (const plugin of PLUGINS) {
    const name = `libH5Z${plugin}.so`;
    let bytes: Uint8Array | undefined;
    const contents = (): Uint8Array =>
      (bytes ??= fetchNow(urls[`/node_modules/h5wasm-plugins/plugins/${name}`]));
    Object.defineProperties(files.createFile(folder, name, {}, true, false), {
      contents: { get: contents },
      usedBytes: { get: () => contents().length },
    });
  }
}
