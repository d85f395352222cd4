/** The record as the page shows it: newest first, with the user's changes applied at once. */

import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { type Entry, type EntryChange, withChange } from "../../domain/entry";
import { askBackground } from "../../platform/app-api";
import { useAttempt } from "../hooks";
import { newestFirst } from "./time-shown";

type Edit = (entries: Entry[]) => Entry[];

export function useEntries() {
  const [entries, setEntries] = useState<Entry[]>();
  // Until then, `entries` holds only the latest of a large record.
  const [isWhole, setWhole] = useState(false);
  const [deleted, setDeleted] = useState<string[]>([]);
  const { error, attempt } = useAttempt();
  // A read that is under way does not hold these, and must not undo them when it arrives.
  const editsSinceRead = useRef<Edit[]>([]);

  const read = useCallback(async () => {
    const edits: Edit[] = [];
    editsSinceRead.current = edits;
    const isCurrent = () => editsSinceRead.current === edits;
    const edited = (some: Entry[]) => edits.reduce((all, edit) => edit(all), newestFirst(some));
    let { entries: stored, next } = await askBackground("entriesAfter", { id: "" });
    if (next !== null) {
      const latest = await askBackground("latestEntries");
      if (isCurrent()) setEntries((shown) => shown ?? edited(latest));
    }
    while (next !== null && isCurrent()) {
      const part = await askBackground("entriesAfter", { id: next });
      [stored, next] = [stored.concat(part.entries), part.next];
    }
    if (!isCurrent()) return;
    setEntries(edited(stored));
    setWhole(true);
  }, []);
  useEffect(() => {
    const catchUp = () => void (document.hidden || attempt(read));
    void attempt(read);
    document.addEventListener("visibilitychange", catchUp);
    return () => {
      document.removeEventListener("visibilitychange", catchUp);
      // It stops a read that is under way.
      editsSinceRead.current = [];
    };
  }, [attempt, read]);

  const write = (edit: Edit, request: () => Promise<unknown>) => {
    editsSinceRead.current.push(edit);
    setEntries((all) => all && edit(all));
    return attempt(() =>
      request().catch(async (failure) => {
        await read();
        throw failure;
      }),
    );
  };
  const change = (id: string, change: EntryChange) => {
    const changed: Edit = (all) =>
      all.map((each) => (each.id === id ? withChange(each, change) : each));
    const edit: Edit = "time" in change ? (all) => newestFirst(changed(all)) : changed;
    void write(edit, () => askBackground("changeEntry", { id, change }));
  };
  const remove = (ids: string[]) => {
    const gone = new Set(ids);
    void write(
      (all) => all.filter((each) => !gone.has(each.id)),
      () => askBackground("deleteEntries", { ids }).then(() => setDeleted(ids)),
    );
  };
  const undoRemoval = () => {
    setDeleted([]);
    void attempt(async () => {
      const restored = await askBackground("restoreEntries", { ids: deleted });
      await read();
      if (restored < deleted.length) throw new Error("It was too late to bring all of them back.");
    });
  };
  return {
    entries,
    isWhole,
    error,
    change,
    remove,
    deleted,
    undoRemoval,
    forgetRemoval: () => setDeleted([]),
  };
}
