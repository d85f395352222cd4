"""The first schema. Nothing builds it now, as a new database is made from the models."""

revision = "0001"
down_revision = None
