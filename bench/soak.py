"""Plays fast games against the `tenfold` command, and fails at the first illegal move, error, crash or hang.

The games go round all built-in variants and both protocols, with random limits, thread counts, stops, and ponder hits
and misses. `tenfold.Board` is the referee. They are short: searches are tiny, and a game is adjudicated after 16 turns.
So that games also end by rule, half begin from a few men placed at random, often against a bare king.

The seed and a game's number give its start and its dice, but timing and threads vary the play. The tally is kept in
FILE, and a second run goes on from there.
"""

import argparse
import json
import os
import random
import re
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from engines import Engine, find_program, warm_up

from tenfold import Board, InvalidFenError, TenfoldError, variants
from tenfold.board import game_of
from tenfold.movegen.notation import placement
from tenfold.movegen.variants import arrays
from tenfold.movegen.variants.catalog import find

MAX_TURNS = 16
RUN = 10  # games in a row of one variant, which takes longer to set up than to play
PATIENCE = 20  # seconds of silence that count as a hang
THREADS = (1, 1, 1, 2, 3, 4)


class Fault(Exception):
    """The engine has said something wrong."""


def late_position(name: str, dice: random.Random) -> Board:
    """The royal pieces and a few other men, anywhere that the rules allow."""
    variant, start = find(name), Board(name)
    army = [variant.piece(symbol) for symbol in re.findall(r"\+?[A-Za-z]~?", start.fen().split()[0])]
    royal = [piece for piece in army if variant.kind(piece).royal]
    while True:
        colours = dice.choice([(0,), (1,), (0, 1)])
        others = [piece for piece in army if piece not in royal and piece & 1 in colours]
        men = royal + dice.sample(others, min(len(others), dice.randint(2, 9)))
        field = placement.write(variant, dict(zip(dice.sample(variant.squares, len(men)), men, strict=True)))
        with suppress(InvalidFenError):
            board = Board(name, f"{field} {dice.choice('wb')} - - {dice.choice([0, 0, 0, 92])} 60")
            if not board.is_game_over():
                return board


class Player:
    """One engine, for game after game. A subclass speaks a protocol, and a turn is text as UCI writes it."""

    board: Board
    dice: random.Random

    def __init__(self, engine: Engine, tally: Counter[str]) -> None:
        self.engine, self.tally = engine, tally
        self.dialogue: list[str] = []
        self.turns: list[str] = []

    def begin(self) -> None:
        """Set up `board`."""
        raise NotImplementedError

    def advance(self) -> None:
        """Play one turn or more."""
        raise NotImplementedError

    def play(self, board: Board, dice: random.Random) -> str:
        """Play a game, and return how it ended."""
        self.board, self.dice, self.turns = board, dice, []
        self.begin()
        while not (outcome := board.outcome()):
            if len(self.turns) >= MAX_TURNS:
                return "adjudication"
            self.advance()
        return outcome.reason

    def send(self, *lines: str) -> None:
        self.dialogue += (f"> {line}" for line in lines)
        self.engine.send(*lines)

    def until(self, start: str) -> list[str]:
        """The lines up to and including the next that starts so."""
        lines: list[str] = []
        deadline = time.perf_counter() + PATIENCE
        while not lines or not lines[-1].startswith(start):
            lines.append(line := self.engine.until("", deadline - time.perf_counter())[0].text)
            self.dialogue.append(f"< {line}")
            if re.match("(info string )?Error|Illegal|tellusererror|resign", line):
                raise Fault(line)
            if re.match("(best)?move ", line) and not line.startswith(start):
                raise Fault(f"a move that was not asked for: {line}")
        return lines

    def pause(self) -> None:
        """Let the next command come before a search has begun, as it begins, or in the middle."""
        time.sleep(self.dice.choice([0, 0, 0.0003, 0.001, 0.003]))

    def push(self, turn: str) -> None:
        self.board.push_uci(turn)
        self.turns.append(turn)
        if self.board.is_mid_turn() and not self.board.is_game_over():
            raise Fault(f"{turn} is only part of a turn")

    def push_at_random(self) -> None:
        steps: list[str] = []
        while not steps or (self.board.is_mid_turn() and self.board.legal_moves):
            self.board.push(move := self.dice.choice(self.board.legal_moves))
            steps.append(move.uci())
        self.turns.append(",".join(steps))


class Uci(Player):
    """The engine plays both sides, but for the replies on which it ponders."""

    def begin(self) -> None:
        self.fen = self.board.fen()
        options = {"Hash": 1, "Threads": self.dice.choice(THREADS), "UCI_Variant": self.board.variant}
        self.send(*(f"setoption name {name} value {value}" for name, value in options.items()), "ucinewgame", "isready")
        self.until("readyok")

    def limit(self) -> str:
        clock = self.dice.randint(1, 80)
        limits = [
            f"depth {self.dice.randint(1, 2)}",
            f"nodes {self.dice.randint(1, 1000)}",
            f"movetime {self.dice.randint(1, 3)}",
            f"wtime {clock} btime {clock} winc 1 binc 1",
            f"wtime {clock // 2} btime {clock // 2} movestogo {self.dice.randint(1, 40)}",
            "mate 2 nodes 500",
        ]
        return self.dice.choice(limits)

    def go(self, limit: str) -> None:
        self.send(f"position fen {self.fen} moves {' '.join(self.turns)}", f"go {limit}")

    def answer(self) -> str | None:
        """Play the engine's move, and return the reply that it expects."""
        _, turn, *ponder = self.until("bestmove ")[-1].split()
        self.push(turn)
        self.tally["engine moves"] += 1
        return ponder[-1] if ponder else None

    def stop(self) -> None:
        self.pause()
        self.send("stop")
        self.tally["stops"] += 1

    def take_back(self) -> None:
        for _ in self.turns.pop().split(","):
            self.board.pop()

    def advance(self) -> None:
        if self.dice.random() < 0.25:
            self.go(self.dice.choice(["infinite", "depth 60", self.limit()]))
            self.stop()
        else:
            self.go(self.limit())
        expected = self.answer()
        if expected and self.dice.random() < 0.5 and not self.board.is_game_over():
            self.push(expected)
            if not self.board.is_game_over():
                self.ponder()

    def ponder(self) -> None:
        self.go(f"ponder {self.limit()}")
        self.pause()
        hit = self.dice.random() < 0.5
        self.send("ponderhit" if hit else "stop")
        self.tally["ponder hits" if hit else "ponder misses"] += 1
        self.answer()
        if not hit:
            self.take_back()
            self.take_back()
            self.push_at_random()


class Cecp(Player):
    """The engine is answered with the reply that it expects or a random one, or else changes sides."""

    def begin(self) -> None:
        dice, name = self.dice, self.board.variant
        self.clock = dice.randint(1, 8)
        self.endless = dice.random() < 0.25
        self.ponders = dice.random() < 0.6
        limits = [
            ["st 100", f"sd {dice.randint(1, 3)}"],
            [f"st {dice.randint(1, 23) / 1000}"],
            [f"level {dice.choice([0, 40])} 0:01 0"],
            ["st 1", f"nps {dice.randint(1, 1000)}"],
        ]
        self.send("memory 1", f"cores {dice.choice(THREADS)}", "new", "force", f"variant {name}")
        self.send(f"setboard {self.board.fen()}", "post", "hard" if self.ponders else "easy")
        self.send(*(["st 1000"] if self.endless else dice.choice(limits)))
        self.ping()
        self.expected: str | None = None

    def ping(self) -> None:
        self.send("ping 1")
        self.until("pong")

    def shifted(self, turn: str, by: int) -> str:
        """On the wire, a board of ten ranks counts them from 0."""
        return re.sub(r"\d+", lambda rank: str(int(rank[0]) + by), turn) if self.board.ranks == 10 else turn

    def read(self, turn: str) -> str:
        """In a shuffled game the engine castles by O-O or O-O-O."""
        return self.board.parse_san(turn).uci() if turn.startswith("O-O") else self.shifted(turn, 1)

    def reply(self) -> str:
        """Play the other side's turn, and return the command that has the engine move."""
        if not self.turns or self.dice.random() < 0.2:
            return "go"
        if self.expected and self.dice.random() < 0.6:
            self.push(self.expected)
        else:
            self.push_at_random()
        if self.ponders and self.expected and not self.board.is_game_over():
            self.pause()
            self.tally["ponder hits" if self.turns[-1] == self.expected else "ponder misses"] += 1
        return f"usermove {self.shifted(self.turns[-1], -1)}"

    def advance(self) -> None:
        command = self.reply()
        if self.board.is_game_over():
            self.send(command)
            self.until(self.board.result())
            return
        if command == "go" and self.dice.random() < 0.3:
            self.send("force", "analyze")
            self.pause()
            self.send("exit")
            self.ping()
            self.tally["stops"] += 1
        self.send(f"time {self.clock}", f"otim {self.clock}", command)
        if self.endless or self.dice.random() < 0.1:
            self.pause()
            self.send("?")
            self.tally["stops"] += 1
        *thoughts, last = self.until("move ")
        self.push(self.read(turn := last.split()[1]))
        self.tally["engine moves"] += 1
        lines = [line.split() for line in thoughts if re.match(r"\d+ -?\d+ ", line)]
        pv = lines[-1][4:] if lines else []
        whole = len(pv) > 2 or (len(pv) == 2 and not game_of(self.board).tables.family.long_turns)
        self.expected = self.read(pv[1]) if whole and pv[0] == turn else None

    def play(self, board: Board, dice: random.Random) -> str:
        ending = super().play(board, dice)
        self.send(f"result {board.result()} {{{ending}}}")
        self.ping()
        return ending


def soak(players: list[Player], tally: Counter[str], games: int, file: Path) -> None:
    names = variants()
    for number in range(tally["games"], games):
        dice = random.Random(f"{tally['seed']} {number}")
        name, player = names[number // RUN % len(names)], players[number % len(players)]
        board = late_position(name, dice) if dice.random() < 0.5 else Board(name, arrays.at_random(find(name), dice))
        try:
            ending = player.play(board, dice)
        except (Fault, TenfoldError, EOFError, OSError) as error:
            silences: dict[type, str] = {TimeoutError: f"no answer in {PATIENCE} s", EOFError: "the engine has crashed"}
            print(*player.dialogue, sep="\n")
            sys.exit(f"error: seed {tally['seed']}, game {number}, {name}: {silences.get(type(error), error)}")
        player.dialogue.clear()
        tally.update(["games", f"ended by {ending}"])
        draft = file.with_name(f"{file.name}.part")
        draft.write_text(json.dumps(tally, indent=1, sort_keys=True), encoding="utf-8")
        draft.replace(file)
        if tally["games"] % 500 == 0:
            print(f"{tally['games']} games", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--games", type=int, default=10_000, metavar="N", help="in all; default: %(default)s")
    parser.add_argument("--seed", type=int, default=1, help="default: %(default)s")
    args = parser.parse_args()
    tally: Counter[str] = Counter(seed=args.seed)
    if args.file.exists():
        tally = Counter(json.loads(args.file.read_text(encoding="utf-8")))
    if tally["seed"] != args.seed:
        parser.error(f"{args.file} was begun with --seed {tally['seed']}")
    warm_up(tenfold := find_program("tenfold"))
    before, began = tally["games"], sum(os.times()[:4])
    with Engine([tenfold]) as uci, Engine([tenfold]) as cecp:
        uci.send("uci")
        cecp.send("xboard", "protover 2")
        soak([Uci(uci, tally), Cecp(cecp, tally)], tally, args.games, args.file)
    if uci.process.returncode or cecp.process.returncode:
        sys.exit("error: an engine did not quit cleanly")
    for name, count in sorted(tally.items()):
        print(f"{count:>9,}  {name}")
    if played := tally["games"] - before:
        print(f"No fault. {(sum(os.times()[:4]) - began) / played:.3f} s of CPU a game, in the last {played:,}.")


if __name__ == "__main__":
    main()
