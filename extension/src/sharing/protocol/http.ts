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
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  try {
    const response = await fetch(address + path, {
      cache: "no-store",
      credentials: "omit",
      redirect: "error",
      referrerPolicy: "no-referrer",
      signal: AbortSignal.timeout(seconds * 1000),
      ...init,
    });
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > maxBytes) break;
      chunks.push(chunk);
    }
    const { status, headers } = response;
    if (size <= maxBytes) return { status, headers, body: await new Blob(chunks).bytes() };
  } catch (cause) {
    const advice = "That computer may be off, on another network, or at a new address.";
    throw new Error(`No answer from ${new URL(address).host}. ${advice}`, { cause });
  }
  throw new Error("The server sent more than it should have.");
}

export function textOf({ body }: Answer): string {
  return new TextDecoder().decode(body);
}
