// A chat that follows new messages only while it is at the bottom.

const chat = Object.assign(document.createElement("div"), { className: "chat" });
document.querySelector("main").append(chat);

window.say = (text) => {
  const follows = chat.scrollHeight - chat.scrollTop - chat.clientHeight < 2;
  chat.insertAdjacentHTML("beforeend", '<div class="post"><span class="text"></span></div>');
  chat.lastChild.firstChild.textContent = text;
  if (follows) chat.scrollTop = chat.scrollHeight;
};
