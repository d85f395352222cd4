"""What is recorded from a chat: each repeat once, under its true sender, on its own date."""

from uuid import uuid4

import pytest

from support.app import INSULT, KIND, THREAT, ask
from support.browser import eventually
from support.pages import (
    IN_STATE,
    OTHER_INSULT,
    page,
    stranger,
    unique,
    wait_covered,
    wait_readable,
)

PANEL = """<section class="panels_c1"><div class="avatar_c2"><img src="/avatars/333/c.webp"></div>
  <div class="nameTag_c1"><div class="title_c1">Me</div></div></section>"""
PREPEND = "(html) => document.querySelector('ol').insertAdjacentHTML('afterbegin', html)"


def discord_row(text, name=None, account="111"):
    number = uuid4().int % 10**18
    header = f"""<img class="avatar_c1" src="/avatars/{account}/a.webp">
      <span id="message-username-{number}"><span class="username_c1">{name}</span></span>"""
    body = f'<div id="message-content-{number}">{text}</div>'
    return f'<li id="chat-messages-9-{number}">{header if name else ""}{body}</li>'


def open_discord(browser, *rows):
    body = f'<ol data-list-id="chat-messages">{"".join(rows)}</ol>{PANEL}'
    return browser.open("https://discord.com/channels/@me/9", page(body))


def instagram_row(text, handle):
    bubble = (
        f'<div role="article"><div role="presentation"><div dir="auto">{text}</div></div></div>'
    )
    return f'<div><div role="group"><a href="/{handle}"></a>{bubble}</div></div>'


def open_instagram(browser, chat, rows):
    body = f'<div data-pagelet="IGDMessagesList">{"".join(rows)}</div>'
    return browser.open(f"https://www.instagram.com/direct/t/{chat}/", page(body))


def test_each_repeat_counts_and_a_reload_adds_nothing(chromium, observer):
    people = [stranger() for _ in range(5)]
    texts = [INSULT, OTHER_INSULT, INSULT, INSULT, THREAT, THREAT, INSULT, OTHER_INSULT]
    for person in people:
        tab = open_instagram(chromium, person, [instagram_row(text, person) for text in texts])
        wait_covered(tab, *texts)
    tab.page.reload()
    wait_covered(tab, *texts)
    assert len(observer.logged(*people)) == 40


def test_rows_that_scroll_away_and_come_back_are_not_counted_again(chromium, observer):
    person = stranger()
    tab = open_instagram(chromium, person, [])
    show = """async ([row, moves]) => {
      const list = document.querySelector('[data-pagelet]');
      for (const move of moves) {
        list.insertAdjacentHTML(move === 'down' ? 'beforeend' : 'afterbegin', row);
        if (list.children.length > 3) list[move === 'down' ? 'firstChild' : 'lastChild'].remove();
        while (list.querySelector('[dir]:not([data-feedveil=covered])'))
          await new Promise(requestAnimationFrame);
      }
    }"""
    tab.run(show, [instagram_row(INSULT, person), ["down"] * 7 + ["up"] * 4 + ["down"] * 5])
    assert len(observer.logged(person)) == 8


def test_a_header_that_arrives_late_names_the_rows_under_it(chromium, observer, undoing_choices):
    name, attack = stranger(), unique(INSULT)
    ask(observer.tab, "changeSettings", {"mutedPeople": [{"name": name, "site": None}]})
    tab = open_discord(chromium, discord_row(KIND), discord_row(attack))
    wait_readable(tab, KIND)
    tab.run(PREPEND, discord_row("hello", name))
    wait_covered(tab, "hello", KIND, attack)
    eventually(lambda: [entry["name"] for entry in observer.logged_with(attack)], [name])

    tab.run("() => document.querySelector('li').remove()")
    observer.tell_pages({"notice": "refresh"})
    wait_covered(tab, KIND, attack)


def test_her_own_rows_leave_the_record_when_their_header_arrives(chromium, observer):
    own = unique(OTHER_INSULT)
    tab = open_discord(chromium, discord_row(own))
    # With no header in sight it is recorded in the end, since it may be a stranger's.
    eventually(lambda: len(observer.logged_with(own)), 1)
    tab.run(PREPEND, discord_row("hello", "Me", account="333"))
    wait_readable(tab, own)
    eventually(lambda: observer.logged_with(own), [])


def test_where_the_page_says_who_she_is_her_usernames_spare_nobody(
    chromium, observer, undoing_choices
):
    name, attack = stranger(), unique(INSULT)
    ask(observer.tab, "changeSettings", {"ownNames": [name]})
    tab = open_discord(chromium, discord_row(attack, name), discord_row(attack, "Me", "444"))
    wait_covered(tab, attack, attack)
    assert {entry["authorId"] for entry in observer.logged_with(attack)} == {"111", "444"}


def test_a_typed_quote_is_a_copy_only_of_what_someone_else_wrote(chromium, observer):
    bully, friend, attack = stranger(), stranger(), unique(INSULT)
    quoting = discord_row(f"<blockquote>{attack}</blockquote>{KIND}", friend, "222")
    tab = open_discord(chromium, discord_row(attack, bully), quoting)
    wait_covered(tab, attack, attack)
    wait_readable(tab, KIND)
    assert [entry["name"] for entry in observer.logged_with(attack)] == [bully]


@pytest.mark.parametrize("between", [False, True], ids=["one sender", "another between"])
def test_a_senders_earlier_messages_go_along_with_the_next(chromium, observer, between):
    rows = [discord_row("first", "Owl"), discord_row("second")]
    if between:
        rows += [discord_row("mine", "Me", "333"), discord_row("third", "Owl")]
    tab = open_discord(chromium, *rows)
    eventually(lambda: len(tab.run(IN_STATE, "clear")), len(rows))
    observer.tab.run("() => { window.sent = [] }")
    tab.run(PREPEND.replace("afterbegin", "beforeend"), discord_row("last"))
    wait_readable(tab, "last")
    sent = observer.tab.run("""() => window.sent.filter(({ role }) => role === 'message')
      .map(({ message, follows }) => [message.text, follows])""")
    earlier = [["third", False]] if between else [["first", False], ["second", True]]
    assert sent[: len(earlier) + 1] == [*earlier, ["last", True]]


def test_whatsapps_own_dates_are_recorded_and_a_new_title_adds_nothing(chromium, observer):
    name = stranger()
    rows = "".join(
        f"""<div data-id="{uuid4().hex}"><div data-pre-plain-text="[10:15, {day}/12/2026] {name}: ">
          <span data-testid="selectable-text">{INSULT}</span></div></div>"""
        for day in ("03", "14", "30")
    )
    for title in ("Class chat", "Renamed"):
        header = f'<header><span dir="auto">{title}</span></header>'
        tab = chromium.open("https://web.whatsapp.com/", page(f'<div id="main">{header}{rows}'))
        wait_covered(tab, INSULT, INSULT, INSULT)
    days = sorted(entry["at"][:10] for entry in observer.logged(name))
    assert days == ["2026-12-03", "2026-12-14", "2026-12-30"]
