"""Seeded nonsense, sent to the real engine in both protocols. It must answer each `go` once, and end cleanly."""

import os
import random

import pytest
from dialogue import Engine, starting
from playouts import ONE_OF_EACH_FAMILY, playout

ROUNDS = 30 * int(os.environ.get("REFEREE_GAMES", "1"))
ODDITIES = [
    "",
    "0",
    "-1",
    "1",
    "2",
    "1.5",
    "1e99",
    "nan",
    "9" * 30,
    "9" * 5000,
    "\0",
    "\u0663",
    "\xb2",
    "=",
    ":",
    ",",
    "@",
    "{",
    "~",
]
UCI = """
    uci|isready|ucinewgame|stop|ponderhit|d|position startpos|position startpos moves MOVE MOVE
    |position fen FEN moves MOVE|position fen FEN|go depth 2|go nodes 50 searchmoves MOVE|go movetime 5
    |go wtime 50 btime 50 winc 1 movestogo 2|go mate 1
    |go infinite|go ponder depth 1|setoption name UCI_Variant value GAME|setoption name MultiPV value 2
    |setoption name Skill Level value 2|setoption name VariantPath value none.ini|setoption name Weights value derived
    |setoption name OwnBook value true|setoption name Clear Hash|setoption name UCI_ShowWDL value true
"""
UCI_WORDS = {template.split()[0] for template in UCI.split("|")}
CECP = """
    protover 2|accepted highlight|new|variant GAME|variant GAME|force|go|playother|?|setboard FEN|usermove MOVE|MOVE
    |undo|remove|sd 2|st 0.01|level 40 0:01 0|time 5|otim 5|post|hard|easy|analyze|exit|hint|bk|draw|computer
    |result 1-0 {x}|lift e2|put e4|usermove @@@@|option MultiPV=2
    |option VariantPath=none.ini|option Books=none|hover a1|.|nps 0|nps 500|exclude MOVE|exclude all|include MOVE
"""


def nonsense(dice, templates):
    """Lines for one game, of which some are damaged."""
    name = dice.choice(ONE_OF_EACH_FAMILY)
    boards = [board.copy() for board in playout(name, dice.random(), 4)]
    for template in [next(each for each in templates if "GAME" in each), *dice.choices(templates, k=12)]:
        board = dice.choice(boards)
        line = template.replace("GAME", name).replace("FEN", board.fen())
        words = [str(dice.choice(board.legal_moves or ["a1a2"])) if word == "MOVE" else word for word in line.split()]
        while dice.random() < 0.4:
            at = dice.randrange(len(words))
            word, cut = words[at], dice.randint(0, len(words[at]))
            words[at] = dice.choice(
                [dice.choice(ODDITIES), word[:cut] + dice.choice(ODDITIES) + word[cut + 1 :], f"{word} {word}"]
            )
        yield " ".join(words)


@pytest.mark.parametrize(
    ("first", "templates", "halt"), [("uci", UCI, ["stop"]), ("xboard", CECP, ["force", "exit"])], ids=["uci", "cecp"]
)
def test_the_engine_outlives_nonsense(warm_cache, tmp_path, monkeypatch, first, templates, halt):
    monkeypatch.chdir(tmp_path)
    dice, templates = random.Random(first), [each.strip() for each in templates.split("|")]
    with Engine() as engine:
        engine.send(first)
        asked = 0
        for _ in range(ROUNDS):
            lines = [each for line in nonsense(dice, templates) for each in [line, *halt * (dice.random() < 0.3)]]
            (engine.ready if first == "uci" else engine.ping)(*lines, *halt)
            commands = [next(filter(UCI_WORDS.__contains__, line.split()), None) for line in lines]
            asked += commands.count("go") if first == "uci" else 0
        assert any("Error" in line for line in engine.transcript)
        engine.finish()
        assert len(starting("bestmove ", engine.transcript)) == asked
