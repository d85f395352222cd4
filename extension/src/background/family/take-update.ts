/** From a server's offer to a running model. If any step throws, nothing has changed. */

import { parseRules } from "../../domain/sites";
import { type Bundle, createEngine } from "../../engine";
import type { Source } from "../../sharing/family-database";
import { call, textOf } from "../../sharing/protocol/http";
import { highestVersion, install, installedUpdate } from "../../sharing/updates/installed";
import { checkFile, type Offer, type OfferedFile, readOffer } from "../../sharing/updates/offer";
import { runProbes } from "../../sharing/updates/probes";
import { swapEngine } from "../model";

const DOWNLOAD_SECONDS = 240;

export async function takeUpdate(source: Source): Promise<void> {
  const offer = await newOffer(source);
  if (!offer) return;
  const files: Bundle = {};
  for (const [name, file] of Object.entries(offer.files)) {
    files[name] = await download(source, name, file);
  }
  const { "sites.json": rules, ...bundle } = files;
  const sites = JSON.parse(new TextDecoder().decode(rules));
  parseRules(sites);
  const engine = await createEngine(bundle);
  try {
    await runProbes(engine);
    const { version, model, etag } = offer;
    await install(source, { version, model, etag, installedAt: Date.now(), sites }, bundle);
  } catch (error) {
    await engine.close();
    throw error;
  }
  await swapEngine(engine);
}

async function newOffer(source: Source): Promise<(Offer & { etag: string | null }) | null> {
  const installed = await installedUpdate();
  const headers = new Headers(installed?.etag ? { "If-None-Match": installed.etag } : {});
  const answer = await call(source.address, "/api/v1/updates/latest", { headers });
  if (answer.status === 304 || answer.status === 404) return null;
  if (answer.status !== 200) throw new Error(`The server answered with error ${answer.status}.`);
  const offer = await readOffer(textOf(answer), source.key);
  if (offer.version < (await highestVersion(source))) {
    throw new Error("The update is older than one that this browser has already had.");
  }
  // The header is not signed, and a forged "*" would match every later update.
  const etag = answer.headers.get("ETag")?.match(/"[^"]+"/)?.[0] ?? null;
  return offer.version === installed?.version ? null : { ...offer, etag };
}

async function download({ address }: Source, name: string, file: OfferedFile) {
  const options = { maxBytes: file.size, seconds: DOWNLOAD_SECONDS };
  const { body } = await call(address, `/api/v1/updates/files/${file.sha256}`, options);
  await checkFile(name, file, body);
  return body;
}
