import { defineConfig } from "wxt";
import { lazyLanguageTables } from "./lazy-tables.config";
import { packagedFiles } from "./packaged-files.config";
import { OLDEST_BROWSERS } from "./src/platform/oldest-browsers";
import { SHARED_DATA } from "./src/sharing/shared-data";

export default defineConfig({
  srcDir: "src",
  outDir: process.env.FEEDVEIL_EXTENSION_DIR ?? ".output",
  manifestVersion: 3,
  imports: false,
  vite: () => ({ plugins: [lazyLanguageTables] }),
  // `npm run zip:sources` does it, as the build also needs files from outside this folder.
  zip: { name: "feedveil", zipSources: false },
  manifest: ({ browser }) => ({
    name: "Feedveil",
    // docs/stores.md gives the reason for each.
    permissions: [
      "activeTab",
      "alarms",
      "contextMenus",
      "scripting",
      "storage",
      "unlimitedStorage",
    ],
    options_ui: { page: "app.html#settings", open_in_tab: true },
    optional_host_permissions: ["*://*/*"],
    commands: {
      "hide-all": {
        description: "Hide all comments for a while, or bring them back",
        suggested_key: { default: "Alt+Shift+H" },
      },
      "pick-post": {
        description: "Cover or save a post",
        // Chromium keeps Alt+Shift+P for itself, and silently assigns nothing.
        suggested_key: { default: browser === "firefox" ? "Alt+Shift+P" : "Alt+Shift+V" },
      },
    },
    content_security_policy: {
      extension_pages: "script-src 'self' 'wasm-unsafe-eval'; object-src 'none'",
    },
    ...(browser === "chrome" && {
      minimum_chrome_version: `${OLDEST_BROWSERS.chrome}`,
      storage: { managed_schema: "managed-schema.json" },
    }),
    ...(browser === "firefox" && {
      browser_specific_settings: {
        gecko: {
          id: "feedveil@feedveil",
          strict_min_version: `${OLDEST_BROWSERS.firefox}.0`,
          data_collection_permissions: { required: ["none"], optional: SHARED_DATA },
        },
        gecko_android: { strict_min_version: `${OLDEST_BROWSERS.firefox_android}.0` },
      },
    }),
  }),
  hooks: {
    // To reach tabs that were open before the install: the content scripts' sites, and no more.
    "build:manifestGenerated": (_, manifest) => {
      const matches = manifest.content_scripts?.flatMap((script) => script.matches ?? []);
      manifest.host_permissions = [...new Set(matches)];
      for (const script of manifest.content_scripts ?? [])
        script.matches = manifest.host_permissions;
    },
    "build:publicAssets": (_, files) => {
      files.push(...packagedFiles());
    },
  },
});
