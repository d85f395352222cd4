// A chat on vue-virtual-scroller, which fills the same few rows again and again.

import { createApp, h, nextTick, ref } from "vue";
import { DynamicScroller, DynamicScrollerItem } from "vue-virtual-scroller";

const items = ref([]);
const row = ({ item, index, active }) =>
  h(DynamicScrollerItem, { item, index, active }, () =>
    h("div", { class: "post" }, h("span", { class: "text" }, item.text)),
  );
const render = () =>
  h(DynamicScroller, { class: "chat", items: items.value, minItemSize: 20 }, row);
createApp({ render }).mount("main");

window.say = async (text) => {
  const chat = document.querySelector(".chat");
  const follows = chat.scrollHeight - chat.scrollTop - chat.clientHeight < 2;
  items.value = [...items.value, { id: items.value.length, text }];
  await nextTick();
  if (follows) chat.scrollTop = chat.scrollHeight;
};
