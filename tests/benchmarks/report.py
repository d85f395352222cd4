"""The report in both languages, and the record's page, at a usual size and at ten times it."""

import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil

from feedveil.evidence import Preface, report_csv, report_html
from support.app import ask
from support.chromium import Chromium
from support.exhibits import in_python
from support.record_page import RecordPage, fill_record
from support.sample_report import sample
from support.timing import show

REPORT_SIZES = (500, 5000)
RECORD_SIZES = (5000, 50_000)
PATIENCE = 240_000
# A click or a keystroke, up to the frame after it.
ACT = """async (element, text) => {
    if (text === null) element.click();
    else {
        element.value = text;
        element.dispatchEvent(new Event("input", { bubbles: true }));
    }
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}"""


def browser_time():
    """Processor seconds in all of Chromium's processes, which a busy machine hardly changes."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4]) * ("chrom" in process.name())
    return total


def milliseconds(job, clock):
    start = clock()
    job()
    return 1000 * (clock() - start)


def in_python_alone(size):
    exhibits = [in_python(each) for each in sample(size)]
    return {
        "report": milliseconds(lambda: report_html(exhibits, Preface()), time.process_time),
        "spreadsheet": milliseconds(lambda: report_csv(exhibits), time.process_time),
    }


def in_the_browser(size):
    with closing(Chromium()) as chromium, tempfile.TemporaryDirectory() as folder:
        chromium.context.set_default_timeout(PATIENCE)
        chromium.close_welcome_page()
        record = RecordPage(chromium, Path(folder))
        fill_record(record.tab, sample(size))
        page = record.page
        # The model loads once after the install, and must not be timed as part of the page.
        ask(record.tab, "health")

        def open_afresh():
            page.reload()
            record.cards.first.wait_for()

        def timed(element, text=None):
            handle = element.element_handle()
            return milliseconds(lambda: handle.evaluate(ACT, text), browser_time)

        figures = {
            "show the latest": milliseconds(open_afresh, browser_time),
            "read the rest": milliseconds(
                page.get_by_text(f"{size:,} posts").wait_for, browser_time
            ),
        }
        search = page.get_by_role("searchbox")
        figures["first search"] = timed(search, "l")
        figures["next letter of a search"] = timed(search, "lo")
        figures["tick"] = timed(record.cards.first.get_by_role("checkbox").first)
        record.cards.first.locator("summary").click()
        figures["letter of a note"] = timed(page.get_by_role("textbox", name="Note"), "a")
        figures["filter by date"] = timed(page.get_by_label("From", exact=True), "2026-12-01")
        record.press("Clear filters")
        figures["choose all"] = timed(page.get_by_label("Choose all"))
        record.press("Make a report")
        for name in ("the report", "a spreadsheet"):
            figures[f"{name} of all"] = timed(page.get_by_role("button", name=f"Download {name}"))
        return figures


def compare(title, measure, sizes):
    usual, tenfold = map(measure, sizes)
    rows = [
        [
            name,
            f"{usual[name]:,.0f}",
            f"{tenfold[name]:,.0f}",
            f"{tenfold[name] / max(usual[name], 1):.1f}",
        ]
        for name in usual
    ]
    show(title, ["processor ms", *(f"{size:,}" for size in sizes), "ratio"], rows)


if __name__ == "__main__":
    compare("Python", in_python_alone, REPORT_SIZES)
    compare("My record, in Chromium", in_the_browser, RECORD_SIZES)
