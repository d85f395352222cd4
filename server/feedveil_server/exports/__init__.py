"""Files that leave the server: evidence, training labels, and a copy of everything."""
