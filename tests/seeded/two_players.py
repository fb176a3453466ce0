"""The seeded game for two players at one board, with a person who shares the bot's pointer."""

from dataclasses import replace
from random import Random

from screenbot.games.classic import EMPTY_BOARD, Mark, Position
from screenbot.strategies import catalog
from tests.seeded.game import SeededGame, Text
from tests.seeded.rig import Rig


class TwoPlayerGame(SeededGame):
    """Any click plays the mark that is due. `side` is the bot's, for the log."""

    is_person_clicking = False

    def _begin(self):
        super()._begin()
        opener = "XO"[self.look.opener == "alternate" and self.games % 2 == 0]
        self.position = Position(EMPTY_BOARD, Mark[opener])

    @property
    def is_players_turn(self):
        return self.page == "board" and not self.is_over

    def _place(self, cell):
        if not self.is_person_clicking and self.position.turn is not self.side:
            self._record("out of turn", cell=cell)
        super()._place(cell)

    def texts(self):
        if self.page != "mode":
            return super().texts()
        actions = {"Two players": "restart", "Vs Computer": "wrong"}
        return [replace(text, action=actions.get(text.words, text.action)) for text in super().texts()]

    def _status(self):
        if self.is_over:
            return self._verdict()
        return f"{self.position.turn.name} to move" if self.look.indicator else ""

    def _verdict(self):
        won_by = self.position.winner()
        return f"{won_by.name} wins!" if won_by else "It's a draw."


class OffersTheComputer(TwoPlayerGame):
    def texts(self):
        *others, undo = super().texts()
        return [*others, Text("Vs Computer", undo.box, "wrong")]


class NamesThePlayer(TwoPlayerGame):
    """Its sign of whose turn it is names no mark."""

    def _status(self):
        return self._verdict() if self.is_over else {Mark.X: "Ann", Mark.O: "Bartholomew"}[self.position.turn]


def with_a_person(look, thinks=3.0, game_class=TwoPlayerGame, plays="basic"):
    """They first rest the pointer on a cell that they do not take, and leave it where they have clicked."""
    rig, strategy = Rig(look, game_class), catalog.create(plays, Random(0))
    game = rig.game

    def pause(seconds):
        until = rig.now() + seconds
        while rig.now() < until:
            yield

    def person():
        while True:
            yield
            if game.is_players_turn and game.position.turn is not game.side:
                cell = strategy.choose(game.position).cell
                yield from pause(1)
                rig.move(game.on_screen(game.cells[max(game.position.legal_moves())]).center)
                yield from pause(thinks)
                rig.move(
                    game.on_screen(game.cells[cell]).center._replace(y=game.on_screen(game.cells[cell]).center.y + 5)
                )
                yield from pause(0.6)
                game.is_person_clicking = True
                game._click(game.pointer)
                game.is_person_clicking = False

    script = person()
    rig.on_tick = lambda: next(script)
    return rig
