"""The API that devices use. docs/api.md is its specification."""

from flask import Flask, Response, request

from feedveil_server.api import health, openapi, pairing, sync, updates

BLUEPRINTS = [routes.blueprint for routes in (health, openapi, pairing, sync, updates)]
# Safe because the API ignores cookies: without a key, a caller learns nothing.
EVERY_ORIGIN = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "Content-Type, If-None-Match",
    "Access-Control-Expose-Headers": "ETag, Retry-After",
    "Access-Control-Allow-Private-Network": "true",
    "Access-Control-Max-Age": "7200",
}


def install(app: Flask) -> None:
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)

    @app.after_request
    def allow_every_origin(response: Response) -> Response:
        if is_api_request():
            response.headers.update(EVERY_ORIGIN)
        return response


def is_api_request() -> bool:
    return request.path.startswith("/api/") or request.path == "/healthz"
