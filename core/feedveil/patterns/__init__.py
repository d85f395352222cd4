"""Who sends flagged messages, how often, and about what. docs/patterns.md gives the methods."""
