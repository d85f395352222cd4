import { resolve } from "node:path";
import { defineConfig } from "wxt";

const BUNDLE_FOLDER = resolve(
  process.env.FEEDVEIL_BUNDLE ?? resolve(import.meta.dirname, "../core/feedveil/model"),
);
const BUNDLE_FILES = ["manifest.json", "tokenizer.json", "model.onnx"];

export default defineConfig({
  srcDir: "src",
  outDir: process.env.FEEDVEIL_EXTENSION_DIR ?? ".output",
  manifestVersion: 3,
  imports: false,
  manifest: ({ browser }) => ({
    name: "Feedveil",
    permissions: ["storage"],
    content_security_policy: {
      extension_pages: "script-src 'self' 'wasm-unsafe-eval'; object-src 'none'",
    },
    ...(browser === "firefox" && {
      browser_specific_settings: {
        gecko: {
          id: "feedveil@feedveil",
          strict_min_version: "140.0",
          data_collection_permissions: { required: ["none"] },
        },
      },
    }),
  }),
  hooks: {
    "build:publicAssets": (_, files) => {
      for (const name of BUNDLE_FILES) {
        files.push({ absoluteSrc: resolve(BUNDLE_FOLDER, name), relativeDest: `model/${name}` });
      }
    },
  },
});
