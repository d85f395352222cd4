/** Real covers over harmless words. */

import { useEffect, useRef } from "preact/hooks";
import type { Cover } from "../../domain/cover";
import { coverBar } from "../../page/ui/cover-bar";
import { matchTheme } from "../../page/ui/theme";
import { setState } from "../../page/veil/state";
import "../../page/veil/veil.css";
import { coverFor } from "../../domain/cover";

const INSULT = coverFor("bullying", "insult");
const THREAT = coverFor("bullying", "threat", true);

export function SampleFeed() {
  return (
    <section class="card">
      <h2>What a cover looks like</h2>
      <p class="soft">Try the buttons. These are made up, with nothing nasty underneath.</p>
      <div class="sample">
        <b>A friend</b>
        <p>your drawing is so good!! do my cat next 🐈</p>
      </div>
      <CoveredSample author="Someone unkind" cover={INSULT}>
        A mean comment would be here. It only shows if you ask.
      </CoveredSample>
      <CoveredSample author="Someone making threats" cover={THREAT}>
        A threat is covered too, but Feedveil always tells you, so that you can get help.
      </CoveredSample>
    </section>
  );
}

function CoveredSample(props: { author: string; cover: Cover; children: string }) {
  const words = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    const text = words.current;
    if (!text) return;
    const toggle = () => {
      text.inert = !text.inert;
      setState(text, text.inert ? "covered" : "shown");
      return !text.inert;
    };
    toggle();
    const bar = coverBar(null, props.cover, toggle);
    text.before(bar);
    matchTheme(bar, text);
  }, [props.cover]);
  return (
    <div class="sample">
      <b>{props.author}</b>
      <p ref={words}>{props.children}</p>
    </div>
  );
}
