import { useEffect, useState } from "preact/hooks";
import type { WxtStorageItem } from "wxt/utils/storage";

/** A stored value that changes at once as the user types, and follows what they do in other tabs. */
export function useDraft<T>(item: WxtStorageItem<T, Record<string, unknown>>) {
  const [value, setValue] = useState<T>();
  useEffect(() => {
    const read = () => void item.getValue().then(setValue);
    read();
    addEventListener("focus", read);
    document.addEventListener("visibilitychange", read);
    return () => {
      removeEventListener("focus", read);
      document.removeEventListener("visibilitychange", read);
    };
  }, [item]);
  const change = (next: T) => {
    setValue(next);
    void item.setValue(next);
  };
  return [value, change] as const;
}
