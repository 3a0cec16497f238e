import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [
    {
      // The 3D graph's packages add style sheets as they load, which the content security policy refuses.
      name: "no-injected-styles",
      transform: (code, id) =>
        id.includes("node_modules") && code.includes("styleInject(")
          ? code.replace(/^styleInject\(\w+\);$/gm, "")
          : null,
    },
  ],
  resolve: { tsconfigPaths: true },
  test: { css: { include: [/tokens/] } },
  build: {
    target: ["safari16.4", "edge111"],
    // The content security policy admits no `data:` URL.
    assetsInlineLimit: 0,
    // The bundle is read from the binary, not over a network.
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
    // For the installers' notices.
    license: { fileName: "licences.md" },
    // "use client" means nothing without a server.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
