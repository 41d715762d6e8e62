/** Apart from hdf5-filters.ts, so that the site's build leaves these megabytes out. */
export const INLINE_PLUGINS = import.meta.glob<string>(
  ["/node_modules/h5wasm-plugins/plugins/*.so", "!**/*{zfp,jpeg}.so"],
  {
    query: "?url&inline",
    import: "default",
    eager: true,
  },
);
