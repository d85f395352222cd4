import { useState } from "preact/hooks";
import { askBackground } from "../app-requests";
import { CATEGORIES } from "../categories";
import { Problem } from "../ui/controls";
import { useAttempt, useLoaded, useSettings } from "../ui/hooks";

const loadHealth = () => askBackground("health");
const loadSites = () => askBackground("sites");

export function Welcome() {
  const health = useLoaded(loadHealth).value;
  const sites = useLoaded(loadSites).value ?? [];
  return (
    <>
      <div class="stack intro">
        <h1>You don't have to read all that.</h1>
        <p>
          Feedveil covers bullying in your feeds and chats before you see it. There is no account
          and nothing to set up.
        </p>
      </div>
      <Problem error={health?.failure && `You are not protected. ${health.failure}`} />
      <Demo />
      <section class="card calm">
        <h2>Nothing leaves this device</h2>
        <p>
          Posts are checked right here in your browser. Nobody is told what you read, what you type
          or what was covered. If you ever want to share something with an adult you trust, you
          choose what, and a sign shows for as long as sharing is on.
        </p>
      </section>
      <div class="columns">
        <section class="card">
          <h2>What it covers</h2>
          <p>Written posts, comments and messages in English, in this browser.</p>
          <p class="soft">{sites.map((site) => site.name).join(" · ")}</p>
          <p>For any other site, click the Feedveil icon while you are there.</p>
        </section>
        <section class="card">
          <h2>What it can't see</h2>
          <ul>
            <li>Apps on your phone</li>
            <li>Pictures, videos and voice</li>
            <li>Languages other than English</li>
            <li>Grooming: someone acting kind to win your trust and then misuse it</li>
          </ul>
        </section>
      </div>
      <section class="card">
        <h2>It will make mistakes. You're in charge.</h2>
        <ul>
          <li>
            If it covers a joke, choose <b>This is fine</b>. If it misses something, right-click the
            post and choose <b>Cover this</b>. It learns from both.
          </li>
          <li>
            Covered posts go into <a href="#record">your record</a>, so you still have them if they
            get deleted.
          </li>
          <li>
            Need a break? <kbd>Alt</kbd> + <kbd>Shift</kbd> + <kbd>H</kbd> hides all comments for a
            while.
          </li>
          <li>Pin Feedveil to your toolbar, and its icon will warn you if it stops working.</li>
        </ul>
      </section>
      <TryIt />
    </>
  );
}

function Demo() {
  return (
    <section class="card">
      <h2>What a cover looks like</h2>
      <p class="soft">These are made up, and there is nothing nasty underneath.</p>
      <div class="sample">
        <b>A friend</b>
        <p>your drawing is so good!! do my cat next 🐈</p>
      </div>
      <SampleCover author="Someone unkind" label="Covered by Feedveil">
        A mean comment would be here. It only shows if you ask.
      </SampleCover>
      <SampleCover author="Someone worse" label="This may be a threat" isUrgent>
        A threat is covered too, but Feedveil always tells you, so that you can get help.
      </SampleCover>
    </section>
  );
}

function SampleCover(props: {
  author: string;
  label: string;
  isUrgent?: boolean;
  children: string;
}) {
  const [isShown, setShown] = useState(false);
  return (
    <div class="sample">
      <b>{props.author}</b>
      <div class={`notice row ${props.isUrgent ? "warm" : "calm"}`}>
        <span class="grow" aria-live="polite">
          {isShown ? props.children : props.label}
        </span>
        {props.isUrgent && <a href="#help/threat">Get help</a>}
        <button type="button" onClick={() => setShown(!isShown)}>
          {isShown ? "Cover" : "Show"}
        </button>
      </div>
    </div>
  );
}

function TryIt() {
  const [text, setText] = useState("");
  const [answer, setAnswer] = useState("");
  const { error, attempt } = useAttempt();
  const strictness = useSettings()?.strictness ?? "balanced";
  const check = (event: Event) => {
    event.preventDefault();
    void attempt(async () => {
      const [opinion] = await askBackground("check", { texts: [text] });
      const category = opinion?.verdicts[strictness].category;
      setAnswer(category ? `Covered. ${CATEGORIES[category].why}` : "This would not be covered.");
    });
  };
  return (
    <section class="card">
      <h2>Try it, if you like</h2>
      <form class="row" onSubmit={check}>
        <input
          class="grow"
          aria-label="A message to check"
          placeholder="Type any message. It is not kept."
          autoComplete="off"
          maxLength={1000}
          required
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button type="submit">Check</button>
      </form>
      <p role="status">{answer}</p>
      <Problem error={error} />
    </section>
  );
}
