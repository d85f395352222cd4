"""The same page inside the extension, where it feeds My record."""

import base64

from support.app import INSULT, THREAT, ask, start_afresh
from support.browser import eventually
from support.chat_screens import ME, Screen, draw
from support.chromium import Chromium
from support.phone_page import PhonePage, plain_chromium, whatsapp_zip


def keep(phone, outcome):
    phone.press("Keep or report them")
    phone.press("Add to My record")
    phone.says(outcome)


def test_an_export_is_kept_once_and_the_rest_is_forgotten(chromium):
    start_afresh(chromium)
    tab = chromium.open_extension_page("app.html#phone")
    phone = PhonePage(tab.page)
    for outcome in ["Added 3 messages to your record.", "It already had 3 messages."]:
        phone.choose(whatsapp_zip())
        phone.tick("Wren")
        phone.check()
        keep(phone, outcome)
    entries = ask(tab, "entries")
    assert sorted(entry["message"]["text"] for entry in entries) == [THREAT, INSULT, INSULT]
    assert "please stop" not in str(entries)
    assert tab.page.get_by_role("button", name="Back to the review").count() == 0
    assert phone.errors == []


def test_an_import_outlasts_the_lock_but_not_a_forgotten_pin():
    chromium = Chromium()  # An erasure leaves a notice that other tests must not meet.
    tab = chromium.open_extension_page("app.html#phone")
    phone = PhonePage(tab.page)
    ask(tab, "setPin", {"pin": "2468"})
    phone.choose(whatsapp_zip())
    phone.says("Which name is you?")
    ask(tab, "lock")
    phone.says("Enter your PIN")
    ask(tab, "unlock", {"pin": "2468"})
    phone.says("Which name is you?")

    ask(tab, "lock")
    for button in ["I forgot my PIN", "Erase and remove the PIN"]:
        tab.page.get_by_role("button", name=button).click()
    phone.says("Choose the export")
    chromium.close()


def test_a_screenshot_is_kept_with_its_entry(chromium):
    start_afresh(chromium)
    painter = plain_chromium()
    picture = draw(painter, Screen("Discord", True, "medium", [("Crane", THREAT), (ME, "stop")]))
    painter.close()
    tab = chromium.open_extension_page("app.html#phone")
    phone = PhonePage(tab.page)
    phone.choose_screenshots(picture)
    tab.page.get_by_label("Which name is you?").select_option(ME)
    assert [is_mine for is_mine, _ in phone.drafts()[0]] == [False, True]
    phone.check()
    keep(phone, "Added 1 message")
    [entry] = ask(tab, "entries")
    message = entry["message"]
    assert (message["author"]["name"], message["origin"]) == ("Crane", "picture")
    kept = ask(tab, "picture", {"id": entry["pictureId"]})
    assert base64.b64decode(kept.removeprefix("data:image/jpeg;base64,"))[:2] == b"\xff\xd8"
    assert phone.errors == []


def test_firefox_reads_a_screenshot_and_judges_it(firefox):
    tab = firefox.open_extension_page("app.html#phone")
    tab.wait("() => !!document.querySelector('input[accept]')")
    tab.run(
        """async (words) => {
            const pen = new OffscreenCanvas(1170, 300).getContext("2d");
            Object.assign(pen, { fillStyle: "white", font: "48px Liberation Sans" });
            pen.fillRect(0, 0, 1170, 300);
            pen.fillStyle = "black";
            pen.fillText(words, 60, 150);
            const chosen = new DataTransfer();
            chosen.items.add(new File([await pen.canvas.convertToBlob()], "a.png"));
            const input = document.querySelector("input[accept]");
            input.files = chosen.files;
            input.dispatchEvent(new Event("change"));
        }""",
        INSULT,
    )
    eventually(
        lambda: tab.run("() => document.querySelector('.draft textarea')?.value"), INSULT, 90
    )
    tab.run("() => document.querySelector('.next .primary').click()")
    heading = "() => document.querySelector('h1').textContent"
    eventually(lambda: tab.run(heading), "1 message flagged", 90)
