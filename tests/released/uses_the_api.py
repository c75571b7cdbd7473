"""A program written against the first release, commit 1173a50, under which it runs. Do not adapt it to later ones.

It uses every public name of that release's `tenfold` and `tenfold.pgn`, and every argument by its keyword.
"""

import copy
import pickle
import queue
import tempfile
from pathlib import Path

import tenfold
from tenfold import BLACK, WHITE, Board, Limit, Line, Move, Outcome, Search, Searcher, pgn

OWN_GAMES = Path(__file__).with_name("files") / "own.ini"
MATE_IN_ONE = "7k/1R6/8/8/8/8/8/R3K3 w - - 0 1"
PATIENCE = 300


def raises(kind, function, *args, **keywords):
    try:
        function(*args, **keywords)
    except kind as error:
        return error
    raise AssertionError(f"{function} did not raise {kind.__name__}")


def moves():
    move = Move(from_square="e7", to_square="e8", promotion="q", drop=None)
    assert move == Move.from_uci(text="e7e8q") == Move("e7", "e8", "q")
    assert (move.from_square, move.to_square, move.promotion, move.drop) == ("e7", "e8", "q", None)
    assert move.uci() == str(move) == "e7e8q" and move in {move}
    assert Move.from_uci("K@h1") == Move(None, "h1", None, "K")
    assert Move.from_uci("K@-").to_square is None


def boards():
    assert isinstance(tenfold.__version__, str) and (WHITE, BLACK) == (True, False)
    assert {"chess", "capablanca", "wyvern"} <= set(tenfold.variants())
    assert Board().variant == "chess"

    board = Board(variant="Capablanca", fen=None)
    assert (board.variant, board.files, board.ranks, board.turn) == ("capablanca", 10, 8, WHITE)
    assert len(board.legal_moves) == 28
    assert board.push_san(text="e4") == Move("e2", "e4")
    board.push(move=board.parse_san(text="Ad6"))
    assert board.push_uci(text="b1c3") == board.pop()
    assert board.san(move=board.parse_uci(text="b1c3")) == "Nc3"
    assert board.root().variation_san(moves=board.move_stack) == "1. e4 Ad6"
    assert board.fen() == "rn1bqkbcnr/pppppppppp/3a6/10/4P5/10/PPPP1PPPPP/RNABQKBCNR w KQkq - 1 2"
    assert (board.halfmove_clock, board.fullmove_number) == (1, 2)
    assert (board.piece_at(square="d6"), board.piece_at("e2"), board.piece_map()["e4"]) == ("a", None, "P")
    assert str(board).splitlines()[2] == " 6 . . . a . . . . . ." and board.fen() in repr(board)
    for twin in (board.copy(), copy.deepcopy(board), pickle.loads(pickle.dumps(board))):
        assert (twin.fen(), twin.move_stack) == (board.fen(), board.move_stack)
    assert (board.outcome(), board.is_game_over(), board.result()) == (None, False, "*")

    board = Board("chess", "4k3/8/8/3pP3/8/8/8/4K2R w K d6 0 2")
    assert board.is_capture(move=Move("e5", "d6")) and board.is_en_passant(move=Move("e5", "d6"))
    assert board.is_castling(move=Move("e1", "g1")) and not board.is_check()
    board.set_fen(fen=MATE_IN_ONE)
    board.push_san("Ra8")
    assert board.is_check() and board.is_game_over() and board.turn == BLACK
    outcome = board.outcome()
    assert outcome == Outcome(winner=WHITE, reason="checkmate")
    assert (outcome.winner, outcome.reason, outcome.result(), board.result()) == (WHITE, "checkmate", "1-0", "1-0")

    board = Board("ambi")
    board.push_san("a5,j5")
    board.push_san("j6")
    assert board.is_mid_turn() and board.turn == BLACK

    assert "tiny" in tenfold.load_variants(path=OWN_GAMES) and "tiny" in tenfold.variants()
    assert Board("tiny").files == 5


def searches():
    board, mate = Board(fen=MATE_IN_ONE), Move("a1", "a8")
    line = tenfold.analyse(board=board, limit=Limit(depth=3))
    assert isinstance(line, Line) and (line.move, line.pv, line.turn) == (mate, (mate,), (mate,))
    assert (line.mate, line.multipv) == (1, 1) and line.score > 1000
    assert min(line.depth, line.nodes) > 0 and min(line.seldepth, line.time, line.hashfull) >= 0
    made = Line(pv=(mate,), score=1, mate=None, depth=1, seldepth=1, nodes=1, time=0.5, hashfull=0, multipv=1)
    assert made.move == mate

    clocks = {"white_clock": 600, "black_clock": 600, "white_inc": 1, "black_inc": 1, "remaining_moves": 10}
    limit = Limit(time=60, depth=3, nodes=10_000, mate=1, **clocks)
    assert (limit.time, limit.depth, limit.nodes, limit.mate) == (60, 3, 10_000, 1)
    assert {name: getattr(limit, name) for name in clocks} == clocks

    notices, lines, done = [], [], queue.Queue()
    with Searcher(hash_mb=2, threads=2, on_notice=notices.append) as searcher:
        assert (searcher.hash_mb, searcher.threads, searcher.skill, searcher.move_overhead) == (2, 2, 20, 0.02)
        assert (searcher.weights, searcher.use_network) == ("shipped", True)
        assert (searcher.own_book, searcher.books) == (False, "shipped")
        searcher.hash_mb, searcher.threads, searcher.skill, searcher.move_overhead = 1, 1, 20, 0.01
        searcher.weights, searcher.use_network, searcher.own_book, searcher.books = "derived", False, True, "shipped"
        searcher.prepare(variant="chess")
        assert searcher.wait_ready(timeout=PATIENCE)
        assert searcher.search(board, limit).move == mate

        allowed = [Move("e1", "e2"), Move("e1", "d1")]
        best = searcher.search(board=board, limit=Limit(depth=2), multipv=2, root_moves=allowed, on_line=lines.append)
        assert best.move in allowed and {line.multipv for line in lines} == {1, 2}

        searcher.new_game()
        search = searcher.start(
            board=board, limit=limit, multipv=1, root_moves=None, ponder=True, on_line=lines.append, on_done=done.put
        )
        assert isinstance(search, Search) and search.wait(timeout=0.01) is None
        search.ponderhit()
        assert search.wait().move == done.get(timeout=PATIENCE).move == mate

        search = searcher.start(board, Limit())
        search.stop()
        assert search.wait().move in board.legal_moves
    Searcher(1, 1, None).close()


def records(folder):
    board = Board("wyvern")
    board.push_san("e4")
    game = pgn.Game.from_board(board=board)
    assert (game.headers["Variant"], game.errors, game.notes) == ("wyvern", [], [])
    reply = game.end().add_variation(move=board.parse_san("e7"), comment="level")
    reply.nags.add(1)
    reply.parent.add_variation(board.parse_san("d7")).starting_comment = "or"
    assert "1. e3 e6" in pgn.write_game(game=game, xboard=True)

    text = pgn.write_game(game)
    (path := folder / "game.pgn").write_text(text)
    for [read] in (pgn.read_games(pgn=text), pgn.read_games(text.encode()), pgn.read_file(path=path)):
        first, second = read.mainline()
        assert isinstance(read, pgn.Game) and isinstance(first, pgn.GameNode)
        assert read.mainline_moves() == [first.move, second.move] == [Move("e2", "e4"), Move("e9", "e7")]
        assert (second.parent, second.comment, second.nags, read.end()) == (first, "level", {1}, second)
        assert first.variations[1].starting_comment == "or" and first.board().fen() == board.fen()

    game = pgn.Game()
    game.setup(board=Board(fen=MATE_IN_ONE))
    assert game.headers["FEN"] == game.board().fen() == MATE_IN_ONE
    assert pgn.GameNode(parent=game, move=Move("a1", "a8")).board().is_game_over()

    [bad] = pgn.read_games("1. e4 e5\n2. Ke3 *")
    [error] = bad.errors
    assert isinstance(error, pgn.PgnError) and (error.game, error.move_number, error.line) == (1, 2, 2)
    error = pgn.PgnError(message="why", game=1, move_number=2, line=3)
    assert isinstance(error, tenfold.TenfoldError) and (str(error), error.line) == ("why", 3)


def errors(folder):
    board = Board(fen="4k3/8/8/8/8/8/4K3/R6R w - - 0 1")
    with Searcher(hash_mb=1) as searcher:
        found = [
            raises(tenfold.UnknownVariantError, Board, "no-such-game"),
            raises(tenfold.DefinitionError, tenfold.load_variants, folder / "missing.ini"),
            raises(tenfold.InvalidFenError, board.set_fen, "nonsense"),
            raises(tenfold.InvalidMoveError, board.push_uci, "nonsense"),
            raises(tenfold.IllegalMoveError, board.push_uci, "a1b2"),
            raises(tenfold.AmbiguousMoveError, board.push_san, "Rd1"),
            raises(tenfold.WeightsError, setattr, searcher, "weights", folder / "missing"),
            raises(tenfold.BookError, setattr, searcher, "books", folder / "missing"),
            raises(tenfold.LimitError, Limit, depth=-1),
        ]
    assert all(isinstance(error, tenfold.TenfoldError) and isinstance(error, ValueError) for error in found)
    raises(IndexError, board.pop)


if __name__ == "__main__":
    moves()
    boards()
    searches()
    with tempfile.TemporaryDirectory() as name:
        records(Path(name))
        errors(Path(name))
    print("ok")
