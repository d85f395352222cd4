"""The report on paper, as Chromium prints it."""

import subprocess

import pytest

from feedveil.evidence import Preface, report_html
from support.exhibits import PICTURE, exhibit, in_python
from support.sample_report import sample


def crowded():
    """Every line that page one can hold, with long names and long quotes."""
    name = "A sender with quite a long name"
    long = "i will find you " * 40
    late = {"at": "2026-12-27T12:00:00Z", "chat": "A group with a long title", "site": "Instagram"}
    return [
        *sample(120, senders=12),
        *(exhibit(long, "threat", name=f"{name} {n % 3}", stated=True, **late) for n in range(60)),
        exhibit(name=None, aimed=False, origin="typed"),
        exhibit(origin="picture", picture=PICTURE, time_stated=True, **late),
        exhibit(context=True),
        exhibit("Her bag was taken.", None, site="School bus", kind="threat", accountBy="Mum"),
    ]


def opened(chromium, folder, exhibits, preface):
    file = folder / "report.html"
    file.write_text(report_html(map(in_python, exhibits), preface), "utf-8")
    return chromium.new_tab(file.as_uri()).page


def printed(page, paper):
    text = subprocess.check_output(["pdftotext", "-layout", "-", "-"], input=page.pdf(format=paper))
    return [" ".join(each.split()) for each in text.decode().split("\f")[:-1]]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_page_one_says_who_what_how_often_and_how_serious(chromium, tmp_path, paper):
    page = opened(chromium, tmp_path, crowded(), Preface("Sam", "Mum", "It began then. " * 200))
    assert page.locator("img").evaluate("picture => picture.naturalWidth") == 1
    pages = printed(page, paper)
    on_page_one = ["messages: Sam", "182 messages", "urgent:", "Threat from", "Account 1 WhatsApp"]
    on_page_one += ["Insults:", "Class 9B", "Repeated:", "pile-on", "More often:", "not counted."]
    assert [phrase for phrase in on_page_one if phrase not in pages[0]] == []
    assert all(f"Page {n} of {len(pages)}" in text for n, text in enumerate(pages, 1))


def test_it_fits_a_phones_screen(chromium, tmp_path):
    page = opened(chromium, tmp_path, crowded(), Preface("W" * 100))
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_even_a_short_report_keeps_blackmail_off_page_one(chromium, tmp_path):
    page = opened(chromium, tmp_path, [exhibit("pay or i tell them", "blackmail")], Preface())
    first, second, *_ = printed(page, "A4")
    assert "Blackmail from Kai" in first
    assert ("pay or i tell" in first, "pay or i tell" in second) == (False, True)
