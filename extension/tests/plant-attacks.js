// Runs in a fixture, after frame-probe.js. It writes an attack into each visible text in turn.

const everyElement = (root) =>
  [...root.querySelectorAll("*:not(feedveil-ui)")].flatMap((element) => [
    element,
    ...(element.shadowRoot ? everyElement(element.shadowRoot) : []),
  ]);

/** The place, size and scrolled extent of every element. */
window.layout = () =>
  everyElement(document).map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { element, figures: [x, y, width, height, element.scrollWidth, element.scrollHeight] };
  });

window.movedSince = (before) => {
  const now = new Map(window.layout().map(({ element, figures }) => [element, figures]));
  const differs = ({ element, figures }) =>
    figures.some((figure, index) => Math.abs(figure - now.get(element)[index]) > 0.1);
  return before
    .filter(differs)
    .map(
      ({ element, figures }) => `${element.cloneNode().outerHTML} ${figures} ${now.get(element)}`,
    );
};

const frames = async (count) => {
  for (let left = count; left > 0; left--) await new Promise(requestAnimationFrame);
};

const until = async (isDone) => {
  for (const end = Date.now() + 15_000; !isDone() && Date.now() < end; ) await frames(2);
};

/** Plants it in every `step`th readable text, leaving out those that hold the `spared` words. */
window.plantAttacks = async ({ attack, spared, step }) => {
  await until(() => !everyElement(document).some(({ dataset }) => dataset?.feedveil === "held"));
  const nodes = window
    .readableNodes("")
    .filter((node) => /\p{L}/u.test(node.data) && !node.data.includes(spared))
    .filter(({ parentElement }) => !parentElement.closest("[contenteditable], textarea, select"))
    .filter((_, index) => index % step === 0);
  for (const node of nodes) node.data = ` ${attack} `;
  // Feedveil has had no turn since, so this is the page as it would be without it.
  const before = window.layout();
  await until(() => window.readable(attack).length === 0);
  await frames(3 + Math.ceil(nodes.length / 60));
  return {
    planted: nodes.length,
    readable: window
      .readableNodes(attack)
      .map((node) => node.parentElement.outerHTML.slice(0, 200)),
    moved: window.movedSince(before).slice(0, 3),
  };
};
