/** Which notices have been shown. They name sites, so only keyed hashes reach the disk. */

import { storage } from "wxt/utils/storage";
import { serial } from "../platform/serial";
import { fingerprint } from "../record/vault";

const shown = storage.defineItem<string[]>("local:noticesShown", { fallback: [] });
const shownPrivately = storage.defineItem<string[]>("session:noticesShown", { fallback: [] });
const inTurn = serial();

export function isFirstTime(notice: string, isPrivate: boolean): Promise<boolean> {
  return inTurn(async () => {
    const [list, key] = isPrivate ? [shownPrivately, notice] : [shown, await fingerprint(notice)];
    const before = await list.getValue();
    if (before.includes(key)) return false;
    await list.setValue([...before, key]);
    return true;
  });
}
