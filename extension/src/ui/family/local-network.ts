/**
 * A browser may want the user's leave before anything reaches a computer at home, and it can ask
 * only on behalf of a page. So the page knocks first, before the background needs to.
 */

import { call } from "../../sharing/protocol/http";

/** Long enough to read the browser's question. */
const SECONDS = 45;

export async function knock(address: string): Promise<void> {
  try {
    await call(address, "/healthz", { seconds: SECONDS });
  } catch (cause) {
    throw new Error(
      `No answer from ${new URL(address).host}. Check the address, that Feedveil is running there, and that you are on the same Wi-Fi. If your browser asks about devices on your local network, allow it.`,
      { cause },
    );
  }
}
