"""Draws a made-up chat as a phone's screenshot, in the style of five apps."""

import base64
from dataclasses import dataclass
from functools import cache
from html import escape

from support.app import TOOLS

# Width and height in points, pixels to a point, and the typeface of that kind of phone.
SIZES = {
    "small": (360, 740, 1.5, "roboto"),
    "medium": (412, 892, 2.25, "roboto"),
    "large": (390, 844, 3, "inter"),
}
# The page, their bubble, her bubble, and her words: in light, then in dark.
COLOURS = {
    "WhatsApp": (
        ("#efeae2", "#fff", "#d9fdd3", "#111b21"),
        ("#0b141a", "#202c33", "#005c4b", "#e9edef"),
    ),
    "Messages": (("#fff", "#e9e9eb", "#34c759", "#fff"), ("#000", "#26252a", "#0a84ff", "#fff")),
    "Instagram": (
        ("#fff", "#efefef", "linear-gradient(#a033ff, #3797f0) fixed", "#fff"),
        ("#000", "#262626", "linear-gradient(#a033ff, #3797f0) fixed", "#fff"),
    ),
    "Snapchat": (("#fff", "none", "none", "#16191c"), ("#121212", "none", "none", "#fff")),
    "Discord": (("#fff", "none", "none", "#313338"), ("#313338", "none", "none", "#dbdee1")),
}
PLACEHOLDERS = {
    "WhatsApp": "Message",
    "Messages": "iMessage",
    "Instagram": "Message...",
    "Snapchat": "Send a chat",
    "Discord": "Message #general",
}
ME = "Wren"

STYLE = """
* { box-sizing: border-box; margin: 0 }
body { height: 100vh; display: flex; flex-direction: column; font: 16px/21px Phone, 'Noto Color Emoji';
  background: var(--page); color: var(--ink); overflow: hidden }
.status { display: flex; justify-content: space-between; padding: 10px 20px 4px; font-size: 14px; font-weight: 600 }
header { display: flex; gap: 10px; align-items: center; padding: 6px 12px; border-bottom: 1px solid #8884 }
header b { font-size: 17px; font-weight: 600 } small { display: block; font-size: 12px; color: var(--soft) }
.face { flex: none; width: 34px; height: 34px; border-radius: 50%; color: #fff; text-align: center;
  line-height: 34px; background: linear-gradient(40deg, #c76, #579) }
main { flex: 1; min-height: 0; padding: 8px 10px; overflow: hidden }
.day { width: fit-content; margin: 4px auto 8px; padding: 2px 10px; border-radius: 8px; font-size: 12px; color: var(--soft) }
.row { display: flex; gap: 8px; margin-top: 2px; align-items: end } .row.first { margin-top: 9px }
.bubble { max-width: 76%; padding: 7px 12px; border-radius: 18px; background: var(--theirs) }
.mine .bubble { margin-left: auto; background: var(--mine); color: var(--my-ink) }
footer { margin: 6px 12px 16px; padding: 9px 16px; border: 1px solid #8885; border-radius: 22px; color: var(--soft) }
.WhatsApp main { background: radial-gradient(circle, #0000 7px, #8882 8px 9px, #0000 10px) 0 0 / 47px 53px }
.WhatsApp .bubble { max-width: 82%; padding: 6px 8px; border-radius: 8px; box-shadow: 0 1px 1px #0002 }
.WhatsApp .day, .WhatsApp footer { background: var(--theirs) }
.WhatsApp time { float: right; margin: 8px 0 -4px 8px; font-size: 11px; line-height: 15px; color: var(--soft) }
.WhatsApp .name { font-size: 13px; font-weight: 600; color: #d9418c }
.Messages { font-size: 17px; line-height: 22px } .Messages .label { margin: 6px 0 -7px 12px }
.Instagram { font-size: 15px; line-height: 20px } .Instagram .row .face { width: 28px; height: 28px; line-height: 28px }
.Instagram .label { margin: 6px 0 -7px 48px }
.Snapchat .row, .Discord .row { display: block }
.Snapchat .name { font-size: 12px; font-weight: 600; text-transform: uppercase; color: #0eadff }
.Snapchat p { padding: 1px 8px; border-left: 2px solid #0eadff }
.Snapchat .mine .name { color: #f23c57 } .Snapchat .mine p { border-color: #f23c57 }
.Discord .row { padding: 1px 6px 1px 50px; position: relative } .Discord .first { margin-top: 14px }
.Discord .row .face { position: absolute; left: 2px; top: 4px }
.Discord .name { font-weight: 600 } .Discord time { margin-left: 8px; font-size: 12px; font-weight: 400; color: var(--soft) }
"""  # noqa: E501


@dataclass(frozen=True)
class Screen:
    app: str
    is_dark: bool
    size: str
    # Each is a sender, who is ME for her own, and a text.
    messages: list[tuple[str, str]]
    title: str = "Crane"
    quality: int = 75

    @property
    def is_group(self):
        return len({sender for sender, _ in self.messages} - {ME}) > 1


def draw(browser, screen):
    """Gives a JPEG's bytes. `browser` is one of Playwright's."""
    width, height, scale, _ = SIZES[screen.size]
    viewport = {"width": width, "height": height}
    page = browser.new_page(viewport=viewport, device_scale_factor=scale, offline=True)
    page.set_content(_html(screen))
    page.evaluate("document.fonts.ready")
    fits = "main => main.scrollHeight <= main.clientHeight"
    assert page.locator("main").evaluate(fits), "The messages do not fit on the screen."
    picture = page.screenshot(type="jpeg", quality=screen.quality)
    page.close()
    return picture


def _html(screen):
    page, theirs, mine, my_ink = COLOURS[screen.app][screen.is_dark]
    ink, soft = ("#e9edef", "#8f9ba3") if screen.is_dark else ("#16191c", "#70777d")
    colours = f"--page:{page};--theirs:{theirs};--mine:{mine};--my-ink:{my_ink};"
    senders = [None, *(sender for sender, _ in screen.messages)]
    rows = [
        _row(screen, sender, escape(text), f"16:{n + 10}", sender != senders[n])
        for n, (sender, text) in enumerate(screen.messages)
    ]
    return f"""<!doctype html><style>{_font(SIZES[screen.size][3])}{STYLE}</style>
      <body class="{screen.app}" style="{colours}--ink:{ink};--soft:{soft}">
      <div class="status"><span>16:41</span><span>5G 82%</span></div>
      <header>‹ <span class="face"></span><div><b>{screen.title}</b><small>online</small></div></header>
      <main><div class="day">Today</div>{"".join(rows)}</main>
      <footer>{PLACEHOLDERS[screen.app]}</footer>"""  # noqa: E501


def _row(screen, sender, text, time, is_first):
    is_mine = sender == ME
    is_named = is_first and screen.is_group and not is_mine
    face = f'<span class="face">{sender[0]}</span>'
    label = ""
    if screen.app == "Snapchat":
        inside = f'<div class="name">{"Me" if is_mine else sender}</div>' * is_first
        inside += f"<p>{text}</p>"
    elif screen.app == "Discord":
        heading = f'{face}<div class="name">{sender}<time>Today at {time}</time></div>'
        inside = f"{heading * is_first}<p>{text}</p>"
    elif screen.app == "WhatsApp":
        name = f'<div class="name">{sender}</div>' * is_named
        inside = f'<div class="bubble">{name}{text}<time>{time}{" ✓✓" * is_mine}</time></div>'
    else:
        label = f'<small class="label">{sender}</small>' * is_named
        has_face = screen.app == "Instagram" and not is_mine
        inside = f'{face * has_face}<div class="bubble">{text}</div>'
    return f'{label}<div class="row {"mine" * is_mine} {"first" * is_first}">{inside}</div>'


@cache
def _font(name):
    def face(weight):
        file = TOOLS / "@fontsource" / name / "files" / f"{name}-latin-{weight}-normal.woff2"
        source = f"url(data:font/woff2;base64,{base64.b64encode(file.read_bytes()).decode()})"
        return f"@font-face {{ font-family: Phone; font-weight: {weight}; src: {source} }}"

    return face(400) + face(600)
