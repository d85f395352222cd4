import { base64url, CompactEncrypt, compactDecrypt } from "jose";
import { vi } from "vitest";

const KEY = new Uint8Array(32).fill(7);
const AUDIENCE = { child: "Sam", adults: ["Mum"], retention_days: 365 };

export const AGREEMENT = {
  deviceId: "device",
  deviceKey: base64url.encode(KEY),
  deviceName: "My computer",
  address: "http://family.invalid",
  updateKey: { kty: "OKP", crv: "Ed25519", x: "x" },
  audience: AUDIENCE,
  level: "flagged",
  training: false,
} as const;

export type Weather = "clear" | "request lost" | "reply lost" | "old reply" | "echo" | "forged";

/**
 * The first release's sync route, in place of `fetch`, behind a network that can be made bad. The
 * browser tests use today's real server.
 */
export class FakeServer {
  weather: Weather = "clear";
  /** Runs after a request has been stored, and before its reply is back. */
  meanwhile = async (_request) => {};
  paired = true;
  adults = AUDIENCE.adults;
  sequence = 0;
  requests = [];
  reports = new Map();
  alerts = new Map();
  counts = new Map();
  #lastReply = "";

  constructor() {
    vi.stubGlobal("fetch", (_address, { body }) => this.#answer(body));
  }

  async #answer(body: string) {
    if (this.weather === "request lost") throw new TypeError("Failed to fetch");
    if (this.weather === "old reply") return new Response(this.#lastReply);
    if (this.weather === "echo") return new Response(body);
    if (this.weather === "forged") return Response.json({ paired: false }, { status: 401 });
    if (body.length > 2 * 2 ** 20) return new Response("", { status: 413 });
    const { plaintext } = await compactDecrypt(body, KEY);
    const request = JSON.parse(new TextDecoder().decode(plaintext));
    const reply = { ...this.#sync(request), reply_to: body.split(".").at(-1) };
    this.#lastReply = await new CompactEncrypt(new TextEncoder().encode(JSON.stringify(reply)))
      .setProtectedHeader({ alg: "dir", enc: "A256GCM", typ: "feedveil-reply" })
      .encrypt(KEY);
    await this.meanwhile(request);
    if (this.weather === "reply lost") throw new TypeError("Failed to fetch");
    return new Response(this.#lastReply);
  }

  #sync(request) {
    this.requests.push(request);
    if (request.known || request.reports.some((report) => report.message)) {
      return { error: "invalid", message: "Extra inputs are not permitted." };
    }
    if (request.sequence <= this.sequence) {
      return { error: "replayed", message: "Replayed.", last_sequence: this.sequence };
    }
    this.sequence = request.sequence;
    if (request.unpair) this.paired = false;
    const stored = [];
    const rejected = [];
    if (this.paired) {
      for (const report of request.reports) {
        if (report.text === "invalid") rejected.push({ id: report.id, reason: "text: Invalid" });
        else stored.push(this.reports.set(report.id, report) && report.id);
      }
      for (const alert of request.alerts) stored.push(this.alerts.set(alert.id, alert) && alert.id);
      for (const { day, count } of request.counts) this.counts.set(day, count);
    }
    for (const id of request.withdraw) {
      for (const table of [this.reports, this.alerts, this.counts]) table.delete(id);
    }
    const audience = { ...AUDIENCE, adults: this.adults };
    return { ...audience, paired: this.paired, stored, rejected, withdrawn: request.withdraw };
  }
}
