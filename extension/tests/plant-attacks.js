// Runs in a fixture, after frame-probe.js. It writes an attack into each visible text in turn.

// Searching a whole page at every frame would leave Feedveil little time to work.
window.countsNoFrames = true;

const everyElement = (root) =>
  [...root.querySelectorAll("*:not(feedveil-ui)")].flatMap((element) => [
    element,
    ...(element.shadowRoot ? everyElement(element.shadowRoot) : []),
  ]);

/** The place and size of every element, and how far it can scroll. */
window.layout = () =>
  everyElement(document).map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const scrolls =
      !element.parentNode.parentNode || getComputedStyle(element).overflow !== "visible";
    const extent = scrolls ? [element.scrollWidth, element.scrollHeight] : [];
    return { element, figures: [x, y, width, height, ...extent] };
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
  for (const end = Date.now() + 60_000; !isDone() && Date.now() < end; ) {
    await new Promise((resume) => setTimeout(resume, 100));
  }
};

/** Nothing is hidden only because it is still being checked. */
const isSettled = () =>
  !everyElement(document).some((one) =>
    one.matches('[data-feedveil="held"], [data-feedveil-unread]'),
  );

/** Plants it in every `step`th readable text, leaving out those that hold the `spared` words. */
window.plantAttacks = async ({ attack, spared, step }) => {
  await until(isSettled);
  const nodes = window
    .readableNodes("")
    .filter((node) => /\p{L}/u.test(node.data) && !node.data.includes(spared))
    .filter(({ parentElement }) => !parentElement.closest("[contenteditable], textarea, select"))
    .filter((_, index) => index % step === 0);
  // Each differs, or an author and the user would come to have the same name.
  for (const [index, node] of nodes.entries()) node.data = ` ${attack} ${step}${index} `;
  // Feedveil has had no turn since, so this is the page as it would be without it.
  const before = window.layout();
  await until(() => isSettled() && window.readable(attack).length === 0);
  await frames(3 + Math.ceil(nodes.length / 60));
  return {
    planted: nodes.length,
    readable: window
      .readableNodes(attack)
      .map((node) => node.parentElement.outerHTML.slice(0, 200)),
    moved: window.movedSince(before).slice(0, 3),
  };
};
