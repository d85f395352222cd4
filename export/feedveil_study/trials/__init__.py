"""The papers' ideas, tried on the shipped bundle's own parts and judged on validation data."""
