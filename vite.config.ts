import react from "@vitejs/plugin-react";
import { defineConfig, type UserConfig } from "vite";

/** On a busy machine Rolldown would print a page about its own speed. */
const checks = { pluginTimings: false };
const LICENCES = { fileName: "bundled-licences.md" };

const site: UserConfig = {
  // Relative addresses, so that the site works under any sub-path.
  base: "./",
  plugins: [react()],
  // Plotly's modules use Node's name for the global object, and import the styles of its maps.
  define: { global: "globalThis" },
  resolve: { alias: { "maplibre-gl/dist/maplibre-gl.css": "data:text/javascript," } },
  worker: { format: "es" },
  build: {
    outDir: "dist/web",
    license: LICENCES,
    target: "es2023",
    chunkSizeWarningLimit: 5000,
    rolldownOptions: {
      checks,
      // V8 then compiles Plotly off the main thread, which halves the longest task of its start.
      output: {
        postBanner: ({ name }) => (name === "plotly" ? "//# allFunctionsCalledOnLoad" : ""),
      },
    },
  },
};

/** The views as one script and one style sheet, to be put inside a saved HTML file. */
const viewer: UserConfig = {
  ...site,
  publicDir: false,
  build: {
    ...site.build,
    emptyOutDir: false,
    license: false,
    cssCodeSplit: false,
    assetsInlineLimit: Infinity,
    modulePreload: false,
    rolldownOptions: {
      checks,
      input: "src/ui/viewer.tsx",
      output: {
        codeSplitting: false,
        entryFileNames: "viewer.js",
        assetFileNames: "viewer[extname]",
      },
    },
  },
};

/** Everything is bundled, so the installed command has no dependencies. */
const command: UserConfig = {
  publicDir: false,
  ssr: { noExternal: true, external: ["webgpu"] },
  build: {
    outDir: "dist/node",
    license: LICENCES,
    target: "node20",
    rolldownOptions: {
      checks,
      input: {
        whyslow: "src/cli/main.ts",
        worker: "src/cli/worker.ts",
        "live-worker": "src/cli/live/worker.ts",
      },
      // Each worker parses it at its start. Names stay, for stack traces.
      output: { chunkFileNames: "[name]-[hash].js", minify: { compress: true, mangle: false } },
    },
  },
};

export default defineConfig(({ isSsrBuild, mode }) =>
  isSsrBuild ? command : mode === "viewer" ? viewer : site,
);
