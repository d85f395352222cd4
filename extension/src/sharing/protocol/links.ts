/** Addresses, links and codes, as people paste and type them. */

const DEFAULT_PORT = "8470";
const CODE_LENGTH = 28;

export interface PairingLink {
  address: string;
  code: string;
}

export interface FollowLink {
  address: string;
  /** Of the key that signs updates; null for a bare address. */
  thumbprint: string | null;
}

/** A server's origin. With no scheme, it is taken for a laptop at home. */
export function readAddress(text: string): string {
  const [typed = ""] = text.trim().split("#");
  const hasScheme = typed.includes("://");
  const url = URL.parse(hasScheme ? typed : `http://${typed}`);
  if (!url || !/^https?:$/.test(url.protocol) || /\s/.test(typed.trim())) {
    throw new Error("That is not an address. It looks like 192.168.1.20:8470.");
  }
  if (!hasScheme && !/^[^/]*:\d+\s*(\/|$)/.test(typed)) url.port = DEFAULT_PORT;
  return url.origin;
}

/** Crockford's base 32, in which a letter that looks like a digit is read as that digit. */
export function readCode(text: string): string {
  const code = text
    .toUpperCase()
    .replace(/%20|[\s\p{Pd}\p{Cf}]/gu, "")
    .replaceAll("O", "0")
    .replace(/[IL]/g, "1");
  const stray = code.match(/[^0-9A-TV-Z]/u);
  if (stray) throw new Error(`A code never has “${stray[0]}” in it. Check it again.`);
  if (code.length !== CODE_LENGTH) {
    throw new Error(`A code has ${CODE_LENGTH} letters and digits. This one has ${code.length}.`);
  }
  return code;
}

export function readPairingLink(text: string): PairingLink {
  const link = linkIn(text);
  if (link.includes("/follow#"))
    throw new Error("That link is for model updates, not for pairing.");
  const [, code] = link.split("#");
  if (!code) throw new Error("That link is cut short. Copy all of it, with the part after the #.");
  return { address: readAddress(link), code: readCode(code) };
}

export function readFollowLink(text: string): FollowLink {
  const link = linkIn(text);
  if (link.includes("/pair#")) throw new Error("That link is for pairing, not for model updates.");
  return { address: readAddress(link), thumbprint: link.split("#")[1] || null };
}

/** A link is often copied with the message around it. */
function linkIn(text: string): string {
  return text.match(/https?:\/\/[^\s#]+#[\w%-]{28,}/i)?.[0] ?? text.trim();
}
