"""The five papers behind Feedveil, rebuilt and measured in one harness. See docs/papers.md."""
