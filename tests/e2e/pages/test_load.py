"""Very large pages and posts. How fast they are handled is for tests/benchmarks/feed.py."""

import pytest

from support.app import INSULT, KIND
from support.browser import eventually
from support.pages import DEMO, post

# These pages go without the frame probe, which would be slower than what is tested.
COUNT = "(state) => document.querySelectorAll(`.text[data-feedveil=${state}]`).length"


def test_posts_on_screen_are_judged_first(chromium, observer):
    tab = chromium.open(DEMO, f"<main>{post('hello there')}</main>")
    tab.wait(COUNT, "clear", equals=1)
    comments = "".join(post(f"{KIND} {number}") for number in range(1500))
    add = """(html) => {
      document.querySelector('main').innerHTML = html;
      scrollTo(0, document.body.scrollHeight);
    }"""
    tab.run(add, comments)
    eventually(lambda: tab.run(COUNT, "clear") + tab.run(COUNT, "covered"), 1500, timeout=60)
    order = [post["text"] for post in observer.judged()]
    assert order.index(f"{KIND} 1499") < order.index(f"{KIND} 1400")


@pytest.mark.parametrize("known", [True, False], ids=["by rule", "generic"])
@pytest.mark.parametrize("filler", ["word ", " ", "\u0301\u0316"], ids=["words", "spaces", "marks"])
def test_a_post_of_a_million_characters_is_covered(chromium, filler, known):
    short = post("hello") if known else '<p class="text">hello</p>'
    tab = chromium.open(DEMO, f"<style>.text {{ display: none }}</style>{short}")
    grow = "([filler, end]) => document.querySelector('.text').append(filler.repeat(1e6), end)"
    tab.run(grow, [filler, INSULT])
    tab.wait(COUNT, "covered", equals=1)


def test_a_post_nested_past_any_stack_is_still_read(chromium):
    tab = chromium.open(DEMO, f"<style>.text {{ display: none }}</style>{post('hello')}")
    nest = """(text) => {
      let inside = new Text(text);
      for (let depth = 0; depth < 9000; depth++) {
        const outer = document.createElement('b');
        outer.append(inside);
        inside = outer;
      }
      document.querySelector('.text').replaceChildren(inside);
    }"""
    tab.run(nest, INSULT)
    tab.wait(COUNT, "covered", equals=1)


@pytest.mark.parametrize("known", [True, False], ids=["by rule", "generic"])
def test_a_page_of_100_000_nodes(chromium, known):
    last = post(INSULT) if known else f'<p class="text">{INSULT}</p>'
    filler = f"<div hidden>{'<i></i>' * 100}</div>" * 1000
    tab = chromium.open(DEMO, filler + last)
    tab.wait(COUNT, "covered", equals=1)
    tab.wait("() => document.querySelectorAll('[data-feedveil-unread]').length", equals=0)


def test_one_unknown_block_of_10_000_pieces(chromium):
    tab = chromium.open(DEMO, f'<article><p class="text" hidden>{"a<br>" * 10_000}</p></article>')
    tab.wait("() => document.querySelectorAll('[data-feedveil-unread]').length", equals=0)
    eventually(lambda: tab.run(COUNT, "clear") + tab.run(COUNT, "covered"), 1)
