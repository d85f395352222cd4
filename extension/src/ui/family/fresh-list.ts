import { useEffect } from "preact/hooks";
import { askFamily } from "../../sharing/requests";

/** Asks the server on opening, as an adult may have deleted something since the last contact. */
export function useFreshList(): void {
  useEffect(() => void askFamily("deliverNow").catch(() => {}), []);
}
