from collections.abc import Mapping

from core.refusal import Refusal


class PlayerRefusal(Refusal):
    """The floor knows players by number, so its caller puts the name where `{}` stands."""

    def __init__(self, template: str, player: int, *, field: str | None = None) -> None:
        super().__init__(template.replace("{}", f"Player {player}"), field=field)
        self.template, self.player = template, player

    def named(self, names: Mapping[int, str]) -> Refusal:
        if self.player not in names:
            return self
        return Refusal(self.template.replace("{}", names[self.player]), field=self.field)
