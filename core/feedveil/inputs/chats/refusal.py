from feedveil.contract import read_json
from feedveil.errors import FeedveilError

EXPORTS = read_json("exports.json")
LIMITS: dict[str, int] = EXPORTS["limits"]


class Refusal(FeedveilError):
    """A file that cannot be read. Its message names the cause and what to do."""

    def __init__(self, code: str, file: str) -> None:
        super().__init__(EXPORTS["refusals"][code].replace("{file}", file))
        self.code = code

    @property
    def may_hide_chats(self) -> bool:
        return self.code in ("damaged", "password", "nested", "expanding", "too-large")


def warning(code: str, file: str) -> str:
    return EXPORTS["warnings"][code].replace("{file}", file)
