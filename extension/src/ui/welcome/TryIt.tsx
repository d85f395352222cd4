import { useState } from "preact/hooks";
import { CATEGORIES } from "../../domain/categories";
import { askBackground } from "../../platform/app-api";
import { Problem } from "../controls";
import { useAttempt } from "../hooks";

export function TryIt() {
  const [text, setText] = useState("");
  const [answer, setAnswer] = useState("");
  const { error, attempt } = useAttempt();
  const check = (event: Event) => {
    event.preventDefault();
    void attempt(async () => {
      const [assessment] = await askBackground("assess", { texts: [text] });
      const category = assessment?.category;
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
