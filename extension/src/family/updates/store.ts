/** The update in use, on disk. Its model and its site rules are always switched together. */

import type { Bundle } from "../../engine";
import { PACKAGED_RULES, parseRules, type SiteRule } from "../../rules";
import { announceChange } from "../changes";
import { DURABLY, database, type Installed, type Source } from "../database";

let rules: Promise<SiteRule[] | null> | undefined;

export async function currentSource(): Promise<Source | null> {
  return (await (await database()).get("source", "current")) ?? null;
}

export async function saveSource(source: Source): Promise<void> {
  await (await database()).put("source", source, "current");
  await announceChange();
}

export async function installedUpdate(): Promise<Installed | null> {
  return (await (await database()).get("installed", "current")) ?? null;
}

export async function installedBundle(): Promise<Bundle | null> {
  return (await (await database()).get("bundle", "current")) ?? null;
}

/** A site that the update leaves out keeps its packaged rule, and so its protection. */
export function installedRules(): Promise<SiteRule[] | null> {
  rules ??= installedUpdate().then((update) => {
    if (!update) return null;
    const updated = parseRules(update.sites);
    const isLeftOut = (rule: SiteRule) => !updated.some(({ id }) => id === rule.id);
    return [...updated, ...PACKAGED_RULES.filter(isLeftOut)];
  });
  return rules;
}

export async function highestVersion({ key }: Source): Promise<number> {
  return (await (await database()).get("versions", key.x)) ?? 0;
}

export async function install({ key }: Source, update: Installed, bundle: Bundle): Promise<void> {
  const stores = ["installed", "bundle", "versions"] as const;
  const transaction = (await database()).transaction(stores, "readwrite", DURABLY);
  await Promise.all([
    transaction.objectStore("installed").put(update, "current"),
    transaction.objectStore("bundle").put(bundle, "current"),
    transaction.objectStore("versions").put(update.version, key.x),
    transaction.done,
  ]);
  rules = undefined;
}

export async function removeSourceAndUpdate(): Promise<void> {
  const stores = ["source", "installed", "bundle"] as const;
  const transaction = (await database()).transaction(stores, "readwrite", DURABLY);
  const removals = stores.map((name) => transaction.objectStore(name).clear());
  await Promise.all([...removals, transaction.done]);
  rules = undefined;
  await announceChange();
}
