/** Encryption at rest, under keys that WebCrypto never gives to any script. */

import { database, type Keys, type Sealed } from "./database";

let loaded: Keys | undefined;

async function keys(): Promise<Keys> {
  loaded ??= (await (await database()).get("keys", "keys")) ?? (await createKeys());
  return loaded;
}

async function createKeys(): Promise<Keys> {
  const { subtle } = crypto;
  const fresh: Keys = {
    seal: await subtle.generateKey({ name: "AES-GCM", length: 256 }, false, ["encrypt", "decrypt"]),
    fingerprint: await subtle.generateKey({ name: "HMAC", hash: "SHA-256" }, false, ["sign"]),
  };
  // Two first callers may race here; both must leave with the keys that were stored.
  const { store, done } = (await database()).transaction("keys", "readwrite", {
    durability: "strict",
  });
  const stored = await store.get("keys");
  await Promise.all([stored ?? store.add(fresh, "keys"), done]);
  return stored ?? fresh;
}

function encode(value: unknown): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(JSON.stringify(value));
}

export async function seal(value: unknown): Promise<Sealed> {
  const iv = crypto.getRandomValues(new Uint8Array(12));
  const key = (await keys()).seal;
  return { iv, data: await crypto.subtle.encrypt({ name: "AES-GCM", iv }, key, encode(value)) };
}

export async function unseal<T>({ iv, data }: Sealed): Promise<T> {
  const plain = await crypto.subtle.decrypt({ name: "AES-GCM", iv }, (await keys()).seal, data);
  return JSON.parse(new TextDecoder().decode(plain));
}

export async function fingerprint(value: unknown): Promise<string> {
  const mac = await crypto.subtle.sign("HMAC", (await keys()).fingerprint, encode(value));
  return btoa(String.fromCharCode(...new Uint8Array(mac)));
}

/** One named JSON value, stored encrypted. */
export function sealedDocument<T>(name: string) {
  return {
    async read(): Promise<T | null> {
      const sealed = await (await database()).get("documents", name);
      return sealed ? unseal<T>(sealed) : null;
    },
    async write(value: T): Promise<void> {
      await (await database()).put("documents", await seal(value), name);
    },
    async remove(): Promise<void> {
      await (await database()).delete("documents", name);
    },
  };
}
