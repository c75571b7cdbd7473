"""The dialect of variant files: what it can say, and how it refuses the rest."""

import contextlib
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from invented import in_family, read_one
from positions import ending, men, moves, play, position, targets, words

import tenfold
from tenfold import Board, DefinitionError, TenfoldError, UnknownVariantError
from tenfold.eval.files import Source
from tenfold.manual.pages import short_form
from tenfold.movegen.families.registry import FAMILIES
from tenfold.movegen.variants import betza, catalog, files, keys

fuzz = settings(derandomize=True, deadline=None, database=None, max_examples=300)
MINE = """[mine:chess]
customPiece1 = z:Z
promotionPieceTypes = qz
startFen = rzbqkbzr/pppppppp/8/8/8/8/PPPPPPPP/RZBQKBZR w KQkq
"""


def game(parent, *lines):
    return "\n".join([f"[mine:{parent}]", *lines, ""])


@pytest.mark.parametrize(
    ("notation", "others", "reached"),
    [
        ("nN", "Pd5 pe4", "b3 b5 c2 e2"),
        ("nA", "Pe5 pc3", "b6 f2"),
        ("nD", "pd5 pd2", "b4 f4 d2"),
        ("fnZ", "Pe6", "b7"),
        ("NN", "Pe6 pf5 Pb3 Pb5 Pc2 Pe2 Pc6", "f5 f3 h2"),
        ("gQ", "Pd6 pf4 pg4 Pb2", "d7 g4"),
        ("pR3", "Pd5 pe4", "d6 d7 f4 g4"),
        ("mR2cF", "pe5 pd6 Pc4", "e5 d5 d3 d2 e4 f4"),
        ("hrN", "", "e6 f3 c2 b5"),
        ("(4,1)", "", "h5 h3 c8 e8"),
    ],
)
def test_betza_moves(own_games, notation, others, reached):
    own_games(game("chess", f"customPiece1 = z:{notation}"))
    assert targets(position("mine", f"Ka1 ka8 Zd4 {others}"), "d4") == words(reached)


def test_a_lame_leapers_check_is_blocked_and_its_blocker_pinned(own_games):
    own_games(game("chess", "horse = h"))
    assert moves(position("mine", "Ka1 Rh2 hb3 kg8"), "h2") == {"h2b2"}
    assert moves(position("mine", "Ka1 Rb2 hb3 kh8"), "b2") == {"b2b3"}


def test_a_king_that_castles_one_square_is_written_as_taking_its_rook(own_games):
    own_games(
        game(
            "losalamos",
            "castling = true",
            "castlingKingsideFile = e",
            "castlingQueensideFile = b",
            "startFen = r2k1r/6/6/6/6/R2K1R w KQ",
        )
    )
    assert moves(Board("mine"), "d1") >= {"d1b1"}
    board = position("mine", "Kd1 Rf1 ka6", "w K")
    assert men(play(board, "d1f1")) == words("Ke1 Rd1 ka6")


def test_the_counts_and_the_stalemate_value(own_games):
    own_games(game("chess", "stalemateValue = loss", "nFoldRule = 2", "nMoveRule = 3"))
    assert ending(position("mine", "Ka1 qb3 kh8")) == "0-1 stalemate"
    assert ending(play(Board("mine"), "g1f3 g8f6 f3g1 f6g8")) == "1/2-1/2 repetition"
    assert ending(play(Board("mine"), "g1f3 g8f6 b1c3 b8c6 a1b1 a8b8")) == "1/2-1/2 3 moves"
    own_games(game("chess", "nFoldRule = 0", "nMoveRule = 0"))
    assert ending(play(Board("mine"), "g1f3 g8f6 f3g1 f6g8 " * 30)) is None


def test_a_side_without_a_king_is_never_in_check(own_games):
    own_games(game("capablancan", "startFen = 4k5/10/10/10/10/10/10/10/10/1Q1r6 w"))
    assert not Board("mine").is_check() and "b1b9" in moves(Board("mine"))
    assert ending(play(Board("mine"), "b1b2 d1d2 b2c2 d2c2")) == "1/2-1/2 no pieces left"


def test_a_long_step_may_promote_and_older_keys_are_read(own_games):
    own_games(game("chess", "promotionRank = 4", "promotionPieceTypes = r", "mandatoryPawnPromotion = false"))
    assert moves(Board("mine"), "e2") == words("e2e3 e2e4 e2e4r")
    assert "e8" in targets(position("mine", "Ka1 ka8 Pe7"), "e7")


def test_families_take_other_arrays_and_pieces(own_games):
    own_games("[cannons:warriors]\nfamily = butter\n[placed:capablanca]\nfamily = meyer")
    own_games("[jumps:oriental]\nfamily = damate\ncustomPiece1 = c:R")
    own_games("[halves:janus]\nfamily = ambi\nstartFen = rnbkqqkjnr/10/10/10/10/10/10/RNBKQQKJNR w")
    assert men(play(position("cannons", "Xa1 pb5 pj9"), "a1a4")) == words("Xa4 pj9")
    assert men(play(position("jumps", "Ea1 nc3 Kj1 kj10"), "a1e5")) == words("Ee5 Kj1 kj10")
    assert Board("placed").fen().startswith("10/10/10/10/10/10/10/10[KCAQRRBBNNPPPPPPPPPPk")
    assert Board("halves").fen().startswith("r~n~b~k~q~qkjnr/10/10/10/10/10/10/RNBKQQ~K~J~N~R~ ")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (game("chess", "", "blastOnCapture = true"), "line 3: blastOnCapture is not supported"),
        (game("chess", "stalemateVaule = win"), "line 2: 'stalemateVaule' is not a key (did you mean stalemateValue?)"),
        (game("atomic"), "line 1: it inherits from atomic, whose blastOnCapture is not supported"),
        (game("ches"), "did you mean chess?"),
        (game("centaur"), "another game in Fairy-Stockfish"),
        (game("chess", "maxFile = l"), "line 2: maxFile must be from 1 to 10"),
        (game("chess", "maxRank = 9"), "line 1: startFen (which this game inherits, or leaves out) does not fit"),
        (game("chess", "castling = yes"), "line 2: castling must be true or false"),
        (game("chess", "castlingKingsideFile = d"), "line 2: castlingKingsideFile must bring the king toward the rook"),
        (game("chess", "customPiece1 = z:nDD"), "only one leap of N, A, D or Z can be lame"),
        (game("chess", "customPiece1 = z:afsN"), "several legs must end in just one of W, F, K, R, B, Q"),
        (game("chess", "customPiece1 = z:afsW2"), "several legs must end in just one of"),
        (game("chess", "customPiece1 = z:cafW"), "leg 1 can have only its directions, and then m or y"),
        (game("chess", "customPiece1 = z:asF"), "a leg turns back"),
        (game("chess", "customPiece1 = z:" + "a" * 150 + "Q"), "too many paths"),
        (game("chess", "customPiece1 = z:yafsKyafsQ"), "more than 96 lame leaps, ridden leaps, bent paths"),
        (game("chess", "customPiece1 = z:afsQ"), "too many paths"),
        (game("chess", "customPiece1 = z:yafsK"), "has more than 96 lame leaps"),
        (game("chess", "family = butter", "chess960 = true"), "line 3: chess960 has no meaning in the family butter"),
        (game("chess", "customPiece1 = z:R2pR"), "Fairy-Stockfish would mix up"),
        (game("chess", "customPiece1 = z:W1pR"), "Fairy-Stockfish would mix up"),
        (game("chess", "customPiece1 = z:RW1"), "Fairy-Stockfish would mix up"),
        (game("chess", "customPiece1 = z:gQsnD"), "Fairy-Stockfish would mix up"),
        (game("chess", "customPiece1 = z:sfN"), "sf is no direction"),
        (game("chess", "knight = n:NN"), "line 2: knight has fixed moves"),
        (game("chess", "fers = f", "wazir = f"), "line 3: wazir has the same letter as fers"),
        (game("chess", "promotionPieceTypes = qx"), "line 2: promotionPieceTypes names 'x'"),
        (game("chess", "promotionPieceTypes = k"), "cannot name the pawn or a royal piece"),
        (
            game("chess", "startFen = 4k3/8/8/8/8/8/8/4K2K w"),
            "line 2: startFen cannot be played in the family orthodox",
        ),
        (game("chess", "just words"), "line 2: expected KEY = VALUE"),
        (game("chess", "family = butter", "castling = true"), "line 3: castling has no meaning in the family butter"),
        (game("chess", "gorgonaTypes = q"), "line 2: gorgonaTypes belongs to the family gorgona"),
        (game("chess", "family = gorgona"), "gorgonaTypes (which this game inherits, or leaves out) must list letters"),
        (game("chess", "family = chimaera", "chimaeraTypes = q"), "the queen, which must not take by its own moves"),
        (game("warriors", "family = damate"), "line 2: family damate cannot have the cannon"),
        (
            game(
                "capablanca", "family = ambi", *(f"customPiece{at} = {man}:W" for at, man in enumerate("defghijl", 1))
            ),
            "makes 32 kinds of piece",
        ),
        (game("courier"), "whose board of twelve files is not supported"),
        (game("chess", "family = doubles", "womanTypes = q"), "needs two royal pieces"),
        ("[wyvern:chess]\n", "line 1: a built-in game has this name and other rules"),
        ("[../up:chess]\n", "line 1: a game's name is up to 40 letters"),
    ],
)
def test_a_game_is_refused_with_its_line_and_key(text, cause):
    assert cause in read_one(text).fault


def test_one_refused_game_stops_no_other_and_an_heir_may_mend_it(own_games):
    path = own_games(
        "[blast:chess]\nblastOnCapture = true\n[bad\n[plain:blast]\nblastOnCapture = false\n" + MINE + MINE
    )
    assert tenfold.load_variants(path) == tenfold.variants()[-2:] == ["plain", "mine"]
    with pytest.raises(DefinitionError, match=r"blast in .*own\.ini is refused: line 2: blastOnCapture"):
        Board("blast")
    with pytest.raises(UnknownVariantError, match="did you mean mine"):
        Board("mien")


def test_a_game_that_is_loaded_again_keeps_its_weights_unless_its_keys_have_changed(own_games, tmp_path):
    own_games(MINE)
    (tmp_path / "mine.json").write_text('{"format": 1, "weights": {"tempo": [[7, 7]]}}')
    source = Source(str(tmp_path))
    own_games(f"# Once more\n{MINE}")
    assert source.model(catalog.find("mine")).tuned == {"tempo": [(7, 7)]}
    own_games(f"{MINE}nMoveRule = 9")
    assert source.model(catalog.find("mine")).tuned == {}


def test_no_key_is_passed_over_in_silence():
    text = "maxRank = 6\n" + game(
        "gardner", "pieceValueMg = q:900", "nMoveRule = 9", "nMoveRule = 8", "king =", "doubleStep = true"
    )
    assert [re.match(r"line (\d+)", note)[1] for note in read_one(text).notes] == ["1", "3", "4", "6", "7"]


@pytest.mark.parametrize(
    "data",
    [
        MINE.replace("\n", "\r\n").encode("utf-8-sig"),
        MINE.encode("utf-16"),
        ("My games\n\n" + MINE.replace("\n", "  ; caf\xe9\n\n\t")).encode("latin-1"),
        MINE.replace("mine:chess", "Mine : Chess").replace("customPiece", "CUSTOMPIECE").replace(" = ", "=").encode(),
    ],
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(tmp_path, data):
    (path := tmp_path / "saved.ini").write_bytes(data)
    [reading] = files.read_file(path, {})
    assert reading.name == "mine" and files.has_same_rules(reading.game(), read_one(MINE).game())


def test_a_file_past_a_limit_or_with_no_game_is_refused_whole(tmp_path):
    for text, cause in [("#" * (1 << 20) + "\n", "larger than 1 MB"), ("[a]\n" * 501, "at most 500"), ("", "no game")]:
        (path := tmp_path / "file.ini").write_text(text)
        with pytest.raises(TenfoldError, match=cause):
            catalog.examine(path)


def test_the_file_that_teaches_fairy_stockfish_our_games_gives_the_same_games():
    readings = files.read_file(Path(__file__).parents[3] / "bench" / "fairy-stockfish.ini", {})
    ours = {each.name for each in readings if each.variant and not each.variant.source}
    assert ours >= words("capablancan falcon halfqueen wyvern oriental")


def test_the_manual_lists_every_named_piece_and_every_key_that_is_played():
    text = (Path(__file__).parents[3] / "docs" / "variant-files.md").read_text(encoding="utf-8")
    wanted = [
        *keys.NAMED_PIECES,
        *keys.SIDED,
        *keys._PLAIN,
        *(
            key.removesuffix("White").removesuffix("Black")
            for rule in keys.RULES.values()
            for key in rule
            if not key.startswith("mobility")
        ),
        *keys.key_owners(),
        *keys.WITHOUT_EFFECT,
    ]
    assert [key for key in wanted if not re.search(rf"`{key}\b", text)] == []


@fuzz
@given(st.text("WFDNAHCZGKRBQmcpgnfblrvshie0123(),X", max_size=12))
def test_any_notation_is_read_or_refused(notation):
    with contextlib.suppress(DefinitionError):
        assert all(stride.moves or stride.takes for stride in betza.parse(notation))


VALUES = st.sampled_from(
    "- * ** 0 1 2 10 a j k q p x:R k:N q:1 true false *1 a1 win pk 8/8 K w e:mQ".split() + list(FAMILIES)
)
LINES = st.one_of(
    st.builds(
        "{} = {}".format, st.sampled_from(sorted(set(keys._spellings().values()) - set(keys.UNSUPPORTED))), VALUES
    ),
    st.builds(
        "{} = {}".format, st.sampled_from(["startFen", "pieceNames", "promotionLimit", "king"]), st.text(max_size=8)
    ),
    st.text("[]:=#a \t\u0130", max_size=8),
)


@fuzz
@given(st.integers(0, 30), st.sampled_from(FAMILIES), st.lists(LINES, min_size=1, max_size=3))
def test_any_file_is_played_or_refused_at_a_line(seed, family, lines):
    reading = read_one(in_family(seed, family) + "\n".join(lines))
    assert reading.variant or re.match(r"line \d+: ", reading.fault)


def test_a_games_rules_are_put_into_words(own_games):
    own_games(game("chess", "customPiece1 = z:mfRcnNgB", "pieceNames = z:odd_one", "stalemateValue = win"))
    text = " ".join(short_form(catalog.find("mine")).split())
    assert "odd one mfRcnNgB: Moves any distance straight ahead. Takes by a leap of 2 by 1" in text
    assert "queen Q: Moves and takes any distance along any of the eight lines. K" in text
    assert "A side that is stalemated wins." in text


def test_any_space_in_a_summary_is_a_space(own_games):
    own_games("[mine:chess]\nsummary = My\N{NO-BREAK SPACE}own\tgame\n")
    assert catalog.find("mine").summary == "My own game"
