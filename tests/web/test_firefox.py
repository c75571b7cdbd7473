"""In Firefox, by touch on a phone's screen: one case of each kind in `test_browser_safety.py`."""

import shutil

import pytest
from firefox import ENTER, HOME, LEFT, RIGHT, launched
from positions import position

from tenfold import Board

PROMOTING = Board("capablanca", "5k4/1P6pp/10/10/10/10/10/5K4 w")


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    if not (program := shutil.which("firefox") or shutil.which("firefox-esr")):
        pytest.skip("firefox is not on PATH")
    with launched(program, tmp_path_factory.mktemp("profile")) as running:
        yield running


@pytest.fixture
def tab(firefox):
    firefox.errors.clear()
    yield firefox
    assert firefox.errors == []


@pytest.fixture
def start(tab, server):
    def open_game(game, size=(), **options):
        """A board or some PGN."""
        if isinstance(game, Board):
            number = server.new_game(game.variant, game.fen(), **options)
        else:
            [number] = server.request("POST", "/api/pgn", game)[1]["ids"]
        tab.open(url := f"{server.url}#/game/{number}", *size)
        tab.shows(".status:not(:empty)")
        return url

    return open_game


def test_the_tap_that_opens_the_chooser_chooses_nothing(tab, start):
    start(PROMOTING)
    tab.touch("b7 b8")
    tab.tap(".chooser button", "rook")
    tab.has(b8="R")


def test_take_back_keeps_the_other_lines_and_can_be_undone(tab, start):
    start('[Variant "capablanca"]\n\n1. e4 e5 2. Nh3 {idea} (2. f4 exf4 3. Nh3 {notes}) (2. Nc3 Nc6 3. d3) *')
    tab.tap(".step", "d3")
    tab.has(d3="P")
    tab.tap("button", "Take back")
    tab.counts(".step", 8)
    tab.tap("button", "Undo")
    tab.counts(".step", 9)


@pytest.mark.parametrize("pointer", ["touch", "mouse"])
def test_a_double_tap_on_refuge_is_one_teams(tab, start, pointer):
    for _ in range(3):  # on a busy machine the taps can come so far apart that Firefox counts two single ones
        start(Board("doubles"), seats=[{}] * 4)
        tab.ask("(window.clicks = [], addEventListener('click', event => clicks.push(event.detail), true))")
        tab.tap("button", "Refuge", times=2, pointer=pointer)
        if tab.ask("clicks") != [1, 1]:
            break
    tab.counts(".step", 1)
    tab.step("a8 a7")
    tab.shows(".status", "To return from refuge")


def test_no_variation_is_begun_while_a_clock_runs(tab, start):
    start(Board("wyvern"), control={"seconds": 300})
    tab.step("e2 e4")
    tab.step("e9 e7")
    tab.press(LEFT * 2)
    tab.has(e2="P")
    tab.tap("input", "Type a move")
    tab.press(f"d2-d4{ENTER}")
    tab.shows(".status", "The clock is running")
    tab.counts(".step", 2)


def test_a_time_out_outlasts_a_reload(tab, start):
    url = start(Board("doubles"), seats=[{}] * 4)
    tab.tap("button", "Time-out 2")
    tab.shows(".status", "Time-out: 1:")
    tab.open(url)
    tab.shows(".status", "Time-out: 1:")


def test_a_chain_goes_on_after_a_tap_on_its_man(tab, start):
    start(position("damate", "Ra1 pa6 pc7 pj9"))
    tab.step("a1 a7")
    tab.step("a7 d7")
    tab.has(c7="", d7="R")


def test_keys_are_not_lost_and_marks_are_shown_as_people_read_them(tab, start):
    start("1. e4 $14 {[%eval 0.5]} e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 *")
    tab.press(HOME + RIGHT * 7)
    tab.has(a4="B", f6="")
    tab.shows(".moves", "e4 ⩲")


def test_a_step_that_harms_its_own_side_is_warned_of(tab, start):
    start(position("gorgona", "Ka1 Rb2 ge7 kj10"))
    tab.touch("b2")
    tab.shows(".status", "your own rook on b7 petrified")


@pytest.mark.parametrize("size", [(390, 664), (844, 340)])
def test_the_board_and_its_step_buttons_are_in_sight_together(tab, start, size):
    start(Board("grandhouse"), size, control={"seconds": 300})
    for part in (".board", ".steps"):
        box = tab.ask(f"{tab.shows(part)}.getBoundingClientRect()")
        assert min(box["left"], box["top"], size[0] - box["right"], size[1] - box["bottom"]) > -1
