"""What a family does with the server, free of HTTP: accounts, pairing, the log and deletion."""
