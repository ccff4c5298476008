"""Draws a card as a PNG, in the league's colour and with its logo.

Everything is centred, because some chat apps crop a picture to its middle. The latest pictures
are kept by their cards, and one is drawn at a time, so a crowd that wants one costs one drawing.
"""

import io
import threading
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw, ImageOps

from league.publishing.exports.preview_image import FINER, SIZE, draw_chip
from league.publishing.previews.cards import Card, Text, Tile
from league.publishing.previews.lettering import can_write, fit, width_of, write
from league.services.palette import palette

_MIDDLE, _WIDEST = SIZE[0] // 2, 1080
_GOLD, _ON_GOLD, _INK, _MUTED = "#f2c14e", "#3a2800", "#1a1d1b", "#585e59"  # as on the pages
_FAINT = "#141414"  # as a mask, it lets 8% through
_HEADLINE_SIZES = (104, 88, 76, 64, 54, 46)
_LOGO, _LOGO_MARGIN = (200, 60), 10
_TILE_WIDTH, _TILE_GAP, _TILE_TOP, _TILE_BOTTOM = 346, 21, 452, 586
_drawing = threading.Lock()  # which the fonts need too: they are not safe between threads


def card_png(card: Card, logo: bytes | None) -> bytes:
    with _drawing:
        return _drawn(card, logo)


@lru_cache(maxsize=32)
def _drawn(card: Card, logo: bytes | None) -> bytes:
    picture = _backdrop(card.league, card.colour, logo).copy()
    draw, ink = ImageDraw.Draw(picture), palette(card.colour).on_fill
    top = 150 if card.tiles else 215
    _draw_ribbon(draw, card.ribbon.upper(), top, ink)
    headline, size = fit(_legible(card.headline), _WIDEST, _HEADLINE_SIZES)
    write(draw, headline, size, (_MIDDLE, top + 132 + size // 3), ink)
    _write_details(draw, [each for each in card.details if can_write(each)], top + 250, ink)
    _draw_tiles(draw, card.tiles)
    png = io.BytesIO()
    picture.save(png, "PNG", compress_level=2)
    return png.getvalue()


@lru_cache(maxsize=1)
def _backdrop(league: str, colour: str, logo: bytes | None) -> Image.Image:
    """Draw what every card has: two faint chips, and the league's logo and name."""
    ink = palette(colour).on_fill
    chips = Image.new("L", (SIZE[0] * FINER, SIZE[1] * FINER))
    for x, y in ((40, 70), (1170, 520)):
        draw_chip(chips, _FAINT, (x * FINER, y * FINER), 220 * FINER)
    picture = Image.new("RGB", SIZE, colour)
    picture.paste(ink, mask=chips.reduce(FINER))
    mark = _plate(logo) if logo else _small_chip(colour, ink)
    name, size = fit(league if can_write(league) else "", 760, (38, 32, 28))
    beside = 20 + width_of(name, size) if name else 0
    left = round(_MIDDLE - (mark.width + beside) / 2)
    picture.paste(mark, (left, 80 - mark.height // 2), mark)
    write(ImageDraw.Draw(picture), name, size, (left + mark.width + 10 + beside / 2, 93), ink)
    return picture


def _plate(png: bytes) -> Image.Image:
    """Put the logo on white, because it is often in the league's own colour."""
    with Image.open(io.BytesIO(png)) as stored:
        logo = stored.convert("RGBA")
    logo.thumbnail(_LOGO)
    plate = Image.new("RGBA", ImageOps.expand(logo, _LOGO_MARGIN).size)
    ImageDraw.Draw(plate).rounded_rectangle((0, 0, plate.width - 1, plate.height - 1), 10, "white")
    plate.alpha_composite(logo, (_LOGO_MARGIN, _LOGO_MARGIN))
    return plate


def _small_chip(colour: str, ink: str) -> Image.Image:
    large = Image.new("RGBA", (240, 240), colour)
    draw_chip(large, ink, (120, 120), 118)
    return large.reduce(4)


def _draw_ribbon(draw: ImageDraw.ImageDraw, words: str, top: int, edge: str) -> None:
    half = width_of(words, 30) / 2 + 26
    # On a pale colour, gold needs an edge.
    outline = _ON_GOLD if edge == "#000000" else None
    draw.rounded_rectangle((_MIDDLE - half, top, _MIDDLE + half, top + 54), 10, _GOLD, outline, 2)
    write(draw, words, 30, (_MIDDLE, top + 38), _ON_GOLD)


def _write_details(draw: ImageDraw.ImageDraw, details: list[str], baseline: int, ink: str) -> None:
    """Write them side by side, each by itself, since each may read in its own direction."""
    size, gap = 34, 44
    shown = list(details)
    for longest in sorted(range(len(shown)), key=lambda n: -width_of(shown[n], size)):
        others = sum(width_of(each, size) + gap for n, each in enumerate(shown) if n != longest)
        room = max(_WIDEST - others, (_WIDEST + gap) / len(shown) - gap)
        shown[longest] = fit(shown[longest], int(room), [size])[0]
    left = _MIDDLE - (sum(width_of(each, size) + gap for each in shown) - gap) / 2
    for number, each in enumerate(shown):
        if number:
            write(draw, "·", size, (left - gap / 2, baseline), ink)
        write(draw, each, size, (left + width_of(each, size) / 2, baseline), ink)
        left += width_of(each, size) + gap


def _draw_tiles(draw: ImageDraw.ImageDraw, tiles: Sequence[Tile]) -> None:
    step, room = _TILE_WIDTH + _TILE_GAP, _TILE_WIDTH - 32
    values = [_legible(tile.value) for tile in tiles]
    size = min((fit(value, room, (46, 38, 32, 28))[1] for value in values), default=0)
    for number, tile in enumerate(tiles):
        middle = _MIDDLE + step * (number - (len(tiles) - 1) / 2)
        box = (middle - _TILE_WIDTH / 2, _TILE_TOP, middle + _TILE_WIDTH / 2, _TILE_BOTTOM)
        draw.rounded_rectangle(box, 14, "white", "#dddbd2")
        write(draw, *fit(tile.label, room, (28,)), (middle, _TILE_TOP + 46), _MUTED)
        write(draw, *fit(values[number], room, (size,)), (middle, _TILE_TOP + 104), _INK)


def _legible(text: Text) -> str:
    return text.words if can_write(text.words) or not text.stand_in else text.stand_in
