"""Text that is no message is checked too, but it is never recorded and never blinks."""

from support.app import INSULT, KIND, THREAT, ask
from support.browser import eventually
from support.pages import DEMO, open_demo, page, post, unique, wait_covered, wait_readable

SUBTITLES = """async () => {
  const line = document.querySelector('.caption');
  let hiddenFrames = 0;
  for (let frame = 0; frame < 30; frame++) {
    line.innerHTML = `<span>and then we went to the shop ${frame}</span>`.repeat(2);
    await new Promise(requestAnimationFrame);
    if (window.readable('the shop').length < 2) hiddenFrames++;
  }
  return hiddenFrames;
}"""
RAISE = """async (notifications) => {
  const shown = [];
  for (const [title, body] of notifications) {
    const made = new Notification(title, { body, tag: title });
    shown.push(new Promise((done) => { made.onshow = made.onerror = () => done(made.body) }));
  }
  return Promise.all(shown);
}"""
THROUGH_WORKER = """async (notifications) => {
  await navigator.serviceWorker.register('/worker.js');
  const registration = await navigator.serviceWorker.ready;
  for (const [title, body] of notifications) await registration.showNotification(title, { body });
  const shown = await registration.getNotifications();
  for (const one of shown) one.close();
  return shown.map(({ title, body }) => [title, body]).sort();
}"""


def test_subtitles_never_blink(browser):
    tab = open_demo(browser, '<div class="player"><div class="caption"></div></div>')
    assert tab.run(SUBTITLES) == 0


def test_a_bio_and_a_tooltip_are_covered_and_not_recorded(chromium, observer):
    attack = unique(INSULT)
    body = f'<p>{attack}</p><a href="/" title="{THREAT}">About</a>{post(KIND)}'
    tab = open_demo(chromium, body)
    wait_covered(tab, attack)
    tab.wait("() => document.querySelector('main a').title", equals="Covered by Feedveil")
    assert observer.logged_with(attack) == []


def test_a_control_whose_words_are_covered_still_works(chromium):
    tab = open_demo(
        chromium, f'<button onclick="window.pressed = true">{INSULT}, {INSULT}</button>'
    )
    eventually(tab.covers, 1)
    box = tab.run("() => document.querySelector('button').getBoundingClientRect().toJSON()")
    tab.page.mouse.click(box["right"] - 30, box["top"] + box["height"] / 2)
    assert tab.run("() => window.pressed")


def test_hiding_all_comments_leaves_headings_and_labels(chromium, observer, undoing_choices):
    ask(observer.tab, "changeSettings", {"hideAllUntil": 2**42})
    tab = open_demo(chromium, f"<h1>Your feed for today</h1>{post(KIND)}<button>Load more</button>")
    wait_covered(tab, KIND)
    eventually(lambda: "Load more" in [text["text"] for text in observer.sent()])
    wait_readable(tab, "Your feed")
    eventually(tab.covers, 1)


def test_a_notification_is_judged_before_it_shows(chromium):
    chromium.context.grant_permissions(["notifications"], origin=DEMO)
    chromium.web.serve(f"{DEMO}worker.js", "")
    tab = open_demo(chromium, "")
    owl, fox, crane, named = ["Owl", INSULT], ["Fox", THREAT], ["Crane", KIND], [INSULT, "hello"]
    shown = dict(tab.run(THROUGH_WORKER, [owl, fox, crane, named]))
    assert shown.pop("Crane") == KIND
    assert "threat" in shown.pop("Fox")
    assert shown == dict.fromkeys(["Owl", "Feedveil"], "Feedveil covered this message.")


def test_the_page_keeps_its_notification_and_its_events(browser, observer):
    tab = browser.open(DEMO, page(""))
    assert tab.run(RAISE, [["Owl", INSULT]]) == [INSULT]
    assert INSULT in [text["text"] for text in observer.sent()]
    assert tab.run("() => new Notification('Owl') instanceof Notification")
