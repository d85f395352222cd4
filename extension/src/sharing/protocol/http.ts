/** The only place where the extension reaches a network. */

export interface Answer {
  status: number;
  headers: Headers;
  body: Uint8Array<ArrayBuffer>;
}

interface Options extends RequestInit {
  maxBytes?: number;
  seconds?: number;
}

/** Sends no cookies, follows no redirect, and stops reading at `maxBytes`. */
export async function call(address: string, path: string, options: Options = {}): Promise<Answer> {
  const { maxBytes = 2 ** 20, seconds = 25, ...init } = options;
  const signal = AbortSignal.timeout(seconds * 1000);
  // Only the network's own steps may be blamed on the network.
  const noAnswer = (cause: unknown): never => {
    const advice = "That computer may be off, on another network, or at a new address.";
    throw new Error(`No answer from ${new URL(address).host}. ${advice}`, { cause });
  };
  const { status, headers, body } = await fetch(address + path, {
    cache: "no-store",
    credentials: "omit",
    redirect: "error",
    referrerPolicy: "no-referrer",
    signal,
    ...init,
  }).catch(noAnswer);

  const reader = body?.getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  while (reader) {
    const { value: chunk } = await reader.read().catch(noAnswer);
    if (!chunk) break;
    size += chunk.length;
    if (size > maxBytes) {
      void reader.cancel();
      throw new Error("The server sent more than it should have.");
    }
    chunks.push(chunk);
  }
  return { status, headers, body: new Uint8Array(await new Blob(chunks).arrayBuffer()) };
}

export function textOf({ body }: Answer): string {
  return new TextDecoder().decode(body);
}
