/** One sealed request and its sealed reply, as docs/api.md lays down. */

import { CompactEncrypt, compactDecrypt } from "jose";
import * as v from "valibot";
import { type Answer, call, textOf } from "./http";

export interface Channel {
  address: string;
  /** The pairing id or the device id. */
  id: string;
  key: Uint8Array;
}

/** Room for an inventory of 300,000 ids. */
const MAX_REPLY_BYTES = 16 * 2 ** 20;

const Envelope = v.pipe(v.string(), v.parseJson(), v.looseObject({ reply_to: v.string() }));
const SealedError = v.object({
  error: v.string(),
  message: v.string(),
  last_sequence: v.optional(v.number()),
});

/** The real server said no. */
export class Declined extends Error {
  constructor(readonly reply: v.InferOutput<typeof SealedError>) {
    super(reply.message);
  }
}

/** Anyone on the network could have sent this, so it must change nothing. */
export class UnsealedReply extends Error {
  constructor(readonly status: number) {
    super(
      status === 429 || status >= 500
        ? "The server is too busy, or has a fault. Try again in a moment."
        : "The computer at that address does not know this browser. If they have put back an old backup or started afresh, unpair and pair again.",
    );
  }
}

export async function exchange<Schema extends v.GenericSchema>(
  { address, id, key }: Channel,
  path: string,
  message: object,
  schema: Schema,
): Promise<v.InferOutput<Schema>> {
  const request = await new CompactEncrypt(new TextEncoder().encode(JSON.stringify(message)))
    .setProtectedHeader({ alg: "dir", enc: "A256GCM", kid: id, typ: "feedveil-request" })
    .encrypt(key);
  const headers = { "Content-Type": "application/jose" };
  const answer = await call(address, path, {
    method: "POST",
    headers,
    body: request,
    maxBytes: MAX_REPLY_BYTES,
  });
  const reply = await openReply(answer, request, key).catch(() => null);
  if (!reply) throw new UnsealedReply(answer.status);
  if (v.is(SealedError, reply)) throw new Declined(reply);
  const result = v.safeParse(schema, reply);
  if (!result.success) throw new Error("This version of Feedveil cannot read the server's reply.");
  return result.output;
}

/** Null for an old reply, or our own request sent back. */
async function openReply(answer: Answer, request: string, key: Uint8Array): Promise<unknown> {
  const { plaintext, protectedHeader } = await compactDecrypt(textOf(answer), key, {
    keyManagementAlgorithms: ["dir"],
    contentEncryptionAlgorithms: ["A256GCM"],
  });
  const reply = v.parse(Envelope, new TextDecoder().decode(plaintext));
  const answersOurs = reply.reply_to === request.split(".").at(-1);
  return protectedHeader.typ === "feedveil-reply" && answersOurs ? reply : null;
}
