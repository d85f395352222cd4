import { browser } from "wxt/browser";
import { useLoaded } from "../hooks";

/** The keys that the browser has really assigned. Android has none, and no menu or toolbar. */
const loadKeys = async () => (await browser.commands?.getAll()) ?? null;

export function Tips() {
  const keys = useLoaded(loadKeys).value;
  if (keys === undefined) return null;
  const isPhone = keys === null;
  const orPress = (command: string) => {
    const shortcut = keys?.find(({ name }) => name === command)?.shortcut;
    return shortcut ? (
      <>
        , or press <kbd>{shortcut}</kbd>
      </>
    ) : null;
  };
  return (
    <section class="card">
      <h2>It will make mistakes. You're in charge.</h2>
      <ul>
        <li>
          {isPhone
            ? "To open Feedveil, tap your browser's menu, then Extensions."
            : "To open Feedveil, click its icon. Pin that to your toolbar, and it will warn you if Feedveil stops working."}
        </li>
        <li>
          If it covers a joke, choose <b>More</b>, then <b>This is fine</b>.
        </li>
        <li>
          If it misses something, open Feedveil and choose <b>Cover or save a post</b>
          {orPress("pick-post")}.{!isPhone && " You can also right-click the post."}
        </li>
        <li>
          Need a break? Open Feedveil and choose <b>Hide all comments</b>
          {orPress("hide-all")}.
        </li>
        <li>
          Bullying goes into <a href="#record">your record</a>, so you still have it if it gets
          deleted.
        </li>
      </ul>
    </section>
  );
}
