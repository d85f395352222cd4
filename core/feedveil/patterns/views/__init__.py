"""The findings as a table, JSON, a picture or GEXF. Each module has `render(findings) -> str`."""
