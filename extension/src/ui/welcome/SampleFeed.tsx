/** Real covers over harmless words. */

import { useEffect, useRef } from "preact/hooks";
import type { Cover } from "../../domain/cover";
import { coverBar } from "../../page/ui/post-bars";
import { Veil } from "../../page/veil/veil";
import "../../page/veil/veil.css";
import { coverFor } from "../../domain/cover";

const INSULT = coverFor("bullying", "insult");
const THREAT = coverFor("bullying", "threat", true);
const SAMPLE_CHOICES = ["This is fine", "Hide this person", "Change its kind"];
const ONLY_A_SAMPLE = { text: "This is only a sample, so nothing has changed.", actions: [] };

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
    const veil = new Veil(text, text);
    const draw = (shown: boolean) => {
      const more = SAMPLE_CHOICES.map((name) => ({ name, run: () => ONLY_A_SAMPLE }));
      const bar = { ...coverBar(props.cover, shown, () => draw(!shown)), more };
      veil.draw(shown ? "shown" : "covered", props.children, [], bar);
    };
    draw(false);
    return () => veil.remove();
  }, [props.cover]);
  return (
    <div class="sample">
      <b>{props.author}</b>
      <p ref={words}>{props.children}</p>
    </div>
  );
}
