/** The report: one page of HTML that needs no other file, and prints well. */

import Mustache from "mustache";
import details from "../../../core/feedveil/contract/report/details.mustache?raw";
import listing from "../../../core/feedveil/contract/report/listing.mustache?raw";
import page from "../../../core/feedveil/contract/report/page.mustache?raw";
import style from "../../../core/feedveil/contract/report/style.mustache?raw";
import summary from "../../../core/feedveil/contract/report/summary.mustache?raw";
import { arrange } from "./arrangement";
import { clockIn } from "./clock";
import type { Exhibit, Preface } from "./exhibit";
import { listingView } from "./listing";
import { timeName } from "./phrases";
import { summaryView } from "./summary";

const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#x27;",
};

/** Give the exhibits oldest first. The zone is this device's by default. */
export function reportHtml(
  exhibits: Exhibit[],
  preface: Preface,
  timeZone?: string,
  now = Date.now(),
): string {
  const clock = clockIn(timeZone);
  const arrangement = arrange(exhibits, clock);
  const view = {
    about: preface.about.trim(),
    prepared_by: preface.preparedBy.trim(),
    introduction: preface.introduction.trim(),
    prepared_at: timeName(clock.at(now)),
    time_zone: clock.timeZone,
    ...summaryView(arrangement),
    ...listingView(arrangement, clock),
  };
  const parts = { style, summary, details, listing };
  return Mustache.render(page, view, parts, { escape: escaped }).toWellFormed();
}

/** As Python does it. Mustache's own also spells out each slash of a link or a picture. */
function escaped(value: unknown): string {
  return String(value).replace(/[&<>"']/g, (sign) => ENTITIES[sign] ?? sign);
}
