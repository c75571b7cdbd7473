"""What XBoard alone is told, as scripted dialogues."""

import re
from pathlib import Path

from dialogue import starting

from tenfold import variants
from tenfold.movegen.variants import catalog
from tenfold.protocol.cecp.xboard.setup import announced_names, command_options

THINKING = r"\d+ -?\d+ \d+ \d+ [a-j]"
THREE_VICTIMS = "setboard k9/10/10/10/2ppp5/10/10/10/10/3R6 w - - 0 1"


def moves_in(lines):
    return starting("move ", lines)


def test_the_manual_has_each_games_command_line():
    manual = (Path(__file__).parents[4] / "docs" / "xboard.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([\w-]+)` \| `xboard -fcp tenfold -scp tenfold (.*)` \|$", manual, re.MULTILINE)
    assert rows == [(name, command_options(catalog.find(name))) for name in variants()]


def test_every_family_has_one_of_the_22_buttons():
    built_in = {"normal", "capablanca", "gothic", "janus", "grand"}
    buttons = [name for name in announced_names() if name not in built_in][:22]
    assert {catalog.find(name).family for name in buttons} == {catalog.find(name).family for name in variants()}


def test_the_user_is_told_once_when_legality_testing_must_be_off(xboard):
    [advice] = starting("telluser ", xboard.ping("variant duffers-falcon", "new", "variant duffers-falcon"))
    assert "-variant duffers-falcon -xlegal" in advice
    assert starting("telluser ", xboard.ping("variant halfqueen")) == []


def test_a_move_that_leaves_out_a_side_effect_is_refused_with_the_right_one(xboard):
    xboard.ping("variant butter", "force", THREE_VICTIMS)
    assert xboard.ping("usermove d0d4") == ["Illegal move (enter it as d0xc5xd5-d4): d0d4"]
    xboard.ping("variant circean")
    assert xboard.ping("usermove a2a3", "usermove a2a3n") == ["Illegal move (enter it as a2a3n): a2a3"]


def test_the_engine_passes_until_a_person_has_taken_every_victim(xboard):
    xboard.ping("variant butter", THREE_VICTIMS, "sd 1")
    assert xboard.ping("usermove d0d5,d5c5,c5d4") == ["move @@@@"]
    assert xboard.ping("usermove d4d3") == ["Illegal move (go on with d4xe5-d4): d4d3"]
    [reply] = moves_in(xboard.ping("usermove d4e5,e5d4"))
    assert reply.startswith("a9")


def test_a_win_is_claimed_only_when_all_of_it_is_shown(xboard):
    xboard.ping("variant butter", THREE_VICTIMS.replace("k9", "10"), "sd 2")
    assert xboard.ping("go") == ["move d0xc5xd5-d4"]
    assert xboard.ping("usermove @@@@") == ["move d4xe5-d4", "1-0 {no pieces left}"]


def test_a_person_who_must_pass_is_told_how(xboard):
    xboard.ping("variant ambi", "sd 1", "go")
    assert xboard.ping("lift a7", "usermove a7a6") == [
        "highlight 10/10/10/10/10/10/10/10/10/10",
        "telluser The opponent's turn goes on, so click the opponent's clock to pass.",
        "Illegal move (the opponent's turn goes on, so click the opponent's clock to pass): a7a6",
    ]
    assert len(moves_in(xboard.ping("usermove @@@@"))) == 1


def test_undo_takes_back_one_of_xboards_moves(xboard):
    xboard.ping("variant ambi", "force")
    moves = [f"usermove {move}" for move in ("a2a4", "@@@@", "j2j4")]
    assert xboard.ping(*moves, "undo", moves[2], "remove", *moves[1:], "remove", "undo", *moves) == []


def test_a_position_of_the_game_so_far_keeps_the_state_that_xboard_lacks(xboard):
    xboard.ping("variant ambi", "force", "usermove e2e4")
    passed = "setboard rnkbqqbknr/10/pppppppppp/10/10/4P5/10/PPPP1PPPPP/10/RNKBQQBKNR w - - 0 2"
    assert xboard.ping(passed, "usermove j2j4", passed, "usermove a2a4", "usermove f2f4") == [
        "Illegal move (not legal in this position): a2a4"
    ]


def test_the_user_is_told_of_state_that_a_new_position_lacks(xboard):
    xboard.ping("variant ambi", "force")
    [notice, refusal] = xboard.ping("setboard k8k/10/10/10/10/10/10/10/10/K8K w - - 0 1", "j0j1", "a0a1")
    assert notice.startswith("telluser XBoard does not record each man's half")
    assert refusal == "Illegal move (not legal in this position): j0j1"


def test_clicks_are_led_from_victim_to_victim_to_the_landing_square(xboard):
    xboard.ping("variant damate", "force", "setboard k9/10/10/10/10/2n7/1P8/10/10/10 w - - 0 1")
    assert xboard.ping("lift b3") == ["highlight 10/10/10/10/10/2C7/10/10/10/10"]
    assert xboard.ping("put c4", "lift c4", "hover d5") == ["highlight 10/10/10/10/3B6/10/10/10/10/10"]
    assert xboard.ping("put d5", "usermove b3c4,c4d5q") == ["choice Q"]


def test_a_person_chooses_among_the_legal_promotions(xboard):
    xboard.ping("variant meyer", "force", "setboard 7k/P7/8/8/8/8/8/KQRRB3[-] w - - 0 1")
    highlight, choice = xboard.ping("lift a7", "put a8")
    assert (highlight, sorted(choice.removeprefix("choice "))) == ("highlight M7/8/8/8/8/8/8/8", ["B", "N"])


def test_a_pawn_that_stays_a_pawn_on_the_last_rank_says_so(xboard):
    xboard.ping("variant obstacles", "setboard 9k/P9/10/10/10/10/10/10/10/10 w - - 0 1")
    assert xboard.ping("sd 1", "go") == ["move a8a9p", "1-0 {back rank reached}"]


def test_analysis_and_hints_are_in_moves_that_xboard_can_show(xboard):
    xboard.ping("variant damate", "force", "setboard 10/10/10/10/10/3n6/10/1n8/K9/10 w - - 0 1")
    assert xboard.ping("hint") == ["Hint: a1xb2-c3"]
    xboard.send("analyze")
    xboard.expect(r"\d+ 100001 \d+ \d+ a1xb2-c3 @@@@ c3xd4-e5$")


def test_the_letter_x_is_y_on_the_wire(xboard):
    assert "piece Y& cpRmR" in xboard.ping("variant warriors")
    assert xboard.ping("force", "setboard 10/P9/9k/10/10/10/10/10/10/K1Y7 w - - 0 1", "a8a9y", "j7j6", "a9a1") == []


def test_a_pawn_that_stays_a_pawn_in_grand_moves_in_san(xboard):
    # White has all its pieces, so the pawn cannot promote. Taking the knight is the only way out of check.
    position = "KR8/RB8/1n8/2P7/10/10/10/10/1N1Q1CABN1/9k w - - 0 1"
    assert moves_in(xboard.ping("variant grand", f"setboard {position}", "sd 1", "go")) == ["cxb7"]


def test_the_en_passant_for_which_xboard_would_forfeit_is_analysed_but_not_played(xboard):
    position = ("variant wyvern", "force", "setboard 9k/3p6/10/4P5/10/2K7/10/10/10/10 b - - 0 1", "d8d5")
    xboard.send(*position, "option MultiPV=10", "analyze")
    xboard.expect(r"\d+ -?\d+ \d+ \d+ e6d7")
    xboard.ping("exit")
    lines = xboard.ping("post", "sd 2", "go")
    assert "e6d7" not in [line.split()[4] for line in lines if re.match(THINKING, line)] + moves_in(lines)
    assert len(moves_in(lines)) == 1
