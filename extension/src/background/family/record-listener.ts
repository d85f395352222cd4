/** Feeds the queue from the child's record. */

import { type Entry, flat } from "../../domain/flat-entry";
import { pairedSign } from "../../platform/paired-sign";
import { serial } from "../../platform/serial";
import { type LogEvent, listEntries } from "../../record/entries";
import { shareAutomatically, stopAutomatic, takeBack, undecided } from "../../sharing/outbox";
import { hasSensitiveScore } from "../../sharing/sensitive";
import { livePairing } from "../../sharing/state";
import { changeSharing, currentSharing } from "../../sharing/store";
import { rewrittenSites } from "../../sharing/updates/store";
import { withEngine } from "../model";
import { deliverNow, deliverWhenDue } from "./courier";

const inTurn = serial();
const waiting: LogEvent[] = [];

/** Events that come in a burst are handled together. */
export function noteLogEvent(event: LogEvent): Promise<void> {
  waiting.push(event);
  return inTurn(async () => {
    const events = waiting.splice(0);
    if (events.length === 0 || !(await pairedSign.getValue())) return;
    const latest = new Map<string, Entry | null>(
      events.map((event) =>
        "entry" in event ? [event.entry.id, flat(event.entry)] : [event.id, null],
      ),
    );
    const irrelevant = [...latest.keys()].filter((id) => !latest.get(id)?.aimed);
    await changeSharing((sharing) => stopAutomatic(sharing, new Set(irrelevant)));
    await consider([...latest.values()].filter((entry) => entry !== null));
  });
}

/** Finds what a stopped worker logged but did not get to queue, and what has expired since. */
export function catchUp(): Promise<void> {
  return inTurn(async () => {
    const level = livePairing(await currentSharing())?.level ?? "chosen";
    if (level === "chosen") return;
    const entries = (await listEntries()).map(flat);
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
  // Without scores nothing can be ruled out, so each post then waits for approval.
  const texts = fresh.map((entry) => entry.text);
  const results = await withEngine((engine) => engine.score(texts)).catch(() => []);
  const ordinary = new Set(
    fresh.filter((_, index) => results[index] && !hasSensitiveScore(results[index].scores)),
  );
  const isRewritten = await rewrittenSites().catch(() => () => true);
  await changeSharing((sharing) =>
    shareAutomatically(sharing, fresh, (entry) => !ordinary.has(entry) || isRewritten(entry.site)),
  );
  void (fresh.some((entry) => entry.urgent) ? deliverNow() : deliverWhenDue());
}
