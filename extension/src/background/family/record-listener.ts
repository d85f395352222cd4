/** Feeds the queue from the child's record. */

import type { Entry } from "../../domain/entry";
import { pairedSign } from "../../platform/paired-sign";
import { serial } from "../../platform/serial";
import { type LogEvent, listEntries } from "../../record/entries";
import {
  alertLate,
  amend,
  shareAutomatically,
  stopAutomatic,
  takeBack,
  undecided,
} from "../../sharing/outbox";
import { isPending, livePairing } from "../../sharing/state";
import { changeSharing, currentSharing } from "../../sharing/store";
import { rewrittenSites } from "../../sharing/updates/installed";
import { deliverNow, deliverWhenDue } from "./courier";

const RETRIES_PER_CATCH_UP = 10;

const inTurn = serial();
const waiting: LogEvent[] = [];

/** Events that come in a burst are handled together. */
export function noteLogEvent(event: LogEvent): Promise<void> {
  waiting.push(event);
  return inTurn(async () => {
    const events = waiting.splice(0);
    if (events.length === 0 || !(await pairedSign.getValue())) return;
    const latest = new Map<string, Entry | null>(
      events.map((event) => ("entry" in event ? [event.entry.id, event.entry] : [event.id, null])),
    );
    const irrelevant = [...latest.keys()].filter((id) => !latest.get(id)?.message.aimed);
    await changeSharing((sharing) => stopAutomatic(sharing, new Set(irrelevant)));
    const graver = events.flatMap(
      (one) => ("entry" in one && one.becameUrgent && latest.get(one.entry.id)) || [],
    );
    if (graver.length > 0) {
      await changeSharing((sharing) => alertLate(sharing, graver));
      void deliverNow();
    }
    const changed = events.flatMap(
      (one) => (one.event === "changed" && latest.get(one.entry.id)) || [],
    );
    if (changed.length > 0) await passOnChanges(changed);
    await consider([...latest.values()].filter((entry) => entry !== null));
  });
}

/** Finds what a stopped worker logged but did not get to queue, and what has expired since. */
export function catchUp(): Promise<void> {
  return inTurn(async () => {
    const pairing = livePairing(await currentSharing());
    if (!pairing || pairing.level === "chosen") return;
    // Retries can come twice a minute, which is too often to read the whole record.
    if (pairing.trouble && pairing.trouble.failures % RETRIES_PER_CATCH_UP !== 1) return;
    const entries = await listEntries();
    const present = new Set(entries.map((entry) => entry.id));
    await changeSharing((sharing) =>
      takeBack(sharing, (item) => item.status === "held" && !present.has(item.entryId)),
    );
    await consider(entries);
  });
}

async function consider(entries: Entry[]): Promise<void> {
  const fresh = undecided(await currentSharing(), entries);
  if (fresh.length === 0) return;
  const mustWait = await readByRewrittenRules();
  await changeSharing((sharing) => shareAutomatically(sharing, fresh, mustWait));
  void (fresh.some((entry) => entry.assessment?.urgent) ? deliverNow() : deliverWhenDue());
}

async function passOnChanges(entries: Entry[]): Promise<void> {
  const mustWait = await readByRewrittenRules();
  const { items } = await changeSharing((sharing) => amend(sharing, entries, mustWait));
  if (items.some((item) => item.isAmended && isPending(item))) void deliverWhenDue();
}

async function readByRewrittenRules(): Promise<(entry: Entry) => boolean> {
  const isRewritten = await rewrittenSites().catch(() => () => true);
  return ({ message }) => isRewritten(message.site);
}
