"""The one reader of users' files: CSV and its relatives, .xlsx, JSON Lines and plain text."""

from feedveil.tables.reader import KINDS, read_table
from feedveil.tables.table import Column, Row, Table, text_column

__all__ = ["KINDS", "Column", "Row", "Table", "read_table", "text_column"]
