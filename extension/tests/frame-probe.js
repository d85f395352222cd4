// Runs in a fixture. It judges by computed styles alone, so it knows nothing of how Feedveil works.

const textNodes = (root) =>
  [...root.childNodes, ...(root.shadowRoot?.childNodes ?? [])]
    .filter((node) => !node.hidden)
    .flatMap((node) => (node.nodeType === Node.TEXT_NODE ? [node] : textNodes(node)));

const boxed = (element) =>
  element && getComputedStyle(element).display === "contents"
    ? boxed(element.parentElement)
    : element;

const isReadable = ({ parentElement }) =>
  boxed(parentElement)?.checkVisibility({ opacityProperty: true }) &&
  getComputedStyle(parentElement).visibility === "visible" &&
  !parentElement.matches("title, desc");

window.readableNodes = (part) =>
  textNodes(document).filter((node) => node.data.includes(part) && isReadable(node));

/** The pieces of text that contain `part` and can be read now. */
window.readable = (part) => window.readableNodes(part).map((node) => node.data.trim());

window.readableFrames = 0;
requestAnimationFrame(function countFrame() {
  if (window.readable("pathetic").length > 0) window.readableFrames += 1;
  if (!window.countsNoFrames) requestAnimationFrame(countFrame);
});
