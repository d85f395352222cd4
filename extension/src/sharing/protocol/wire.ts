/** Generated from the server's api/messages.py by `make wire-types`. Do not edit. */

export type Wire = Accept | Sync | Audience | Accepted | Receipt;

export interface Accept {
  public_key: PublicKey;
  device_name: string;
  level: "chosen" | "alerts" | "flagged";
  training: boolean;
}
export interface PublicKey {
  kty: "EC";
  crv: "P-256";
  x: string;
  y: string;
}
export interface Sync {
  sequence: number;
  level: "chosen" | "alerts" | "flagged";
  training: boolean;
  known?: Known | null;
  /**
   * @maxItems 500
   */
  reports?: (Report | FlatReport)[];
  /**
   * @maxItems 500
   */
  alerts?: UrgentAlert[];
  /**
   * @maxItems 500
   */
  counts?: Count[];
  /**
   * @maxItems 500
   */
  withdraw?: string[];
  unpair?: boolean;
}
/**
 * What the device knows, so that the server can tell it what it does not.
 */
export interface Known {
  sequence: number;
  revision: string;
  settled: boolean;
  /**
   * @maxItems 500
   */
  adults: string[];
  ended_by: ("child" | "adult") | null;
}
export interface Report {
  id: string;
  shared: "by_child" | "automatically";
  seen_at: string;
  message: Message;
  assessment: Assessment | null;
  kind?:
    | ("insult" | "exclusion" | "identity" | "sexual" | "threat" | "self_harm" | "blackmail")
    | null;
  note?: string | null;
}
export interface Message {
  text: string;
  site: string;
  author: Author;
  conversation: Conversation;
  id: string | null;
  time: Time | null;
  aimed: boolean;
  origin: "page" | "import" | "picture" | "typed";
}
export interface Author {
  id: string | null;
  handle: string | null;
  name: string | null;
  stated: boolean;
}
export interface Conversation {
  id: string | null;
  title: string | null;
  address: string | null;
}
export interface Time {
  at: string;
  precision: "second" | "minute" | "hour" | "day" | "week" | "month" | "year";
  stated: boolean;
}
export interface Assessment {
  score: number;
  scores: {
    [k: string]: number;
  };
  category:
    | ("insult" | "exclusion" | "identity" | "sexual" | "threat" | "self_harm" | "blackmail")
    | null;
  urgent: boolean;
  sensitive: boolean;
  unchecked: ("language" | "length") | null;
  model: string;
}
/**
 * A report as the first release of the extension sends it.
 */
export interface FlatReport {
  id: string;
  shared: "by_child" | "automatically";
  text: string;
  site: string;
  seen_at: string;
  aimed: boolean;
  urgent: boolean;
  category:
    | ("insult" | "exclusion" | "identity" | "sexual" | "threat" | "self_harm" | "blackmail")
    | null;
  sender?: string | null;
  link?: string | null;
  posted_at?: string | null;
  score?: number | null;
  model?: string | null;
  note?: string | null;
}
export interface UrgentAlert {
  id: string;
  seen_at: string;
}
export interface Count {
  day: string;
  count: number;
}
/**
 * Who can read what is shared, and for how long.
 */
export interface Audience {
  child: string | null;
  adults: string[];
  retention_days: number | null;
}
export interface Accepted {
  child: string | null;
  adults: string[];
  retention_days: number | null;
  device_id: string;
  device_key: string;
  update_key: UpdateKey;
}
export interface UpdateKey {
  kty: "OKP";
  crv: "Ed25519";
  x: string;
}
export interface Receipt {
  child: string | null;
  adults: string[];
  retention_days: number | null;
  paired: boolean;
  ended_by: ("child" | "adult") | null;
  stored: string[];
  withdrawn: string[];
  rejected: Rejection[];
  revision: string;
  inventory: Inventory | null;
}
export interface Rejection {
  id: string;
  reason: string;
}
/**
 * What became of all that a device has sent.
 */
export interface Inventory {
  held: string[];
  withdrawn: string[];
  deleted: string[];
  counts: {
    [k: string]: number;
  };
}
