// Conveniences. Every page works without them.

for (const select of document.querySelectorAll("select[data-guess-zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const known = [...select.options].some((option) => option.value === zone);
  if (known && select.value === "UTC") select.value = zone;
}

for (const button of document.querySelectorAll("button[data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById(button.dataset.copy).textContent);
    button.textContent = "Copied";
  });
}

// A double click sends a form once.
const DOUBLE_CLICK_MS = 1000;
for (const form of document.querySelectorAll("form[method=post]")) {
  let last = { at: -Infinity };
  form.addEventListener("submit", (event) => {
    const { submitter, timeStamp: at } = event;
    if (submitter === last.submitter && at - last.at < DOUBLE_CLICK_MS) event.preventDefault();
    else last = { at, submitter };
  });
}

// Ticks for a report outlast the page: another search, the next page, or confirming an item.
const ticked = document.getElementById("ticked");
if (ticked) {
  const key = `ticked-${ticked.dataset.child}`;
  const read = () => new Set(JSON.parse(sessionStorage.getItem(key) ?? "[]"));
  const boxes = document.querySelectorAll("input[form=ticked]");
  const untick = document.getElementById("untick");
  const show = (ids) => {
    sessionStorage.setItem(key, JSON.stringify([...ids]));
    for (const box of boxes) box.checked = ids.has(box.value);
    untick.hidden = ids.size === 0;
    untick.textContent = `Untick all (${ids.size})`;
  };
  for (const box of boxes) {
    box.addEventListener("change", () => {
      const ids = read();
      ids[box.checked ? "add" : "delete"](box.value);
      show(ids);
    });
  }
  untick.addEventListener("click", () => show(new Set()));
  ticked.addEventListener("formdata", ({ formData }) => {
    formData.delete("item");
    for (const id of read()) formData.append("item", id);
  });
  addEventListener("pageshow", () => show(read()));
}
