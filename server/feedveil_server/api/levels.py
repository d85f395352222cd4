"""What each sharing level may carry. The extension decides first, and the server checks."""

from feedveil.contract import SENSITIVE
from feedveil_server.api.messages import Report, UrgentAlert
from feedveil_server.vocabulary import Level


def objection(level: Level, entry: Report | UrgentAlert) -> str | None:
    """Why this entry may not be stored at this level, or None if it may."""
    if isinstance(entry, UrgentAlert):
        return "The level `chosen` does not allow alerts." if level == "chosen" else None
    if entry.shared == "by_child":
        return None
    if level != "flagged":
        return f"The level `{level}` allows only posts that the child sends."
    message, assessment = entry.message, entry.assessment
    if not (assessment and assessment.category and message.aimed and message.origin == "page"):
        return "Only flagged posts aimed at the child are shared automatically."
    # A flat report has no scores, and the extension that sends it holds back fewer kinds.
    kinds = {entry.kind, assessment.category if assessment.scores else None}
    if assessment.sensitive or kinds.intersection(SENSITIVE):
        return "A post of this kind waits for the child's approval."
    if entry.note:
        return "A note goes only with a post that the child sends."
    return None
