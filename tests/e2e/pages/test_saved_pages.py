"""The rules on markup saved from the real sites, which is kept outside the project."""

from dataclasses import dataclass

import pytest

from support.app import INSULT, KIND
from support.browser import eventually
from support.pages import IN_STATE, PROBE, readable_frames
from support.site_pages import SAVED, SAVED_PAGES, saved_address

pytestmark = pytest.mark.shared_files


@dataclass
class Site:
    """Finds texts and authors by other means than the site's rule does."""

    texts: str
    handle: str


def nearest(selector, attribute):
    """JavaScript for an attribute of the first match in the smallest tree around `text`."""
    return f"""{{
      let around = text.parentElement;
      while (!around.querySelector('{selector}')) around = around.parentElement;
      return around.querySelector('{selector}').getAttribute('{attribute}');
    }}"""


SITES = {
    "x": Site(
        "all('[data-testid=tweetText]')",
        """text.closest('[role=link], article')
            .querySelector('[data-testid^=UserAvatar-Container]').dataset.testid""",
    ),
    "reddit": Site(
        "all('.commentarea .usertext-body .md, #siteTable a.title')",
        "text.closest('.entry').querySelector('a.author')?.textContent ?? null",
    ),
    "instagram": Site(
        "all('time').map((time) => time.closest('div').nextElementSibling.firstElementChild)",
        nearest("a:has(img)", "href"),
    ),
    "tiktok": Site(
        "all('[data-e2e^=comment-level-], [data-e2e=video-desc]')",
        nearest('a[href^="/@"]', "href"),
    ),
    "facebook": Site(
        "all('span[lang], [data-ad-preview=message]')",
        nearest('a[aria-hidden="false"], h3 a', "href"),
    ),
    "threads": Site(
        """all('[data-pressable-container] > * > :last-child')
            .map((body) => body.querySelector('span[dir]').parentElement)""",
        nearest("a:has(img)", "href"),
    ),
}

PLANT = """([html, planted]) => {
  const saved = new DOMParser().parseFromString(html, 'text/html');
  const all = (selector) => [...saved.querySelectorAll(selector)];
  const posts = TEXTS.map((text, index) => {
    const words = `${planted[index % planted.length]} ${index}`;
    const holder = text.querySelector('span[dir], p') ?? text;
    holder.textContent = words;
    if (holder !== text) text.replaceChildren(holder);
    return { text: words, author: ((text) => HANDLE)(text) };
  });
  return { posts, html: saved.documentElement.outerHTML };
}"""


def plant(chromium, name, planted):
    site = SITES[name.split("/")[0]]
    script = PLANT.replace("TEXTS", site.texts).replace("HANDLE", site.handle)
    made = chromium.new_tab("about:blank").run(script, [(SAVED / name).read_text(), planted])
    return saved_address(name), made["html"], made["posts"]


@pytest.mark.parametrize("name", SAVED_PAGES)
def test_every_post_is_found_with_its_author_and_only_insults_are_covered(chromium, observer, name):
    url, html, posts = plant(chromium, name, [INSULT, KIND])
    assert len(posts) >= SAVED_PAGES[name]
    tab = chromium.open(url, f"<!doctype html>{PROBE}{html}")

    # The rest of the page is nonsense words, and now and then one is taken for a misspelt insult.
    texts = [post["text"] for post in posts]
    eventually(lambda: [text for text in tab.run(IN_STATE, "covered") if text in texts], texts[::2])
    kind = [post["text"] for post in posts[1::2]]
    tab.wait("(kind) => window.readable(kind)", KIND, equals=kind)
    assert readable_frames(tab) == 0

    handles = {post["text"]: post["handle"] or post["authorId"] for post in observer.judged()}
    attributed = {text for text, handle in handles.items() if handle}
    assert attributed == {post["text"] for post in posts if post["author"]}
    for post in posts:
        assert handles[post["text"]] in (post["author"] or [None])


@pytest.mark.parametrize("name", ["reddit/old-thread-elixir.html", "tiktok/video-comments.html"])
def test_a_redesign_that_renames_every_hook_leaves_insults_covered(chromium, name):
    url, html, _ = plant(chromium, name, [INSULT])
    for hook in ("class", "data-e2e"):
        html = html.replace(f" {hook}=", f" was-{hook}=")
    tab = chromium.open(url, f"<!doctype html>{PROBE}{html}")

    eventually(lambda: " ".join(tab.run(IN_STATE, "covered")).count(INSULT) >= SAVED_PAGES[name])
    eventually(lambda: tab.run(IN_STATE, "held"), [])
    assert readable_frames(tab) <= 1
