"""The server's subcommands of `feedveil`. Each imports the server only once it runs."""
