"""The evidence report and its spreadsheet. docs/report.md describes them.

extension/src/evidence/ has the same files, and a test holds the two to the same bytes.
"""

from feedveil.evidence.exhibit import Exhibit, Preface
from feedveil.evidence.report import report_html
from feedveil.evidence.spreadsheet import report_csv

__all__ = ["Exhibit", "Preface", "report_csv", "report_html"]
