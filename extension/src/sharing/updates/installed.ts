/**
 * The update in use, on disk. Its model and its site rules are installed together. Each gives way
 * when a new release of the extension changes the packaged one that it replaced.
 */

import { browser, type PublicPath } from "wxt/browser";
import { PACKAGED_RULES, parseRules, type SiteRule } from "../../domain/sites";
import { isSame } from "../../domain/sites/same";
import type { Bundle } from "../../engine";
import { announceChange } from "../change-signal";
import { DURABLY, database, type Installed, type Source } from "../family-database";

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

/** The update, if its model is the one in use. */
export async function installedModel(): Promise<Installed | null> {
  const update = await installedUpdate();
  return update?.replaced && update.replaced.manifest !== (await packagedManifest())
    ? null
    : update;
}

async function packagedManifest(): Promise<string> {
  return (await fetch(browser.runtime.getURL("/model/manifest.json" as PublicPath))).text();
}

export async function installedBundle(): Promise<Bundle | null> {
  if (!(await installedModel())) return null;
  const stored = await (await database()).get("bundle", "current");
  // The first release kept its three files under these names.
  const { manifest, tokenizer, model } = stored ?? {};
  if (!(manifest && tokenizer && model)) return stored ?? null;
  return { "manifest.json": manifest, "tokenizer.json": tokenizer, "model.onnx": model };
}

/** A site that the update leaves out keeps its packaged rule, and so its protection. */
export function installedRules(): Promise<SiteRule[] | null> {
  rules ??= installedUpdate().then((update) => {
    if (!update) return null;
    const before = update.replaced?.rules ?? PACKAGED_RULES;
    const updated = parseRules(update.sites).filter(({ id }) =>
      isSame(ruleIn(before, id), ruleIn(PACKAGED_RULES, id)),
    );
    const isLeftOut = ({ id }: SiteRule) => !ruleIn(updated, id);
    return [...updated, ...PACKAGED_RULES.filter(isLeftOut)];
  });
  return rules;
}

function ruleIn(rules: SiteRule[], id: string): SiteRule | undefined {
  return rules.find((rule) => rule.id === id);
}

/**
 * Whether posts on the site of this name are read by a rule that the server wrote. A rule says what
 * is the user's own and what is aimed at them, so trusting one would let an update widen sharing.
 */
export async function rewrittenSites(): Promise<(name: string) => boolean> {
  const all = (await installedRules()) ?? [];
  const rewritten = all.filter((rule) => !isSame(rule, ruleIn(PACKAGED_RULES, rule.id)));
  return (name) => {
    // A site that the user added has no rule of its own, and goes by its host name.
    const hosts = PACKAGED_RULES.find((rule) => rule.name === name)?.hosts;
    return rewritten.some(
      (rule) =>
        rule.name === name ||
        (hosts ? rule.hosts.some((host) => hosts.includes(host)) : rule.anyHost),
    );
  };
}

export async function highestVersion({ key }: Source): Promise<number> {
  return (await (await database()).get("versions", key.x)) ?? 0;
}

export async function install({ key }: Source, update: Installed, bundle: Bundle): Promise<void> {
  const replaced = { manifest: await packagedManifest(), rules: PACKAGED_RULES };
  const stores = ["installed", "bundle", "versions"] as const;
  const transaction = (await database()).transaction(stores, "readwrite", DURABLY);
  await Promise.all([
    transaction.objectStore("installed").put({ ...update, replaced }, "current"),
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
