"""Limits of rate. Each worker counts for itself; only sign-in's are shared, in the database."""

from flask import Flask, current_app
from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

PER_DEVICE = RateLimitItemPerMinute(600, namespace="device")
UNOPENED_PER_IP_ADDRESS = RateLimitItemPerMinute(120, namespace="unopened")
UPDATES_PER_IP_ADDRESS = RateLimitItemPerMinute(600, namespace="updates")
CHANGES_PER_ADULT = RateLimitItemPerMinute(300, namespace="changes")
TEST_NOTIFICATIONS_PER_ADULT = RateLimitItemPerMinute(3, namespace="notifications")


def install(app: Flask) -> None:
    app.extensions["feedveil.limiter"] = FixedWindowRateLimiter(MemoryStorage())


def spend(limit: RateLimitItem, who: object) -> None:
    if not current_app.extensions["feedveil.limiter"].hit(limit, str(who)):
        raise TooManyRequests("Too many requests. Try again in a minute.", retry_after=60)
