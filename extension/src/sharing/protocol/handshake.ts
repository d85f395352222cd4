/** Trades a pairing code for a device's own id and key. */

import { base64url, compactDecrypt, exportJWK, generateKeyPair, type JWK } from "jose";
import { storage } from "wxt/utils/storage";
import { hex } from "./hex";
import type { PairingLink } from "./links";
import { AcceptedSchema, type Audience, AudienceSchema, type Level } from "./messages";
import { type Channel, exchange, UnsealedReply } from "./sealing";
import type { Accept } from "./wire";

/** Kept until a reply arrives: the server gives a used code's device only to the same key. */
const exchangeKey = storage.defineItem<JWK>("session:exchangeKey");

export interface Terms {
  deviceName: string;
  level: Level;
  training: boolean;
}

/** Asks who is inviting. This does not use up the code. */
export async function lookUp(link: PairingLink): Promise<Audience> {
  const channel = await channelFor(link);
  return exchange(channel, "/api/v1/pairing/lookup", {}, AudienceSchema).catch(blameTheCode);
}

export async function accept(link: PairingLink, { deviceName, level, training }: Terms) {
  const privateKey = (await exchangeKey.getValue()) ?? (await newExchangeKey());
  const { kty, crv, x, y } = privateKey;
  const message = {
    public_key: { kty, crv, x, y },
    device_name: deviceName,
    level,
    training,
  } as Accept;
  const { device_id, device_key, update_key, ...audience } = await exchange(
    await channelFor(link),
    "/api/v1/pairing/accept",
    message,
    AcceptedSchema,
  ).catch(blameTheCode);
  const { plaintext } = await compactDecrypt(device_key, privateKey, {
    keyManagementAlgorithms: ["ECDH-ES"],
  });
  await exchangeKey.removeValue();
  const deviceKey = base64url.encode(plaintext);
  return { deviceId: device_id, deviceKey, updateKey: update_key, audience };
}

export async function channelFor({ address, code }: PairingLink): Promise<Channel> {
  const id = hex(await derive(code, "feedveil pairing id", 16));
  return { address, id, key: await derive(code, "feedveil pairing key", 32) };
}

async function derive(code: string, purpose: string, bytes: number): Promise<Uint8Array> {
  const encoder = new TextEncoder();
  const { subtle } = crypto;
  const secret = await subtle.importKey("raw", encoder.encode(code), "HKDF", false, ["deriveBits"]);
  const info = encoder.encode(purpose);
  const algorithm = { name: "HKDF", hash: "SHA-256", salt: new Uint8Array(), info };
  return new Uint8Array(await subtle.deriveBits(algorithm, secret, bytes * 8));
}

async function newExchangeKey(): Promise<JWK> {
  const { privateKey } = await generateKeyPair("ECDH-ES", { crv: "P-256", extractable: true });
  const key = await exportJWK(privateKey);
  await exchangeKey.setValue(key);
  return key;
}

function blameTheCode(error: unknown): never {
  if (error instanceof UnsealedReply && error.status === 401) {
    throw new Error("That code is not known there. Check it, or ask for a new one.");
  }
  throw error;
}
