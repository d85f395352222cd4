import { useCallback, useEffect, useState } from "preact/hooks";
import type { WxtStorageItem } from "wxt/utils/storage";
import { messageOf } from "../domain/errors";
import { completeSettings, type Settings } from "../domain/settings";
import { askBackground } from "../platform/app-api";
import { storedSettings } from "../platform/stored-settings";

/** A stored value, kept up to date; undefined until it has been read. */
export function useStored<T>(item: WxtStorageItem<T, Record<string, unknown>>): T | undefined {
  const [value, setValue] = useState<T>();
  useEffect(() => {
    void item.getValue().then(setValue);
    return item.watch((next) => setValue(next));
  }, [item]);
  return value;
}

export function useSettings(): Settings | undefined {
  const stored = useStored(storedSettings);
  return stored && completeSettings(stored);
}

export function changeSettings(change: Partial<Settings>): Promise<void> {
  return askBackground("changeSettings", change);
}

/** Calls `load` at first and on each `reload`. Give it a function that stays the same. */
export function useLoaded<T>(load: () => Promise<T>) {
  const [value, setValue] = useState<T>();
  const { error, attempt } = useAttempt();
  const reload = useCallback(() => attempt(() => load().then(setValue)), [load, attempt]);
  useEffect(() => void reload(), [reload]);
  return { value, setValue, error, reload };
}

/** Runs jobs, and keeps the last one's error to show beside the control that started it. */
export function useAttempt() {
  const [error, setError] = useState<string | null>(null);
  const attempt = useCallback(async (job: () => Promise<unknown>) => {
    try {
      await job();
      setError(null);
    } catch (failure) {
      setError(messageOf(failure));
    }
  }, []);
  return { error, attempt };
}
