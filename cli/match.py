"""Play two UCI or CECP engines against each other in pairs of games, and report on the first; or play more in a
round-robin or a gauntlet, and print a cross-table. To resume what was stopped, give the same command again."""

import argparse
import contextlib
import sys
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from tenfold import TenfoldError
from tenfold.arena import opening_files, results, terms, tournament
from tenfold.arena.export import PgnFile
from tenfold.arena.games import Opening
from tenfold.arena.match import Match, play
from tenfold.arena.openings import DEFAULT_TURNS
from tenfold.arena.report import report
from tenfold.arena.settings import Draw, Resign, Settings
from tenfold.arena.statistics import MAX_ELO, Sprt
from tenfold.cli._common import named_games, whole_number
from tenfold.cli._pool import add_pool_arguments, open_pool
from tenfold.movegen.variants import catalog

DEFAULT_GAMES = 100
DEFAULT_SPRT_GAMES = 100_000
DEFAULT_MAX_MOVES = 300

_ENGINE_HELP = """one of the engines: cmd=COMMAND, name=NAME, proto=uci|cecp, dir=FOLDER, option.NAME=VALUE,
variant.OURS=ITS, tc=[MOVES/]SECONDS[+INCREMENT], st=SECONDS, nodes=N, depth=N, margin=SECONDS, timeout=SECONDS"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("variants", nargs="*", metavar="VARIANT", help="games that 'tenfold variants' lists, or 'all'")
    add("--engine", action="append", nargs="+", default=[], metavar="KEY=VALUE", help=_ENGINE_HELP)
    add("--each", action="extend", nargs="+", default=[], metavar="KEY=VALUE", help="the same, for every engine")
    add(
        "--games",
        type=whole_number(2),
        metavar="N",
        help=f"for each two engines (default: {DEFAULT_GAMES}, without --sprt)",
    )
    add("--sprt", type=float, nargs=2, metavar=("ELO0", "ELO1"), help="stop when one of two gains is accepted")
    add("--alpha", type=float, default=Sprt.alpha, metavar="P", help="its risk of a false H1 (default: %(default)s)")
    add("--beta", type=float, default=Sprt.beta, metavar="P", help="its risk of a false H0 (default: %(default)s)")
    add("--gauntlet", action="store_true", help="the first engine meets each other (default: all meet all)")
    add("--results", type=Path, metavar="FILE", help="the record (default: match.jsonl, or the folder tournament)")
    add("--pgn", type=Path, metavar="FILE", help="add the games to this file")
    add("--report", type=Path, metavar="FILE", help="play nothing, and report on this results file or folder")
    add_pool_arguments(parser)

    add = parser.add_argument_group("openings").add_argument
    add("--openings", type=Path, metavar="FILE", help="FEN, EPD or PGN (default: random and balanced)")
    add(
        "--opening-turns", type=whole_number(0), metavar="N", help=f"both sides' (default: {DEFAULT_TURNS}, or all PGN)"
    )
    add("--seed", type=whole_number(0), default=1, metavar="N", help="for random openings (default: %(default)s)")

    add = parser.add_argument_group("adjudication").add_argument
    resign = f"score={Resign.score} moves={Resign.moves}"
    draw = f"score={Draw.score} moves={Draw.moves} after={Draw.after}"
    add("--resign", nargs="+", default=[], metavar="KEY=VALUE", help=f"an agreed win, or 'off' (default: {resign})")
    add("--draw", nargs="+", default=[], metavar="KEY=VALUE", help=f"an agreed draw, or 'off' (default: {draw})")
    add(
        "--max-moves",
        type=lambda text: 0 if text.lower() == "off" else whole_number(1)(text),
        default=DEFAULT_MAX_MOVES,
        metavar="N",
        help="a draw after this many moves, or 'off' (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    args.results = args.results or Path("tournament" if len(args.engine) > 2 else "match.jsonl")
    if args.pgn and args.pgn.resolve() in [p.resolve() for p in (args.report or args.results, args.openings) if p]:
        raise TenfoldError(f"--pgn needs a file of its own, not {args.pgn}")
    if args.report:
        _report(args)
    else:
        _play(args)
    return 0


def _report(args: argparse.Namespace) -> None:
    if args.variants or args.engine or args.each or args.games:
        raise argparse.ArgumentError(None, "--report plays nothing, so it takes no variant, engine or --games")
    paths = tournament.files_in(args.report) if args.report.is_dir() else [args.report]
    records = list(map(results.read, paths))
    for past in records:
        catalog.adopt(past.settings.definitions)
        past.sprt = _sprt(args) or past.sprt
        if args.pgn:
            PgnFile(args.pgn, past)
    print(tournament.cross_table(records) if args.report.is_dir() else report(records[0]))


def _meetings(args: argparse.Namespace, settings: Settings) -> dict[Path, Settings]:
    """Each match to be played, by its results file."""
    if len(players := settings.players) == 2:
        return {args.results: settings}
    if args.sprt:
        raise argparse.ArgumentError(None, "--sprt compares two engines, and no more")
    try:
        args.results.mkdir(exist_ok=True)
    except OSError as error:
        raise TenfoldError(f"cannot make the tournament's folder {args.results}: {error.strerror}") from None
    return {
        tournament.file_of(args.results, meeting): replace(settings, players=[players[at] for at in meeting])
        for meeting in tournament.meetings(len(players), args.gauntlet)
    }


def _play(args: argparse.Namespace) -> None:
    names, sprt = named_games(args.variants, "name a variant, before --engine"), _sprt(args)
    games = args.games or (DEFAULT_SPRT_GAMES if sprt else max(DEFAULT_GAMES, 2 * len(names)))
    if games % 2:
        raise argparse.ArgumentError(None, f"games are played in pairs, so --games must be even, not {games}")
    listed = opening_files.read_openings(args.openings, names, args.opening_turns) if args.openings else None
    with contextlib.ExitStack() as files:
        meetings = _meetings(args, _settings(args, names, listed))
        journals = [files.enter_context(results.journal(*meeting)) for meeting in meetings.items()]
        records, matches = [journal.results for journal in journals], []
        if played := sum(len(record.games) for record in records):
            _notify(f"Resuming {args.results}, which has {played} games.")
        for journal in journals:
            journal.set_sprt(sprt)
            matches.append(Match(journal, games, listed, _notify))
            matches[-1].pgn = PgnFile(args.pgn, journal.results) if args.pgn else None
        try:
            if unfinished := [match for match in matches if not match.is_over()]:
                with open_pool(args) as pool:
                    play(unfinished, pool)
        finally:
            if any(record.games for record in records):
                print(report(records[0]) if len(records) == 1 else tournament.cross_table(records))


def _sprt(args: argparse.Namespace) -> Sprt | None:
    if not args.sprt:
        return None
    sprt = Sprt(args.sprt[0], args.sprt[1], args.alpha, args.beta)
    if not -MAX_ELO <= sprt.elo0 < sprt.elo1 <= MAX_ELO:
        raise argparse.ArgumentError(None, f"--sprt needs ELO0 below ELO1, and both within {MAX_ELO} of 0")
    if not (0 < sprt.alpha < 0.5 and 0 < sprt.beta < 0.5):
        raise argparse.ArgumentError(None, "--alpha and --beta must lie between 0 and 0.5")
    return sprt


def _settings(args: argparse.Namespace, names: list[str], listed: dict[str, list[Opening]] | None) -> Settings:
    return Settings(
        players=terms.read_players(args.engine, args.each),
        variants=names,
        seed=args.seed,
        opening_turns=DEFAULT_TURNS if args.opening_turns is None and not listed else args.opening_turns,
        openings=opening_files.digest(listed) if listed else None,
        resign=terms.read_rule(Resign, args.resign),
        draw=terms.read_rule(Draw, args.draw),
        max_moves=args.max_moves or None,
        definitions=catalog.definitions(names),
    )


def _notify(text: str) -> None:
    tqdm.write(text, file=sys.stderr)
