import { useCallback, useState } from "preact/hooks";
import { shownName } from "../../domain/author";
import { CATEGORIES, offersHelp } from "../../domain/categories";
import { type Entry, type EntryChange, kindOf } from "../../domain/entry";
import type { Message } from "../../domain/message";
import { askBackground } from "../../platform/app-api";
import { Problem } from "../controls";
import { SendButton } from "../family/SendButton";
import { useLoaded } from "../hooks";
import { EntryDetails } from "./EntryDetails";
import { isUrgentEntry } from "./filters";
import { timeShown } from "./time-shown";

/** One post. Its text is not in the page at all until it is opened. */
export function EntryCard(props: {
  entry: Entry;
  isTicked: boolean;
  onTick(isTicked: boolean): void;
  onChange(change: EntryChange): void;
}) {
  const { entry, onChange } = props;
  const { author, conversation, site, aimed } = entry.message;
  const [isShown, setShown] = useState(false);
  // Calling it a milder kind does not take the help away.
  const helpWith = [kindOf(entry), entry.assessment?.category ?? null].find(offersHelp);
  return (
    <li class="card entry">
      <div class="row">
        <label class="row grow">
          <input
            type="checkbox"
            checked={props.isTicked}
            onChange={(event) => props.onTick(event.currentTarget.checked)}
          />
          <b>
            <bdi>{senderOf(entry.message)}</bdi>
          </b>
          <span class="soft">
            {author.stated && "(your word) "}
            {conversation.title && (
              <>
                in <bdi>{conversation.title}</bdi>{" "}
              </>
            )}
            on {site}, {timeShown(entry)}
          </span>
        </label>
        {isUrgentEntry(entry) && <span class="tag alarm">Urgent</span>}
        {aimed && <span class="tag warm">Aimed at you</span>}
      </div>
      <div class="notice calm row">
        <span class="grow">{describe(entry)}</span>
        {helpWith && <a href={`#help/${helpWith}`}>Get help</a>}
        <button type="button" aria-expanded={isShown} onClick={() => setShown(!isShown)}>
          {isShown ? "Cover" : "Show"}
        </button>
        <button type="button" aria-disabled={entry.saved} onClick={() => onChange({ saved: true })}>
          {entry.saved ? "Saved ✓" : "Save"}
        </button>
        <SendButton entryId={entry.id} />
      </div>
      {isShown && <Content entry={entry} />}
      <EntryDetails entry={entry} onChange={onChange} />
    </li>
  );
}

function senderOf({ author }: Message): string {
  return shownName(author) ?? "Unknown sender";
}

function describe({ statedCategory, assessment, confirmed }: Entry): string {
  if (statedCategory) return `${CATEGORIES[statedCategory].one} (you chose this kind)`;
  if (!assessment?.category) return "You added this post";
  const standing = confirmed ? "you confirmed this" : "automatic flag";
  return `${CATEGORIES[assessment.category].one} (${standing})`;
}

function Content({ entry: { message, neighbours, pictureId } }: { entry: Entry }) {
  const neighbour = (each: Message, index: number) => (
    <p key={index} class="soft neighbour">
      <bdi>{senderOf(each)}</bdi>: <bdi>{each.text}</bdi>
    </p>
  );
  return (
    <>
      <div>{neighbours.before.map(neighbour)}</div>
      <blockquote dir="auto">{message.text}</blockquote>
      <div>{neighbours.after.map(neighbour)}</div>
      {message.origin === "picture" && <p class="soft">These words were read from a picture.</p>}
      {pictureId && <Picture id={pictureId} />}
    </>
  );
}

function Picture({ id }: { id: string }) {
  const { value, error } = useLoaded(useCallback(() => askBackground("picture", { id }), [id]));
  return value ? <img src={value} alt="The screenshot" /> : <Problem error={error} />;
}
