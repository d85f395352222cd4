"""Firefox asks for its own consent before data leaves, and runs an updated model in a Worker."""

from browsers import built_extension
from marionette_driver import By

from support.app import INSULT, ask, start_afresh
from support.browser import eventually
from support.family import open_feed
from support.server import Server


def test_sharing_begins_and_ends_with_firefoxs_consent(firefox, tmp_path):
    driver = firefox.marionette

    def element(selector):
        eventually(lambda: bool(driver.find_elements(By.CSS_SELECTOR, selector)))
        return driver.find_element(By.CSS_SELECTOR, selector)

    def answer_firefox(button):
        with driver.using_context("chrome"):
            eventually(
                lambda: driver.execute_script("return PopupNotifications.panel.state"), "open"
            )
            driver.execute_script(f"PopupNotifications.panel.firstChild.{button}.click()")

    def says(words):
        tab.wait("(words) => document.body.innerText.includes(words)", words)

    start_afresh(firefox)
    with Server(tmp_path) as server:
        mum = server.set_up()
        server.publish(built_extension("firefox") / "model")
        tab = firefox.open_extension_page("app.html#family")
        element("form input").send_keys(mum.pairing_link(mum.add_child()))
        element("form button").click()
        element(".levels label:last-child").click()

        element("form button").click()
        answer_firefox("secondaryButton")
        says("cannot share anything unless you allow it")
        assert server.stored("devices") == []

        element("form button").click()
        answer_firefox("button")
        says("Sharing with Mum")
        says("which arrived")
        open_feed(firefox, ("kai", f"@me {INSULT}"))
        eventually(
            lambda: [item["message"].author.handle for item in server.stored("items")], ["kai"]
        )

        tab.run("() => browser.permissions.remove({data_collection: ['personalCommunications']})")
        eventually(lambda: server.stored("devices")[0]["ended_by"], "child")
        says("the model that came with Feedveil")
        ask(tab, "forgetPairing", {"deviceId": server.stored("devices")[0]["id"]})
