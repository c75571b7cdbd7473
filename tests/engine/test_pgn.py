"""PGN, written and read."""

import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playouts import ONE_OF_EACH_FAMILY, playout
from positions import position

from tenfold import Board, IllegalMoveError, LimitError, Move, variants
from tenfold.pgn import Game, PgnError, read_file, read_games, write_game

DATA = Path(__file__).parents[1] / "data"
ANNOTATED = """\
[Event "Caf\u00e9 \\"Open\\" \\\\ 1"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "?"]
[Result "1-0"]
[Variant "wyvern"]
[FirstRank "1"]
[Mood "calm"]

{Before} 1. e5 $1 {Bold} ( {Or} 1. Nc3 Nc8 ( 1... e6 $6 ) 2. b4 ) 1... e7
2. Bh5 1-0

"""
AMBI = '[Variant "ambi"]\n[FirstRank "1"]\n'


def one(pgn):
    [game] = read_games(pgn)
    assert game.errors == []
    return game


def steps(game):
    return " ".join(map(str, game.mainline_moves()))


def outline(game):
    """Every node with its depth, in order."""
    found, waiting = [], [(0, game)]
    while waiting:
        depth, node = waiting.pop()
        found.append((depth, node.move, node.starting_comment, node.comment, node.nags))
        waiting += [(depth + 1, child) for child in node.variations]
    return found


def test_an_annotated_game_is_read_and_written_back_unchanged():
    game = one(ANNOTATED)
    assert (game.headers["Event"], game.headers["Mood"]) == ('Caf\u00e9 "Open" \\ 1', "calm")
    assert (game.comment, steps(game)) == ("Before", "e2e5 e9e7 d1h5")
    main, other = game.variations
    assert (main.nags, main.comment, other.starting_comment) == ({1}, "Bold", "Or")
    assert [(str(node.move), node.nags) for node in other.variations] == [("b10c8", set()), ("e9e6", {6})]
    assert write_game(game) == ANNOTATED


@pytest.mark.parametrize("variant", variants())
def test_a_random_tree_survives_a_round_trip(variant):
    dice = random.Random(variant)
    board = Board(variant)
    for _ in range(41):  # An odd number, so that Ambi-Chess starts in the middle of a turn.
        board.push(dice.choice(board.legal_moves))
        if not board.legal_moves:
            board.pop()
    game = Game()
    game.setup(board)
    nodes = [game]
    for _ in range(25):
        parent = nodes[-1] if dice.random() < 0.7 else dice.choice(nodes)
        if moves := parent.board().legal_moves:
            nodes.append(parent.add_variation(dice.choice(moves), comment=dice.choice(["", "", "so"])))
            nodes[-1].nags = dice.choice([set(), set(), {2, 18}])
    for xboard in (False, True) if variant in ("grand", "ambi") else (False,):
        twin = one(write_game(game, xboard=xboard))
        assert (outline(twin), twin.headers, twin.notes) == (outline(game), game.headers, [])


def test_the_first_game_of_meyers_replays_to_its_final_position():
    _, final, *lines = (DATA / "meyer-swyer-1887.txt").read_text(encoding="utf-8").splitlines()
    board = Board("meyer")
    for text in " ".join(lines).split():
        board.push_uci(text)
    assert final == f"# Final position: {board.fen()}"
    pgn = write_game(Game.from_board(board))
    assert "\n1. K@h1 K@a8 2. P@g1 " in pgn
    assert one(pgn).end().board().fen() == board.fen()


def test_a_turn_is_joined_by_commas_and_a_variation_replaces_all_of_it():
    text = "1. a4,j4 ( ,i4 ) ( 1. b4 {left} ,j5 ) 1... j7,a7 *"
    game = one(AMBI + text)
    assert steps(game) == "a3a4 j3j4 j8j7 a8a7"
    assert [str(node.move) for node in game.variations] == ["a3a4", "b3b4"]
    assert [str(node.move) for node in game.variations[0].variations] == ["j3j4", "i3i4"]
    assert write_game(game).endswith(f"\n\n{text}\n\n")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\n\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "latin-1"])
def test_encoding_line_ends_and_blank_lines_do_not_matter(encoding, newline):
    games = read_games((2 * ANNOTATED).replace("\n", newline).encode(encoding))
    assert [write_game(game) for game in games] == [ANNOTATED, ANNOTATED]


@pytest.mark.parametrize("fold", [str.lower, str.upper])
def test_letter_case_does_not_matter_while_the_moves_are_clear(fold):
    text = '[Variant "Gothic"]\n1. e4 d5 2. exd5 Nc6 3. dxc6 bxc6 4. Nc3 Ba6 *'
    assert steps(one(fold(text))) == "e2e4 d7d5 e4d5 b8c6 d5c6 b7c6 b1c3 c8a6"
    [game] = read_games(fold("1. d4 Nf6 2. Bd2 Ne4 3. a3 Nc3 4. Bxc3 *"))
    assert "could be Bxc3 or bxc3" in str(game.errors[0])


def test_a_wrong_capital_in_a_careful_file_is_not_explained_away():
    [game] = read_games("1. d4 Nf6 2. a3 Ne4 3. h3 Nc3 4. Bxc3 *")
    assert "illegal move 'Bxc3'" in str(game.errors[0])


def test_the_usual_liberties_are_accepted():
    game = one(
        'My games\n\n%skip\n[event "a "b" c"]\n1.e4! e5?! ; so\n2.Nf3 +- 2...Nc6 3.Bc4 Bc5 4.0-0 \u00bd-\u00bd\nEnd'
    )
    assert steps(game) == "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1"
    assert [(node.nags, node.comment) for node in game.mainline()][:3] == [({1}, ""), ({6}, "so"), ({18}, "")]
    assert (game.headers["Event"], game.headers["Result"]) == ('a "b" c', "1/2-1/2")


@pytest.mark.parametrize(
    "text",
    [
        "a } 1. d4 { b",
        '"] [Result "0-1',
        "ends in \\",
        "x " * 38 + '% [Event "y"] ' * 9 + "z",
        "( ; $1 * 1-0",
        "\u5c06",
    ],
)
def test_a_users_text_stays_text(text):
    game = Game()
    game.headers["White"] = game.comment = text
    game.add_variation(Move.from_uci("e2e4"), comment=text)
    twin = one(write_game(game).encode())
    assert (twin.headers, outline(twin)) == (game.headers, outline(game))


def test_a_line_break_cannot_start_a_tag():
    game = Game()
    game.headers["White"] = game.comment = 'a\n[Round "2"]\nb'
    twin = one(write_game(game))
    assert (twin.headers["White"], twin.comment, twin.headers["Round"]) == ('a [Round "2"] b',) * 2 + ("?",)


def test_what_pgn_cannot_hold_is_not_written():
    for name, value in [("Two words", "x"), ("Result", "won")]:
        game = Game()
        game.headers[name] = value
        with pytest.raises(PgnError):
            write_game(game)
    game = Game()
    game.add_variation(Move.from_uci("e2e5"))
    with pytest.raises(IllegalMoveError):
        write_game(game)


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ("1. e4 e5 2. Nf3 Ke6 3. d4 *", "game 2, move 2 of Black, line 5: illegal move 'Ke6'"),
        ("1. e4 hello *", "game 2, move 1 of Black, line 5: 'hello' is not a move"),
        ("1. e4 f5 2. Qh5+ -- *", "a side cannot pass in check"),
        ("1. e4 {lost brace", "a comment is not closed"),
        ("1. e4 ( 1. d4 *", "a variation is not closed"),
        ("1. e4 ) e5 *", "closes no variation"),
        ("( 1. d4 ) 1. e4 *", "before any move"),
        ('[Variant "shogi"]\n1. e4 *', "game 2, line 4: unknown variant 'shogi'"),
        ('[FEN "8/8 w"]\n1. e4 *', "2 ranks"),
        ('[SetUp "1"]\n1. e4 *', "no FEN"),
        ('[Variant "grand]\n1. e4 *', "is not a tag"),
        ('[FirstRank "2"]\n1. e4 *', "must be 0 or 1"),
    ],
)
def test_a_fault_is_placed_and_the_other_games_still_load(bad, message):
    first, faulty, last = read_games(f'[Event "a"]\n1. d4 *\n\n[Event "b"]\n{bad}\n\n[Event "c"]\n1. c4 {{ok}} *')
    assert (steps(first), steps(last), first.errors, last.errors) == ("d2d4", "c2c4", [], [])
    [error] = faulty.errors
    assert (error.game, message in str(error)) == (2, True), error


def test_a_bad_variation_spares_the_main_line():
    [game] = read_games("1. e4 e5 ( 1... c5 2. Ke3 ( 2. d4 ) d6 ) 2. Nf3 *")
    assert (steps(game), [error.move_number for error in game.errors]) == ("e2e4 e7e5 g1f3", [2])


@pytest.mark.parametrize(
    ("tags", "moves", "expected", "noted"),
    [
        ('[FirstRank "1"]', "1. e4 e6", "e3e4 e8e6", False),
        ('[FirstRank "0"]', "1. e4 e6", "e3e5 e8e7", False),
        ('[GameDuration "00:00:01"]', "1. e4 e6", "e3e4 e8e6", False),
        ('[VariantMen "N:N"]', "1. e4 e6", "e3e5 e8e7", False),
        ("", "1. e4 e6 2. Nc4", "e3e4 e8e6 b2c4", True),
        ("", "1. e4 e6 2. Nc3", "e3e5 e8e7 b2c4", True),
    ],
)
def test_how_ten_ranks_count_is_stated_or_else_noted(tags, moves, expected, noted):
    game = one(f'[Variant "grand"]\n{tags}\n{moves} *')
    assert (steps(game), bool(game.notes)) == (expected, noted)


@pytest.mark.parametrize(
    ("men", "word", "meant"),
    [
        ("Ke2 Ne4 Nh3 qe10 kg8", "Ng4", "h3g5"),  # the other is pinned
        ("Ke2 Nf3 Nh3 rj5 ke9 bh5", "Ng4", "h3g5"),  # and here by the bishop
        ("Ke1 Ra4 Rg2 pg5 kj10", "Rxg4-g3", "g2g4"),  # only one could take on g5, in chess
        ("Ke2 Rc5 Re8 qa2 kg10 Ba1", "Rc7", ""),  # both leave the king attacked
        ("Ke2 Ne4 Nh3 qe10 pe7 kg8", "Ng4", ""),
        ("Ke2 Ne4 Nf3 qe10 bh5 kg8", "Ng4", ""),  # XBoard would have told two pinned men apart
    ],
)
def test_xboard_leaves_out_a_rival_that_could_not_go_there_in_chess(men, word, meant):
    text = f'[Variant "butter"]\n[FirstRank "0"]\n[FEN "{position("butter", men).fen()}"]\n\n1. {word} *'
    [theirs], [others] = read_games('[VariantMen "N:N"]\n' + text), read_games(text)
    assert (steps(theirs), len(theirs.errors)) == (meant, not meant)
    assert others.errors  # it is not guessed at in another program's file


@pytest.mark.parametrize(
    ("men", "turn", "word", "meant"),
    [
        ("Qc8 Ka1 ke8", "b", "O-O-O-d7", "e8d7"),
        ("Ke1 qg1 pe3 ka8", "w", "O-Oxe3-f2", "e1f2"),
        ("Kd1 qb1 ka8", "w", "O-O-c2", "d1c2"),  # from left of the centre, the two ways change names
        ("Kd1 qf1 ka8", "w", "O-O-O-e1", "d1e1"),
    ],
)
def test_xboard_writes_a_kings_leg_to_a_castling_square_as_castling(own_games, men, turn, word, meant):
    own_games("[mine:chess]\nfamily = butter")
    fen = position("mine", men, f"{turn} - - 0 1").fen()
    assert steps(one(f'[Variant "mine"]\n[VariantMen "N:N"]\n[FEN "{fen}"]\n\n{word} *')) == meant


@pytest.mark.parametrize(("right", "meant"), [("k", "e9g9"), ("q", "e9c9"), ("kq", "e9g9")])
def test_xboard_calls_either_castling_of_a_central_king_long(right, meant):
    fen = f"r3k3r/9/9/9/9/9/9/9/4K4 b {right} - 0 1"
    assert steps(one(f'[Variant "modern"]\n[VariantMen "N:N"]\n[FEN "{fen}"]\n\nO-O-O *')) == meant


def test_ranks_that_could_count_either_way_are_not_guessed():
    [game] = read_games('[Variant "grand"]\n1. e4 e6 *')
    assert (steps(game), "FirstRank" in str(game.errors[0])) == ("", True)


def test_variations_nest_deeper_than_pythons_stack():
    game = one("1. e4 " + "( 1. d4 d5 " + "( 1... e5 " * 1200 + ")" * 1201 + " *")
    assert len(game.variations[1].variations) == 1201
    node = deep = Game()
    for text in ["g1f3", "g8f6", "f3g1", "f6g8"] * 300:
        node.add_variation(Move.from_uci("a2a3" if text[1] < "5" else "a7a6"))
        node = node.add_variation(Move.from_uci(text))
    assert outline(one(write_game(deep))) == outline(deep)


@pytest.mark.parametrize(
    ("text", "limit"),
    [("1. e4 " + "(" * 200_001, "200000"), ("Nf3 Nf6 Ng1 Ng8 " * 5001, "20000")],
    ids=["marks", "steps"],
)
def test_a_game_past_the_limits_is_refused_unplayed(text, limit):
    [game] = read_games(text)
    assert (steps(game), f"at most {limit} " in str(game.errors[0])) == ("", True)


def test_a_file_that_is_too_long_or_missing_is_refused(tmp_path):
    with (tmp_path / "huge.pgn").open("wb") as file:
        file.truncate((64 << 20) + 1)
    with pytest.raises(LimitError, match="64 MB"):
        read_file(tmp_path / "huge.pgn")
    with pytest.raises(PgnError, match="cannot read"):
        read_file(tmp_path / "lost.pgn")


SCRAPS = st.sampled_from(
    [
        *'( ) { } ; [ ] " \\ $1 $999 ! * 1-0 1. 3... , -- @@@@ O-O K@- xe5xd4-c3 =Q + % 0 10 \0 \ufeff \r \n'.split(
            " "
        ),
        *['[FEN "8/8 w"]', '[Variant "fairy"]', '[SetUp "1"]', '[FirstRank "0"]', '[VariantMen "x"]\n', "9" * 5000],
    ]
)


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(
    st.sampled_from(ONE_OF_EACH_FAMILY),
    st.lists(st.tuples(st.integers(0, 400), st.integers(0, 4), SCRAPS | st.text(max_size=3)), max_size=4),
)
def test_a_damaged_record_is_read_with_errors_or_else_can_be_written_again(variant, damage):
    *_, board = playout(variant, 1, 8)
    text = write_game(Game.from_board(board))
    for back, length, scrap in damage:
        at = len(text) - back % len(text)
        text = text[:at] + scrap + text[at + length :]
    for game in read_games(text):
        if not game.errors:
            [again] = read_games(write_game(game))
            assert (again.errors, again.mainline_moves()) == ([], game.mainline_moves())
