import { defineContentScript } from "wxt/utils/define-content-script";
import { startOnce } from "../page/start";
import "../page/veil/veil.css";
import { PACKAGED_MATCHES } from "../domain/sites/packaged";

export default defineContentScript({
  matches: PACKAGED_MATCHES,
  runAt: "document_start",
  allFrames: true,
  matchOriginAsFallback: true,
  noScriptStartedPostMessage: true,
  main: startOnce,
});
