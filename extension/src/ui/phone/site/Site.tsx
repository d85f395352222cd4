/** The import as a static site, for a phone with nothing installed. */

import { useEffect, useState } from "preact/hooks";
import { packagedBundle } from "../../../imports/scoring";
import { Problem } from "../../controls";
import { Help } from "../../help/Help";
import { PhoneFlow } from "../PhoneFlow";
import { AddToLog, CHILD_ID } from "./AddToLog";

const loadModel = async () => ({ bundle: await packagedBundle(), strictness: "balanced" as const });

export function Site() {
  const [hash, setHash] = useState(location.hash);
  const [page, detail = ""] = hash.slice(1).split("/");
  useEffect(() => {
    const follow = () => {
      setHash(location.hash);
      scrollTo(0, 0);
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return (
    <>
      <header class="top">
        <span class="brand">
          <img src="icon.svg" alt="" width="32" height="32" />
          Feedveil
        </span>
        <nav aria-label="Pages">
          {page === "help" ? <a href="#chats">Back to your chats</a> : <a href="#help">Get help</a>}
        </nav>
      </header>
      <main class="stack">
        {page === "help" ? <Help detail={detail} /> : <Import />}
        <OfflineNote />
      </main>
    </>
  );
}

function Import() {
  if (!isSecureContext) {
    return <Problem error="Browsers run this page only from an https:// address, or localhost." />;
  }
  return (
    <PhoneFlow loadModel={loadModel} Keep={AddToLog} finishLabel="Make the report">
      <h1>Turn a chat into a report</h1>
      <p>
        Feedveil finds the bullying in a chat, and makes a report for a school or the police. Your
        chats are read on this device, and forgotten when you close this page.
      </p>
      <p class={CHILD_ID ? "notice warm" : "soft"}>
        <b>Parents: do this with your child</b>, not behind their back. These are their private
        chats, so let them choose what goes in.
      </p>
    </PhoneFlow>
  );
}

/** The service worker keeps the program's own files, and sees none of hers. */
function OfflineNote() {
  const [isReady, setReady] = useState(false);
  useEffect(() => {
    // Private windows have none, and the page works without it.
    navigator.serviceWorker
      ?.register("sw.js")
      .then(() => navigator.serviceWorker.ready)
      .then(() => setReady(true), console.warn);
  }, []);
  return isReady ? <p class="soft">This page now works without the internet too.</p> : null;
}
