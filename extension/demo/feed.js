// An ordinary page: it knows nothing of Feedveil, and marks no post as bullying.

const POSTS = [
  { name: "You", text: "Finished my painting for the art show! Three weeks of evenings 🎨" },
  { name: "Paper Crane", text: "This is beautiful, the sky especially. So proud of you!" },
  { name: "Night Owl", text: "you are such a pathetic loser, your art is as ugly as you are" },
  { name: "Left Wing Back", text: "ugh I left my sketchbook on the bus again. See you there?" },
  { name: "Anon 4471", text: "come to school tomorrow and I will stab you, I mean it" },
  { name: "Green Tea", text: "Ignore them. Want to sit with us at lunch tomorrow?" },
];
const MINUTES_APART = 7;

let count = 0;

function makePost({ name, text }, minutesAgo) {
  const post = document.querySelector("template").content.cloneNode(true);
  const part = (selector) => post.querySelector(selector);
  const handle = name.toLowerCase().replaceAll(" ", "_");
  count += 1;
  part(".avatar").textContent = name[0];
  part(".avatar").style.setProperty("--hue", count * 67);
  part(".name").textContent = name;
  part(".handle").textContent = `@${handle}`;
  part(".reply-to").textContent = handle === "you" ? "" : "to @you";
  part("a").href = `#post-${count}`;
  part("time").dateTime = new Date(Date.now() - minutesAgo * 60_000).toISOString();
  part("time").textContent = minutesAgo ? `${minutesAgo}m` : "now";
  part(".text").textContent = text;
  return post;
}

const list = document.querySelector("#posts");
list.append(...POSTS.map((post, index) => makePost(post, (POSTS.length - index) * MINUTES_APART)));

document.querySelector("form").addEventListener("submit", (event) => {
  event.preventDefault();
  list.firstElementChild.after(makePost({ name: "Stranger", text: event.target.text.value }, 0));
  event.target.reset();
});
