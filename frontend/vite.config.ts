import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

export default defineConfig({
  base: "/static/app/",
  plugins: [react()],
  build: {
    outDir: "../annotation_server/static/app",
    emptyOutDir: true,
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    rolldownOptions: {
      output: {
        // Two files, which the browser parses side by side.
        codeSplitting: {
          groups: [
            { name: "react", test: /node_modules.(react|react-dom|scheduler)[\\/]/ },
            { name: "start", tags: ["$initial"], test: (id) => !/main\.tsx|index\.html/.test(id) },
          ],
        },
      },
    },
  },
  test: { include: ["src/**/*.test.{ts,tsx}"] },
});
