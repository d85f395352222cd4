/** The checks on a signed offer and its files. Nothing here reads a network or a disk. */

import { compactVerify, importJWK } from "jose";
import * as v from "valibot";
import { messageOf } from "../../domain/errors";
import { hex } from "../protocol/hex";
import type { UpdateKey } from "../protocol/messages";

const NEWEST_FORMAT = 2;
const MAX_FILES = 32;
const MAX_BYTES = 32 * 2 ** 20;

const Whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const FileSchema = v.object({ sha256: v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/)), size: Whole });
const Envelope = v.pipe(v.string(), v.parseJson(), v.looseObject({ format: Whole }));
const OfferSchema = v.object({
  format: Whole,
  version: Whole,
  model: v.string(),
  files: v.pipe(
    v.record(v.string(), FileSchema),
    v.maxEntries(MAX_FILES),
    v.check((files) => "manifest.json" in files && "sites.json" in files),
  ),
});

export type Offer = v.InferOutput<typeof OfferSchema>;
export type OfferedFile = v.InferOutput<typeof FileSchema>;

export async function readOffer(signed: string, key: UpdateKey): Promise<Offer> {
  // Apart from the check itself, so that a browser's failing is not taken for a forgery.
  const verifier = await importJWK(key, "Ed25519").catch((cause) => {
    throw new Error(`This browser cannot check the update's signature: ${messageOf(cause)}`);
  });
  const verified = await compactVerify(signed, verifier, { algorithms: ["Ed25519"] }).catch(
    () => null,
  );
  if (verified?.protectedHeader.typ !== "feedveil-update") {
    throw new Error("The update was not signed by the server that you follow.");
  }
  const envelope = v.safeParse(Envelope, new TextDecoder().decode(verified.payload));
  if (envelope.success && envelope.output.format > NEWEST_FORMAT) {
    throw new Error("The update is too new for this version of Feedveil.");
  }
  const offer = v.safeParse(OfferSchema, envelope.output);
  if (!offer.success) throw new Error("The update's description is damaged.");
  const bytes = Object.values(offer.output.files).reduce((sum, file) => sum + file.size, 0);
  if (bytes > MAX_BYTES) throw new Error("The update is over the limit of 32 MiB.");
  return offer.output;
}

export async function checkFile(
  name: string,
  { size, sha256 }: OfferedFile,
  bytes: Uint8Array<ArrayBuffer>,
): Promise<void> {
  if (bytes.length !== size) throw new Error(`The update arrived incomplete (${name}).`);
  if (hex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))) !== sha256) {
    throw new Error(`The update was altered on its way (${name}).`);
  }
}
