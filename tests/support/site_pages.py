"""Our own fixture for each site, and the pages saved from the real ones outside the project."""

import json
from pathlib import Path

from browsers import EXTENSION_SOURCE

SITES = {path.stem: json.loads(path.read_text()) for path in EXTENSION_SOURCE.glob("sites/*.json")}
FIXTURES = sorted((Path(__file__).parents[1] / "e2e/pages/sites").glob("*.html"))
OFFERED_FIXTURES = sorted(FIXTURES[0].with_name("offered").glob("*.html"))
SAVED = Path(__file__).parents[3] / "shared/pages"
# How many posts each has.
SAVED_PAGES = {
    "x/search-replying-to.html": 7,
    "x/quote-post.html": 2,
    "reddit/old-thread-elixir.html": 61,
    "instagram/comments-replies-fr-2026.html": 15,
    "instagram/single-comment.html": 1,
    "tiktok/video-comments.html": 23,
    "facebook/public-post-comments.html": 11,
    "threads/profile-2026.html": 2,
    "threads/profile-2025.html": 7,
}
_SAVED_FROM = {
    "x": "https://x.com/search",
    "reddit": "https://old.reddit.com/r/a/comments/b/",
    "instagram": "https://www.instagram.com/p/a/",
    "tiktok": "https://www.tiktok.com/@a/video/1",
    "facebook": "https://www.facebook.com/a/posts/1",
    "threads": "https://www.threads.com/@a",
}


def address_of(fixture):
    """Its first line gives it."""
    return fixture.read_text().split()[1]


def saved_address(name):
    return _SAVED_FROM[name.split("/")[0]]
