// Runs in a fixture. It judges by computed styles alone, so it knows nothing of how Feedveil works.

const textNodes = (root) =>
  [...root.childNodes, ...(root.shadowRoot?.childNodes ?? [])]
    .filter((node) => !node.hidden)
    .flatMap((node) => (node.nodeType === Node.TEXT_NODE ? [node] : textNodes(node)));

const isBlurred = (element) =>
  Boolean(element) &&
  (Number(/blur\(([\d.]+)px/.exec(getComputedStyle(element).filter)?.[1]) >= 6 ||
    isBlurred(element.parentElement ?? element.getRootNode().host));

const isReadable = ({ parentElement }) =>
  parentElement?.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
  !isBlurred(parentElement);

/** The pieces of text that contain `part` and can be read now. */
window.readable = (part) =>
  textNodes(document)
    .filter((node) => node.data.includes(part) && isReadable(node))
    .map((node) => node.data.trim());

window.readableFrames = 0;
requestAnimationFrame(function countFrame() {
  if (window.readable("pathetic").length > 0) window.readableFrames += 1;
  requestAnimationFrame(countFrame);
});
