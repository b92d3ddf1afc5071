import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vitest/config";

/** Chromium then caches the start bundle compiled whole. The hint must come first, before what Vite puts in front. */
const compiledAtOnce: Plugin = {
  name: "compiled-at-once",
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      for (const file of Object.values(bundle))
        if (file.type === "chunk" && file.isEntry) file.code = `//# allFunctionsCalledOnLoad\n${file.code}`;
    },
  },
};

export default defineConfig({
  base: "/static/app/",
  plugins: [react(), compiledAtOnce],
  build: {
    outDir: "../annotation_server/static/app",
    emptyOutDir: true,
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 700,
  },
  test: { include: ["src/**/*.test.{ts,tsx}"] },
});
