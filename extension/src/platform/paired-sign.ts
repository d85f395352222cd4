import { storage } from "wxt/utils/storage";

/**
 * While the browser is paired, one sentence that says with whom and what is shared. The toolbar
 * icon, the popup and every page show it for as long as it is set: there is no covert mode.
 */
export const pairedSign = storage.defineItem<string>("local:pairedSign");
