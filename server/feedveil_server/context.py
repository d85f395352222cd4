"""The running server's parts, as a request sees them."""

from flask import current_app

from feedveil_server.config import Config
from feedveil_server.storage.database import Database


def config() -> Config:
    return current_app.extensions["feedveil.config"]


def database() -> Database:
    return current_app.extensions["feedveil.database"]
