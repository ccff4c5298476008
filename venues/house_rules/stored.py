"""The league's house rules, a venue's or a game's overrides, and the copy that a game keeps."""

from sqlalchemy import CheckConstraint, ForeignKey, select
from sqlalchemy.orm import Mapped, mapped_column

from core import audit
from core.audit import Actor
from core.database import NEVER_REUSE_IDS, Editable, db, operation
from venues.calendar.models import Game
from venues.house_rules.files import amended, dump, parse, preset
from venues.house_rules.rules import HouseRules
from venues.venue import Venue


class RuleBook(Editable):
    """It has one row, or none while the league plays by the first preset."""

    __tablename__ = "house_rules"
    __table_args__ = (CheckConstraint("id = 1", name="one_row"),)

    text: Mapped[str]  # TOML

    @property
    def rules(self) -> HouseRules:
        return parse(self.text)


class Override(Editable):
    """What one venue or one game does differently."""

    __tablename__ = "house_rule_overrides"
    __table_args__ = (
        CheckConstraint("(venue_id IS NULL) != (game_id IS NULL)", name="one_owner"),
        NEVER_REUSE_IDS,
    )

    venue_id: Mapped[int | None] = mapped_column(ForeignKey("venues.id"), unique=True)
    game_id: Mapped[int | None] = mapped_column(
        ForeignKey("games.id", ondelete="CASCADE"), unique=True
    )
    text: Mapped[str]  # TOML
    whole: Mapped[bool] = mapped_column(default=False)  # a game's copy, which inherits nothing


# The age that the office gave at set-up holds until it chooses house rules.
_UNCHOSEN = dump(amended(preset("bar-league"), entry={"minimum_age": 0}))


def rule_book() -> RuleBook:
    return db.session.get(RuleBook, 1) or RuleBook(id=1, version=1, text=_UNCHOSEN)


def house_rules() -> HouseRules:
    return rule_book().rules


def venue_rules(venue: Venue) -> HouseRules:
    return parse(*_texts(venue))


def game_rules(game: Game) -> HouseRules:
    own = override_of(game)
    if own and own.whole:
        return parse(own.text)
    return parse(*_texts(game.venue), *([own.text] if own else []))


def override_of(owner: Venue | Game) -> Override | None:
    column = Override.game_id if isinstance(owner, Game) else Override.venue_id
    return db.session.scalar(select(Override).where(column == owner.id))


@operation
def change_house_rules(by: Actor, rules: HouseRules) -> None:
    book = rule_book()
    if book.rules != rules:
        db.session.add(book)
        audit.change(by, "changed", book, {"text": dump(rules)})


@operation
def keep_rules(game: Game) -> HouseRules:
    """Once play or money has begun, no change of the league's or the venue's reaches a game."""
    rules, own = game_rules(game), override_of(game) or Override(game_id=game.id)
    if not own.whole:
        own.text, own.whole = dump(rules), True
        db.session.add(own)
    return rules


def _texts(venue: Venue) -> list[str]:
    own = override_of(venue)
    return [rule_book().text, *([own.text] if own else [])]
