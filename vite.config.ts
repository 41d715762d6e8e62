import react from "@vitejs/plugin-react";
import { defineConfig, type UserConfig } from "vite";

const site: UserConfig = {
  // Relative addresses, so that the site works under any sub-path.
  base: "./",
  plugins: [react()],
  worker: { format: "es" },
  build: { outDir: "dist/web", target: "es2023", chunkSizeWarningLimit: 5000 },
};

/** Everything is bundled, so the installed command has no dependencies. */
const command: UserConfig = {
  publicDir: false,
  ssr: { noExternal: true, external: ["webgpu"] },
  build: {
    outDir: "dist/node",
    target: "node20",
    rolldownOptions: {
      input: { whyslow: "src/cli/main.ts", worker: "src/studies/node-worker.ts" },
      output: { chunkFileNames: "[name]-[hash].js" },
    },
  },
};

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? command : site));
