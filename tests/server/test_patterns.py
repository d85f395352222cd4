import random
import re

from feedveil_server.family import patterns
from support.device import ago, alert, report, threat
from support.parent import words
from support.planted_log import about


def posted(sender, text="loser", make=report, **when):
    return make(text, sender=sender, posted_at=ago(**when), seen_at=ago(**when))


def test_the_page_and_the_report_show_what_was_planted(parent, child, device):
    chance = random.Random(0)
    device.share(
        *(posted("@kai", about(0, chance), days=day, hours=2) for day in (27, 20, 12)),
        *(posted("@kai", about(0, chance), hours=10 * n) for n in range(1, 13)),
        *(posted("@lee", about(2, chance), days=2 * n, hours=5) for n in range(12)),
        *(posted(sender, days=9, minutes=n) for n, sender in enumerate(["@a", "@b", "@c"])),
        posted("@kai", "watch out", threat, hours=1),
    )
    response = parent.get(f"{child}/patterns")
    page = words(response)
    kai, lee = re.search(
        "@kai on Instagram(.*)@lee on Instagram(.*)What it is about", page
    ).groups()
    assert "16 posts" in kai and "13 posts in the last 7 days, after 3 in the 21 days" in kai
    assert "More serious" in kai and "More" not in lee
    assert "3 posts from 3 senders" in page and "first seen" not in page
    assert re.search(r"Shutting people out : 30 posts .* whale \(\d+\)", page)
    assert "whale" not in re.sub("<details.*?</details>", "", response.text, flags=re.DOTALL)

    sheet = words(parent.post(f"{child}/report?from=filter", **{"as": "page"}))
    assert "@kai Instagram 16 1 “" in sheet
    assert "3 messages from 3 senders" in sheet and "More often" in sheet


def test_only_posts_aimed_at_the_child_and_not_dismissed_count(parent, child, device):
    quarrel = [report(sender=name, aimed=False, shared="by_child") for name in "abc"]
    device.sync(reports=[*quarrel, *(report(sender=name) for name in "xyz")], alerts=[alert()])
    page = parent.read(f"{child}/patterns")
    assert "From the 3 posts" in page
    # They were first seen together, which says nothing of when they were sent.
    assert "3 senders" not in page

    item = parent.items(child, sender="handle:x", site="Instagram")[0]
    parent.review(item, "dismissed")
    page = parent.read(f"{child}/patterns")
    for fact in ("Too little data", "the log has 2", "Last contact", "phone apps, pictures"):
        assert fact in page
    ticked = "&".join(f"item={path.rpartition('/')[2]}" for path in parent.items(child))
    sheet = parent.post(f"{child}/report?from=ticked&{ticked}", **{"as": "page"})
    assert "too little data" in words(sheet)


def test_unknown_senders_and_one_name_on_two_sites_are_not_one_sender(parent, child, device):
    device.share(*(report(sender=None) for _ in range(4)), report(), report(), report(site="X"))
    page = parent.read(f"{child}/patterns")
    assert "No named sender has 3" in page and "Posts with no known sender: 4" in page
    assert "None among these posts" in page


def test_old_posts_read_all_at_once_are_no_pile_on_and_no_rise(parent, child, device):
    device.share(*(report(sender=f"@{n}", posted_at=ago(days=3 * n + 1)) for n in range(10)))
    page = parent.read(f"{child}/patterns")
    assert "None among these posts" in page and "no clear rise" in page


def test_a_cut_off_log_does_not_look_like_a_rise(parent, child, device, monkeypatch):
    monkeypatch.setattr(patterns, "MOST_MESSAGES", 8)
    device.share(*(posted("@kai", days=n) for n in range(1, 30)), report(posted_at=ago(days=40)))
    page = parent.read(f"{child}/patterns")
    assert "From the latest 8 posts" in page and "More often" not in page
