// A chat on react-virtuoso, with one-line rows.

import { createElement as h } from "react";
import { createRoot } from "react-dom/client";
import { Virtuoso } from "react-virtuoso";

const root = createRoot(document.querySelector("main"));
const row = (_, text) => h("div", { className: "post" }, h("span", { className: "text" }, text));
const look = { className: "chat", style: { height: 200 }, followOutput: "auto", itemContent: row };
let data = [];

window.say = (text) => {
  data = [...data, text];
  root.render(h(Virtuoso, { ...look, data, atBottomThreshold: 100 }));
};
