/** The first release's reports, which had a few fields in place of a whole message. */

import { UNKNOWN_AUTHOR, UNKNOWN_CONVERSATION } from "../domain/message";
import type * as wire from "./protocol/wire";

/** For a family whose server is still of that release. */
export function flatten({ message, assessment, kind, ...rest }: wire.Report): wire.FlatReport {
  const { text, site, author, time, aimed, id, conversation } = message;
  const isExact = time && !time.stated && ["second", "minute"].includes(time.precision);
  return {
    ...rest,
    text,
    site: site || "Unknown",
    sender: author.stated ? null : (author.handle ?? author.name),
    link: id && /^https?:\/\//.test(id) ? id : conversation.address,
    posted_at: isExact ? time.at : null,
    aimed,
    category: assessment?.category ?? null,
    urgent: assessment?.urgent ?? false,
    score: assessment?.score ?? null,
    model: assessment?.model ?? null,
  };
}

/** For a list that the release stored. The server's flat_reports.py reads them alike. */
export function unflatten(flat: Omit<wire.FlatReport, "id">): Omit<wire.Report, "id"> {
  const { shared, seen_at, note, text, site, aimed, category, urgent, sender = null } = flat;
  const isId = site === "Discord" && /^\d+$/.test(sender ?? "");
  const isAssessed = typeof flat.score === "number" || category !== null;
  return {
    shared,
    seen_at,
    ...(note && { note }),
    message: {
      text,
      site,
      author: { ...UNKNOWN_AUTHOR, [isId ? "id" : "handle"]: sender },
      conversation: UNKNOWN_CONVERSATION,
      id: flat.link ?? null,
      time: flat.posted_at ? { at: flat.posted_at, precision: "minute", stated: false } : null,
      aimed,
      origin: "page",
    },
    assessment: isAssessed
      ? {
          score: flat.score ?? 0,
          scores: {},
          category,
          urgent,
          sensitive: category === "identity" || category === "sexual",
          unchecked: null,
          model: flat.model ?? "",
        }
      : null,
  };
}
