import type { Audience } from "../../sharing/protocol/messages";
import { counted } from "../words";

export const WITHDRAWAL_LIMITS =
  "It cannot undo what someone has already read, or reach an export or a backup that they have already made.";

export function keptFor({ retention_days }: Audience): string {
  return retention_days === null
    ? "What you share is kept there until someone deletes it."
    : `What you share is kept there for ${counted(retention_days, "day")}, or longer if an adult confirms it as bullying.`;
}
