from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feedveil import FeedveilError
from feedveil.inputs.tables.dates import TimeColumn

PARIS = ZoneInfo("Europe/Paris")


def moments(*cells, order=None):
    column = TimeColumn(PARIS, order)
    for number, cell in enumerate(cells, 2):
        column.add(cell, lambda number=number: f"row {number}")
    found = column.finish()
    return [found[index] for index in range(len(cells))]


def read(*cells, order=None):
    found = moments(*cells, order=order)
    return [each and f"{datetime.fromtimestamp(each.seconds, PARIS):%F %R}" for each in found]


SPELLINGS = """
2026-01-31T14:05:00 | 2026-01-31 14:05 | 2026-01-31T13:05:00.123Z | 2026-01-31 08:05:00-05:00
2026/01/31 14:05 | 2026-1-31 2:05 pm | 20260131T140500 | 202601311405 | 2026-01-31 13:05:00 UTC
31/01/2026 14:05 | 31.01.2026 14:05:00 | 31.01.2026 14.05 | 31-01-26 14:05 | 31. 1. 2026, 14h05
1/31/2026 2:05:00 PM | 1/31/26, 2:05\u202fp.m. | [31/01/2026, 14:05:00] | 14:05, 31/01/2026
14:05 31.01.2026 | 14:05 Sat 31 Jan 2026 | 2026.01.31 14:05 | Sat 31/01/2026 14:05
31 Jan 2026 14:05 | January 31st, 2026 at 2:05 PM | 31-Jan-26 14:05 | 2:05 PM · Jan 31, 2026
Saturday, 31 January 2026 14:05 | Sat, 31 Jan 2026 13:05:00 +0000 | Sat Jan 31 13:05:00 +0000 2026
Sat Jan 31 2026 16:05:00 GMT+0300 (Moscow Standard Time) | 31 Jan 2026, 16:05 GMT+3
Jan 31, 2026 8:05 AM EST | 2026-01-31 22:05 Asia/Tokyo | 2026-01-31T13:05:00+00:00[Europe/London]
31/01/2026 08:05 (GMT-05:00) | 31/01/2026 2.05pm | 31/01/2026 14:05 hrs | 31 Jan 2026 8:05 (EST)
31/01/2026 21:05 SGT | 31/01/2026 22:05 KST | 31/01/2026 18:35 (UTC+05:30)
1769864700 | 1769864700.25 | 1769864700000 | 1769864700000000 | 46053.586806 | 46053,586806
"""


@pytest.mark.parametrize("cell", SPELLINGS.strip().replace("\n", " | ").split(" | "))
def test_every_spelling_is_the_same_moment(cell):
    assert read(cell) == ["2026-01-31 14:05"]


def test_a_zones_name_with_several_meanings_is_read_as_the_chosen_zones():
    column = TimeColumn(ZoneInfo("America/Chicago"))
    column.add("2026-01-31 07:05 CST", str)
    assert column.finish()[0].seconds == 1769864700


def test_noon_and_midnight():
    assert read("1/31/2026 12:05 AM", "1/31/2026 12pm") == ["2026-01-31 00:05", "2026-01-31 12:00"]


def test_one_cell_anywhere_decides_the_order_for_all():
    assert read("01/02/2026 10:00", "", "13/02/2026 10:00")[:2] == ["2026-02-01 10:00", None]
    assert read("01/02/2026 10:00", "02/13/2026 10:00")[0] == "2026-01-02 10:00"
    assert read("01/02/26 10:00", order="mdy") == ["2026-01-02 10:00"]
    assert read("26/01/02 10:00", order="ymd") == ["2026-01-02 10:00"]
    assert read("02/02/2026 10:00") == ["2026-02-02 10:00"]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["03/03/2026", "01/02/2026"], "'01/02/2026' in row 3. Add --date-order dmy or"),
        (["26/01/14", "26/01/20"], "--date-order dmy or --date-order ymd"),
        (["13/01/2026", "01/14/2026"], "row 3 has its day and month in another order than '13/01"),
        (["31/02/2026"], "no whole date"),
        (["14:05"], "no whole date"),
        (["Jan 31"], "day or year is missing"),
        (["2026-01-31 14:05 IST"], "IST does not name one time zone"),
        (["2026-01-31 14:05 Mars/Olympus"], "not a time zone"),
        (["2026-01-31 25:05"], "hour"),
        (["1.77E+12"], "spreadsheet has rounded it"),
        (["17"], "neither a spreadsheet's date nor a Unix time"),
        (["9" * 1000], "too long"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_refused_with_its_cause(cells, cause):
    with pytest.raises(FeedveilError, match=cause):
        read(*cells)


def test_a_bare_date_has_no_time_of_day():
    assert [each.timed for each in moments("2026-01-31", "2026-01-31 00:00", "1769864700")] == [
        False,
        True,
        True,
    ]
    assert not any(each.timed for each in moments("2026-01-31 00:00:00", "46053", "20260131"))


FORMATS = ["%d/%m/%Y %H:%M:%S", "%m/%d/%y %I:%M:%S %p", "%d %B %Y %X", "%d.%m.%Y %H.%M.%S", "%c"]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.datetimes(datetime(2001, 1, 1), datetime(2060, 1, 1)), st.sampled_from(FORMATS))
def test_what_is_written_is_read_back(moment, spelling):
    column = TimeColumn(UTC, "mdy" if spelling.startswith("%m") else "dmy")
    column.add(moment.strftime(spelling), str)
    assert column.finish()[0].seconds == moment.replace(microsecond=0, tzinfo=UTC).timestamp()


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*"0139/-.:, +TZe٣²", "2026", "jan", "pm", "GMT", "12:30"])))
def test_anything_else_is_read_or_refused_but_never_crashes(parts):
    try:
        (moment,) = moments("".join(parts))
    except FeedveilError as error:
        assert "row 2" in str(error)
    else:
        assert moment is None or 3e8 < moment.seconds < 4.2e9
