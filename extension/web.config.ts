/** Builds "Add from my phone" as a static site, into the folder that the server serves. */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { packagedFiles } from "./packaged-files.config";

const here = (path: string) => resolve(import.meta.dirname, path);

/** A report that is opened for printing inherits this page's policy, and has its styles inline. */
function reportStyleHash(): string {
  const style = readFileSync(here("../core/feedveil/contract/report/style.mustache"), "utf8");
  return createHash("sha256").update(`\n${style}`).digest("base64");
}

/** It is in the page, and not in a header, so that it holds on any host. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  `style-src 'self' 'sha256-${reportStyleHash()}'`,
  "img-src 'self' data:",
  "connect-src 'self'",
  "worker-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const packaged: Plugin = {
  name: "packaged",
  transformIndexHtml: (html) => html.replace("%POLICY%", POLICY),
  generateBundle() {
    const shared = ["icon.svg", "licenses/others.txt"].map((path) => ({
      absoluteSrc: here(`public/${path}`),
      relativeDest: path,
    }));
    for (const { absoluteSrc, relativeDest } of [...shared, ...packagedFiles()]) {
      this.emitFile({ type: "asset", fileName: relativeDest, source: readFileSync(absoluteSrc) });
    }
  },
};

export default defineConfig({
  root: here("web"),
  base: "./",
  publicDir: false,
  worker: { format: "es" },
  build: {
    outDir: here("../server/feedveil_server/phone_page"),
    emptyOutDir: true,
    modulePreload: false,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 2000,
  },
  plugins: [
    packaged,
    VitePWA({
      manifest: false,
      injectRegister: false,
      // A new version waits until every tab is closed, so that none mixes two versions' files.
      workbox: {
        globPatterns: ["**/*"],
        globIgnores: ["licenses/*"],
        maximumFileSizeToCacheInBytes: 40 * 2 ** 20,
        inlineWorkboxRuntime: true,
        clientsClaim: true,
        navigateFallback: null,
        ignoreURLParametersMatching: [/.*/],
      },
    }),
  ],
});
