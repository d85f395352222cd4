import type { Audience } from "../../sharing/protocol/messages";
import { counted } from "../words";

export const WITHDRAWAL_LIMITS =
  "They will see that you withdrew something, and when, but not what. It cannot undo what someone has already read, or reach an export or a backup that they have saved elsewhere.";

export function keptFor({ retention_days }: Audience): string {
  return retention_days === null
    ? "What you share is kept there until someone deletes it."
    : `What you share is kept there for ${counted(retention_days, "day")}, or longer if an adult confirms it, writes a note on it, or has yet to look at something urgent or sent by you.`;
}
