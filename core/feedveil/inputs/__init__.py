"""The readers of users' files: tables in `tables/`, and apps' chat exports in `chats/`."""
