import { defineBackground } from "wxt/utils/define-background";

// As a module, so that the wasm stays a file instead of being inlined.
export default defineBackground({ type: "module", main() {} });
