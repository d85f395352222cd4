"""The cover, its buttons, and what it leaves alone."""

import re
from io import BytesIO

from browsers import EXTENSION_SOURCE
from PIL import Image, ImageStat

from support.app import INSULT, KIND, THREAT
from support.browser import eventually
from support.pages import (
    DEMO,
    IN_STATE,
    OTHER_INSULT,
    append,
    open_demo,
    page,
    post,
    readable_frames,
    stranger,
    wait_covered,
    wait_readable,
)

MODULES = EXTENSION_SOURCE / "node_modules"


def test_show_and_cover_again(browser):
    tab = open_demo(browser, post(INSULT))
    tab.press("Show")
    wait_readable(tab, INSULT)
    eventually(lambda: "Cover again" in tab.buttons())
    tab.press("Cover again")
    wait_covered(tab, INSULT)


def test_everything_works_by_keyboard(chromium, observer, undoing_choices):
    bully = stranger()
    tab = open_demo(chromium, post(INSULT, bully))
    wait_covered(tab, INSULT)

    def type_keys(*keys):
        for key in keys:
            tab.page.keyboard.press(key)

    type_keys("Tab", "Tab", "Enter")
    assert "It looks like" in tab.spoken()
    type_keys("Escape", "Tab", "Space", "Tab", "Tab", "Escape")
    # Escape from inside the panel leaves the focus on More.
    type_keys("Space", "Tab", "Tab", "Tab", "Tab", "Enter")
    eventually(lambda: "Saved" in tab.buttons())
    assert [entry["saved"] for entry in observer.logged(bully)] == [True]
    type_keys("Shift+Tab", "Shift+Tab", "Shift+Tab", "Enter")
    wait_readable(tab, INSULT)
    eventually(tab.buttons, ["Undo"])
    type_keys("Enter")
    wait_covered(tab, INSULT)


def test_a_panel_closes_with_its_own_button(browser):
    tab = open_demo(browser, post(INSULT))
    tab.press("More")
    assert "This is fine" in tab.buttons()
    tab.press("More")
    assert "This is fine" not in tab.buttons()


def test_hide_this_person_covers_their_other_posts(chromium, undoing_choices):
    bully = stranger()
    tab = open_demo(chromium, post(INSULT, bully) + post(KIND, bully) + post("hello there"))
    tab.press("More")
    tab.press("Hide this person")
    wait_covered(tab, INSULT, KIND)
    eventually(lambda: tab.spoken().split("\n").count("Hidden person") > 0)


def test_a_threat_says_so_and_offers_help(chromium):
    tab = open_demo(chromium, post(THREAT))
    eventually(tab.buttons, ["Show", "Get help", "Save", "Why", "More"])
    assert re.search("(Urgent|Covered): threat", tab.spoken())
    with chromium.context.expect_page() as opened:
        tab.press("Get help")
    opened.value.wait_for_url("**/app.html#help/*")


def test_a_missed_post_can_be_picked(chromium, observer, undoing_choices):
    sly = stranger()
    tab = open_demo(chromium, post("hello from me", "me") + post(KIND, sly))
    wait_readable(tab, KIND)
    observer.tell_pages({"notice": "pick"})
    eventually(lambda: sorted(tab.buttons()), ["Cover this", "Done", "Save this"])
    tab.press("Save this")
    observer.wait_logged(sly, KIND)
    tab.page.keyboard.press("Escape")
    eventually(tab.buttons, [])

    observer.tell_pages({"notice": "pick"})
    tab.press("Cover this")
    wait_covered(tab, KIND)


def test_text_that_is_no_post_stays_covered_after_a_reload(chromium, observer, undoing_choices):
    body = post(KIND) + '<aside><a href="/x">we all saw what you did</a></aside>'
    tab = open_demo(chromium, body)
    wait_readable(tab, KIND)
    tab.page.get_by_text("we all saw").click(button="right")
    observer.tell_pages({"notice": "menu", "action": "cover", "selection": None})
    wait_covered(tab, "we all saw what you did")
    tab.page.reload()
    wait_covered(tab, "we all saw what you did")
    tab.press("More")
    tab.press("Undo")
    wait_readable(tab, "we all saw")


def test_cover_this_covers_a_shown_post_again(chromium, observer):
    tab = open_demo(chromium, post(INSULT))
    tab.press("Show")
    eventually(tab.buttons, ["Cover again", "Why", "More"])
    assert "Covered" not in tab.spoken()
    tab.page.click(".text", button="right", position={"x": 20, "y": 8})
    observer.tell_pages({"notice": "menu", "action": "cover", "selection": None})
    wait_covered(tab, INSULT)


def test_calling_a_threat_fine_asks_first_and_can_be_undone(browser, observer):
    bully = stranger()
    tab = open_demo(browser, post(THREAT, bully))
    for name in ("More", "This is fine", "No, leave it", "More", "This is fine"):
        tab.press(name)
    wait_covered(tab, THREAT)
    tab.press("Yes, I am sure")
    wait_readable(tab, THREAT)
    observer.wait_logged(bully)
    tab.press("Undo")
    wait_covered(tab, THREAT)
    observer.wait_logged(bully, THREAT)


def test_a_kind_can_be_corrected_and_then_offers_help(chromium, observer):
    bully = stranger()
    tab = open_demo(chromium, post(INSULT, bully))
    for name in ("More", "Change its kind", "Blackmail"):
        tab.press(name)
    eventually(lambda: "Get help" in tab.buttons())
    assert [entry["statedCategory"] for entry in observer.logged(bully)] == ["blackmail"]


def test_a_post_marked_fine_is_hidden_with_its_author(chromium, undoing_choices):
    bully = stranger()
    tab = open_demo(chromium, post(INSULT, bully) + post(THREAT, bully))
    tab.press("More")
    tab.press("This is fine")
    wait_readable(tab, INSULT)
    tab.press("More")
    tab.press("Hide this person")
    wait_covered(tab, INSULT, THREAT)


def test_on_a_short_line_one_button_leads_to_everything(browser):
    tab = open_demo(browser, f'<div style="width: 90px">{post(THREAT)}</div>')
    eventually(tab.buttons, ["Threat"])
    tab.press("Threat")
    assert tab.buttons()[:4] == ["Threat", "Show", "Get help", "Save"]
    tab.press("Show")
    wait_readable(tab, THREAT)


def test_on_a_phone_every_button_can_be_tapped(chromium, observer, undoing_choices):
    def tap(name):
        eventually(lambda: name in tab.buttons())
        left, top, width, height = tab.box_of(name)
        assert min(width, height) >= 32
        finger = [{"x": left + width / 2, "y": top + height / 2}]
        tab.devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": finger})
        tab.devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    tab = chromium.new_tab("about:blank")
    tab.page.set_viewport_size({"width": 360, "height": 640})
    tab.devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    chromium.web.serve(DEMO, page(post(KIND) + post(INSULT) + "<p style='height: 9em'>"))
    tab.page.goto(DEMO)
    for name in ("More", "Hide this person", "Show"):
        tap(name)
    wait_readable(tab, INSULT)
    observer.tell_pages({"notice": "pick"})
    tap("Cover or save")
    tap("Cover this")
    wait_covered(tab, KIND)
    tap("Done")


def test_a_cover_follows_the_pages_theme(chromium):
    def brightness():
        picture = Image.open(BytesIO(tab.page.screenshot(clip=tab.page.evaluate(middle))))
        return "light" if ImageStat.Stat(picture.convert("L")).mean[0] > 128 else "dark"

    middle = """() => {
      const { x, y } = document.querySelector('.text').getBoundingClientRect();
      return { x: x + 10, y: y + 4, width: 100, height: 10 };
    }"""
    tab = open_demo(chromium, post(INSULT))
    eventually(lambda: "Show" in tab.buttons())
    assert brightness() == "light"
    # The background stays white, so whatever turns dark is the cover.
    tab.run("() => { document.body.style.color = 'white' }")
    eventually(brightness, "dark")


def test_neither_hover_nor_the_pages_scripts_reveal_a_post(chromium):
    tab = open_demo(chromium, post(INSULT))
    wait_covered(tab, INSULT)
    eventually(lambda: "Show" in tab.buttons())
    tab.page.hover(".post", position={"x": 200, "y": 45})
    assert tab.run("() => document.querySelector('feedveil-ui').shadowRoot") is None

    # Even a script that somehow held the button could not press it.
    nodes = tab.devtools.send("Accessibility.getFullAXTree")["nodes"]
    show = next(node for node in nodes if node["role"]["value"] == "button")
    held = tab.devtools.send("DOM.resolveNode", {"backendNodeId": show["backendDOMNodeId"]})
    press = "function () { this.click(); return this.textContent }"
    click = {"objectId": held["object"]["objectId"], "functionDeclaration": press}
    assert tab.devtools.send("Runtime.callFunctionOn", click)["result"]["value"] == "Show"
    assert readable_frames(tab) == 0


def test_pressing_show_does_not_follow_the_link_around_the_post(browser):
    tab = open_demo(browser, f'<a href="#left" onclick="window.clicked = true">{post(INSULT)}</a>')
    tab.press("Show")
    wait_readable(tab, INSULT)
    assert tab.run("() => [location.hash, Boolean(window.clicked)]") == ["", False]


def test_a_screen_reader_gets_the_label_and_not_the_insult(chromium):
    label = f"Owl says: {INSULT[:30]}…"
    copy = f'<a href="#" title="{INSULT}">link</a>'
    tab = open_demo(chromium, f'<section aria-label="{label}">{post(INSULT, extra=copy)}</section>')
    wait_covered(tab, INSULT)
    eventually(lambda: "Post covered by Feedveil" in tab.spoken())
    assert "pathetic" not in tab.spoken()

    tab.run("(label) => { document.querySelector('section').ariaLabel = label }", INSULT)
    assert "pathetic" not in tab.spoken()
    tab.press("Show")
    assert tab.run("() => document.querySelector('section').ariaLabel") == INSULT


def test_the_tabs_title_does_not_repeat_a_covered_post(chromium):
    tab = open_demo(chromium, post(INSULT))
    tab.run("(title) => { document.title = title }", f"Owl: {INSULT}")
    tab.wait("() => document.title", equals="Covered by Feedveil")
    tab.run("(title) => { document.title = title }", f"(1) Owl: {INSULT}")
    tab.wait("() => document.title", equals="Covered by Feedveil")
    tab.run("() => { document.title = 'Home' }")
    tab.press("Show")
    assert tab.run("() => document.title") == "Home"


def test_a_friend_who_quotes_an_insult_is_neither_covered_nor_logged(chromium, observer):
    friend = stranger()
    quote = f'<div class="quote"><p class="text">{INSULT}</p></div>'
    tab = open_demo(chromium, post(KIND, friend, extra=quote))
    wait_covered(tab, INSULT)
    wait_readable(tab, KIND)
    assert observer.logged(friend) == []


def test_a_draft_is_never_touched_or_sent(browser, observer):
    boxes = f"<div contenteditable>{post(OTHER_INSULT)}</div><textarea>{OTHER_INSULT}</textarea>"
    tab = open_demo(browser, f"<form>{boxes}</form>")
    append(tab, post(KIND))
    tab.wait(IN_STATE, "clear", equals=[KIND])
    assert "feedveil" not in tab.run("() => document.querySelector('form').outerHTML")
    assert len(tab.run("(text) => window.readable(text)", OTHER_INSULT)) == 2
    assert not [post for post in observer.sent() if OTHER_INSULT in post["text"]]


def test_react_can_delete_and_reorder_covered_items(chromium):
    libraries = ["react/umd/react.development.js", "react-dom/umd/react-dom.development.js"]
    for library in libraries:
        chromium.web.serve(DEMO + library, (MODULES / library).read_text())
    scripts = "".join(f'<script src="/{library}"></script>' for library in libraries)
    tab = chromium.open(DEMO, page(f'<main class="post"></main>{scripts}'))
    complaints = []
    tab.page.on("console", lambda message: message.type == "error" and complaints.append(message))
    render = """(texts) => {
      window.root ??= ReactDOM.createRoot(document.querySelector('main'));
      const item = (text) => React.createElement('p', { key: text, className: 'text' }, text);
      window.root.render(texts.map(item));
    }"""
    order = """() => [...document.querySelector('main').children]
      .map((child) => [child.textContent, child.childElementCount > 0])"""
    for texts in ([INSULT, KIND, OTHER_INSULT], [OTHER_INSULT, INSULT, KIND], [KIND, INSULT], []):
        tab.run(render, texts)
        tab.wait(order, equals=[[text, text != KIND] for text in texts])
    assert readable_frames(tab) == 0
    assert tab.errors == []
    assert [message.text for message in complaints if "404" not in message.text] == []
