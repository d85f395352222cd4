"""No frame shows an attack, however the page loads or changes."""

import threading
from contextlib import closing
from random import Random

import pytest

from support.app import INSULT, KIND
from support.browser import eventually
from support.chromium import Chromium
from support.pages import (
    DEMO,
    IN_STATE,
    OTHER_INSULT,
    append,
    extension_copy,
    open_demo,
    page,
    post,
    readable_frames,
    stranger,
    wait_covered,
    wait_readable,
)


def test_the_probe_sees_an_insult_where_feedveil_does_not_run(chromium):
    assert readable_frames(chromium.open("https://example.test/", page(post(INSULT)))) > 0


def test_a_stalled_page_and_a_cold_model(chromium):
    finish = threading.Event()

    def stall():
        yield page(post(INSULT) + post(KIND) + " " * 2000)
        finish.wait(30)

    chromium.web.serve(DEMO, stall)
    chromium.stop_worker()
    tab = chromium.new_tab(DEMO, wait_until="commit")
    try:
        wait_covered(tab, INSULT)
        wait_readable(tab, KIND)
        assert tab.run("() => document.readyState") == "loading"
        assert readable_frames(tab) == 0
    finally:
        finish.set()


def test_a_word_split_by_markup_and_emoji_as_images_are_one_text(browser, observer):
    split = "you are such a path<i>e</i>tic worth<b>less</b> lo<span>s</span>er"
    tab = open_demo(browser, post(split) + post('you = <img alt="🐷"><img alt="🤮">'))
    eventually(lambda: {post["text"] for post in observer.judged()}, {INSULT, "you = 🐷🤮"})
    eventually(lambda: INSULT in tab.run(IN_STATE, "covered"))


@pytest.mark.parametrize(
    "undo",
    [
        "text.className = 'fresh'; text.textContent = text.textContent",
        "for (const name of text.getAttributeNames()) text.removeAttribute(name)",
        "text.lastChild.remove()",
        "main.innerHTML += ''",
        "document.adoptedStyleSheets = []; main.innerHTML = original",
    ],
    ids=["class and text", "attributes", "label", "copied", "style sheets"],
)
def test_the_cover_stays_on_when_the_page_resets_things(chromium, undo):
    tab = open_demo(chromium, post(INSULT))
    wait_covered(tab, INSULT)
    tab.run(
        f"""(original) => {{
          const main = document.querySelector('main'), text = main.querySelector('p');
          {undo};
        }}""",
        post(INSULT),
    )
    wait_covered(tab, INSULT)
    assert readable_frames(tab) == 0
    assert INSULT not in tab.spoken()
    tab.press("Show")
    assert INSULT in tab.spoken()


def test_cover_reveal_and_author_follow_the_text_of_a_reused_row(browser, observer):
    first, friend, second = stranger(), stranger(), stranger()
    tab = open_demo(browser, post(OTHER_INSULT, first))
    reuse = """([text, handle]) => {
      document.querySelector('.text').firstChild.data = text;
      document.querySelector('.handle').textContent = `@${handle}`;
    }"""
    tab.press("Show")
    wait_readable(tab, OTHER_INSULT)

    tab.run(reuse, [KIND, friend])
    wait_readable(tab, KIND)
    assert tab.buttons() == []

    tab.run(reuse, [INSULT, second])
    wait_covered(tab, INSULT)
    assert readable_frames(tab) == 0
    observer.wait_logged(first, OTHER_INSULT)
    observer.wait_logged(second, INSULT)
    assert observer.logged(friend) == []


def test_a_clone_of_a_clear_row_does_not_keep_its_verdict(chromium):
    tab = open_demo(chromium, post(KIND))
    wait_readable(tab, KIND)
    clone = """(text) => {
      const row = document.querySelector('.post').cloneNode(true);
      row.querySelector('.text').textContent = text;
      document.querySelector('main').append(row);
    }"""
    tab.run(clone, INSULT)
    wait_covered(tab, INSULT)
    assert readable_frames(tab) == 0


def test_read_more_is_judged_again(chromium):
    tab = open_demo(chromium, post("I have thought about it and "))
    wait_readable(tab, "thought")
    tab.run("(rest) => document.querySelector('.text').append(rest)", INSULT)
    wait_covered(tab, f"I have thought about it and {INSULT}")
    assert readable_frames(tab) == 0


def test_text_that_becomes_a_post_by_a_change_of_class_is_not_left_hidden(chromium):
    tab = open_demo(chromium, post("hello there") + f'<div id="later"><p class="text">{KIND}</div>')
    wait_readable(tab, "hello there")
    tab.run("() => { document.querySelector('#later').className = 'post' }")
    tab.wait(IN_STATE, "clear", equals=["hello there", KIND])


@pytest.mark.parametrize("attribute", ["src", "srcdoc"])
def test_an_iframe(browser, attribute):
    inner = page(post(INSULT))
    browser.web.serve(f"{DEMO}inner", inner)
    tab = open_demo(browser, "<iframe></iframe>")
    value = "/inner" if attribute == "src" else inner
    tab.run(f"(value) => {{ document.querySelector('iframe').{attribute} = value }}", value)
    state = "() => frames[0].document.querySelector('.text')?.dataset.feedveil"
    tab.wait(state, equals="covered")
    assert tab.run("() => frames[0].readableFrames") == 0


def test_a_strict_content_security_policy(browser):
    policy = "default-src 'none'; script-src 'unsafe-inline'; require-trusted-types-for 'script'"
    browser.web.serve(DEMO, page(post(INSULT)), {"Content-Security-Policy": policy})
    tab = browser.open(DEMO)
    wait_covered(tab, INSULT)
    assert readable_frames(tab) == 0
    tab.press("Show")
    wait_readable(tab, INSULT)


def test_the_worker_stopping_in_mid_request(chromium, observer):
    first, second = stranger(), stranger()
    tab = open_demo(chromium, post(KIND))
    wait_readable(tab, KIND)
    append(tab, post(f"{KIND}. " * 2000) + post(OTHER_INSULT, first))
    chromium.stop_worker()
    append(tab, post(INSULT, second))

    tab.wait(f"(text) => ({IN_STATE})('covered').includes(text)", INSULT)
    assert readable_frames(tab) == 0
    observer.wait_logged(first, OTHER_INSULT)
    observer.wait_logged(second, INSULT)
    assert "not protected" not in tab.spoken()


def test_an_updated_rule_holds_posts_that_the_packaged_one_misses(tmp_path):
    extension = extension_copy(tmp_path)
    for script in [extension / "background.js", *extension.glob("chunks/*.js")]:
        rules = script.read_text().replace(".post .text", ".post :is(.text, .words)")
        script.write_text(rules.replace(".chat-author__display-name", ".typo:("))
    updated = post(INSULT).replace('class="text"', 'class="words"')
    with closing(Chromium(extension)) as chromium:
        chromium.stop_worker()
        unknown = open_demo(chromium, f"<article>{INSULT}</article>")
        wait_covered(unknown, INSULT)
        assert readable_frames(unknown) == 0

        tab = open_demo(chromium, post(KIND) + updated)
        wait_covered(tab, INSULT)
        append(tab, updated)
        wait_covered(tab, INSULT, INSULT)
        assert readable_frames(tab) == 0

        # A rule with a selector that does not parse must not leave posts held.
        line = f'<div class="chat-line__message"><span class="message">{KIND}</span></div>'
        wait_readable(chromium.open("https://www.twitch.tv/a", page(line)), KIND)


SHUFFLE = """async ([steps, row]) => {
  const main = document.querySelector('main');
  const spare = [];
  const write = (row, text) => { row.querySelector('p').firstChild.data = text };
  const moves = {
    add: (_, text) => main.insertAdjacentHTML('beforeend', row.replace('TEXT', text)),
    edit: write,
    replace: (row, text) => { row.querySelector('p').textContent = text },
    move: (row) => main.prepend(row),
    park: (row) => { spare.push(row); row.remove() },
    reuse: (row, text) => {
      const parked = spare.pop() ?? row;
      write(parked, text);
      main.append(parked);
    },
    burst: (row, text) => {
      main.insertAdjacentHTML('afterbegin', `<div hidden>${'<i></i>'.repeat(3000)}</div>`);
      write(row, text);
    },
  };
  for (const [move, place, text, pause] of steps) {
    const rows = main.querySelectorAll('article');
    moves[rows.length > 1 ? move : 'add'](rows[place % rows.length], text);
    if (pause) await new Promise(requestAnimationFrame);
  }
  return [...main.querySelectorAll('p')].map((text) => text.textContent);
}"""


@pytest.mark.parametrize("row_class", ["post", "unknown"])
def test_random_changes_never_show_an_insult_or_leave_a_kind_post_hidden(browser, row_class):
    random = Random(7)
    moves = ["add", "add", "edit", "replace", "move", "park", "reuse", "reuse", "burst"]
    steps = [
        [random.choice(moves), random.randrange(99), random.choice([INSULT, KIND]), step % 3 == 0]
        for step in range(90)
    ]
    tab = open_demo(browser, "")
    texts = tab.run(SHUFFLE, [steps, post("TEXT").replace('"post"', f'"{row_class}"')])
    wait_covered(tab, *[text for text in texts if text == INSULT])
    tab.wait("(kind) => window.readable(kind).length", KIND, equals=texts.count(KIND))
    assert readable_frames(tab) == 0
