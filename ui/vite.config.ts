import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { tsconfigPaths: true },
  test: { css: { include: [/tokens/] } },
  build: {
    target: ["safari16.4", "edge111"],
    // The content security policy admits no `data:` URL.
    assetsInlineLimit: 0,
    // The bundle is read from the binary, not over a network.
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
  },
});
