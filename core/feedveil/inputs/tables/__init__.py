"""Tables: CSV and its relatives, .xlsx, JSON Lines and plain text."""

from feedveil.inputs.tables.columns import Column, text_column
from feedveil.inputs.tables.reader import KINDS, read_table
from feedveil.inputs.tables.source import Source
from feedveil.inputs.tables.table import Row, Table

__all__ = ["KINDS", "Column", "Row", "Source", "Table", "read_table", "text_column"]
