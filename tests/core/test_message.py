import json
from datetime import datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from feedveil.contract import CATEGORIES, GRAVE, SENSITIVE, read_json
from feedveil.message import Assessment, Author, Message, Time

zones = st.integers(-12 * 60, 14 * 60).map(lambda minutes: timezone(timedelta(minutes=minutes)))
moments = st.datetimes(datetime(1990, 1, 1), datetime(2100, 1, 1), timezones=zones)
messages = st.builds(
    Message,
    site=...,
    author=st.from_type(Author),
    id=...,
    time=st.none() | st.builds(Time, moments, precision=..., stated=...),
    aimed=...,
    origin=...,
)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(messages)
def test_a_message_comes_back_whole_from_json(message):
    written = json.dumps(message.to_json())
    assert json.dumps(Message.from_json(json.loads(written)).to_json()) == written
    assert Message.from_json(json.loads(written)) == message


def test_an_assessment_comes_back_whole_from_json():
    assessment = Assessment(0.9, {"threat": 0.6}, "threat", False, True, "length", "1")
    assert Assessment.from_json(json.loads(json.dumps(assessment.to_json()))) == assessment


def test_a_time_needs_its_offset():
    with pytest.raises(ValueError, match="no offset"):
        Time(datetime(2026, 3, 14))


def test_people_match_on_the_id_then_the_handle_then_the_name():
    assert Author("1", "a", "Ann").key == Author("1", None, "Annie").key != Author("2", "a").key
    assert Author(handle="@Crane", name="x").key == Author(handle="crane").key
    assert Author(name="crane").key != Author(handle="crane").key
    assert Author().key is None


def test_every_grave_kind_offers_help():
    kinds = read_json("categories.json")
    assert set(GRAVE) == {"threat", "self_harm", "blackmail"}
    assert set(SENSITIVE) == {"identity", "sexual", "blackmail"}
    assert {kind for kind in CATEGORIES if kinds[kind]["help"]} == {*GRAVE, "sexual"}
