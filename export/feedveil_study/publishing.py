"""Writing findings to a folder, and into the marked places of a page."""

import re
from collections.abc import Sequence
from pathlib import Path

from feedveil.files import replacing
from feedveil_study.findings import Finding, Picture, Table


def _render(finding: Finding, folder: Path, picture_prefix: str = "") -> str:
    """As Markdown for a file in `folder`. A picture is saved where that points."""
    if isinstance(finding, Table):
        return finding.markdown()
    link = f"{picture_prefix}{finding.name}.png"
    (folder / link).parent.mkdir(parents=True, exist_ok=True)
    finding.figure.savefig(folder / link, dpi=90)
    return f"![{finding.caption}]({link})"


def write_findings(title: str, findings: Sequence[Finding], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    blocks = [f"# {title}", *(_render(finding, path.parent) for finding in findings)]
    path.write_text("\n\n".join(blocks) + "\n", "utf-8")


def fill_page(page: Path, findings: Sequence[Table | Picture]) -> None:
    """A finding replaces whatever lies between `<!-- NAME -->` and `<!-- /NAME -->`."""
    text = page.read_text("utf-8")
    for finding in findings:
        name = re.escape(finding.name)
        if place := re.search(f"<!-- {name} -->\n(.*?)<!-- /{name} -->", text, re.DOTALL):
            block = _render(finding, page.parent, f"images/{page.stem}-")
            text = f"{text[: place.start(1)]}{block}\n\n{text[place.end(1) :]}"
    with replacing(page) as partial:
        partial.write_text(text, "utf-8")
