class FeedveilError(Exception):
    """A failure whose message tells the user the cause. Commands print it as one line."""
