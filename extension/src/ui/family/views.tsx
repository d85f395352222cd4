/** The three things that an adult can get, each with all that it holds. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { shownName } from "../../domain/author";
import { CATEGORIES } from "../../domain/categories";
import { linkOf } from "../../domain/message";
import { clockIn } from "../../evidence/clock";
import { timeName } from "../../evidence/phrases";
import type { Report } from "../../sharing/protocol/messages";
import { counted, dayAndTime } from "../words";

/** A real post's words are not in the page at all until they are asked for. */
export function ReportView({ report, isExample }: { report: Report | null; isExample?: boolean }) {
  const [isShown, setShown] = useState(isExample ?? false);
  if (!report) return <Heading title="A post">Its words were erased from this device.</Heading>;
  const { text, site, author, conversation } = report.message;
  return (
    <div class="field">
      <div class="row">
        <span class="grow">
          <b>
            <bdi>{shownName(author) ?? (author.id ? "Unnamed account" : "Unknown sender")}</bdi>
          </b>{" "}
          <span class="soft">
            {author.name && author.handle && <bdi>({author.handle}) </bdi>}
            on {site}
            {conversation.title && (
              <>
                , in <bdi>{conversation.title}</bdi>
              </>
            )}
            , seen {dayAndTime(Date.parse(report.seen_at))}
          </span>
        </span>
        {report.assessment?.urgent && <span class="tag alarm">Urgent</span>}
        {!isExample && (
          <button type="button" aria-expanded={isShown} onClick={() => setShown(!isShown)}>
            {isShown ? "Cover" : "Show"}
          </button>
        )}
      </div>
      {isShown && <blockquote dir="auto">{text}</blockquote>}
      {report.note && <p dir="auto">Your message: {report.note}</p>}
      <p class="soft">{factsOf(report).join(" · ")}</p>
    </div>
  );
}

export function AlertView({ seenAt }: { seenAt: string }) {
  return (
    <Heading title="Urgent alert">
      Something urgent was aimed at you, {dayAndTime(Date.parse(seenAt))}. No other details.
    </Heading>
  );
}

export function CountView({ day, count }: { day: string; count: number }) {
  const date = new Date(`${day}T12:00`).toLocaleDateString(undefined, { dateStyle: "medium" });
  return (
    <Heading title="Daily count">
      {counted(count, "flagged post")} aimed at you on {date}.
    </Heading>
  );
}

function Heading({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div>
      <b>{title}</b>
      <p class="soft">{children}</p>
    </div>
  );
}

function factsOf({ message, assessment, kind, shared }: Report): string[] {
  const category = kind ?? assessment?.category;
  const { time } = message;
  return [
    category ? CATEGORIES[category].name : "Not flagged",
    message.aimed ? "Aimed at you" : "Not known to be aimed at you",
    shared === "by_child" ? "Picked by you" : "Flagged automatically",
    time && `Posted ${timeName(clockIn().read(time), time.precision)}`,
    linkOf(message),
  ].filter((fact) => typeof fact === "string");
}
