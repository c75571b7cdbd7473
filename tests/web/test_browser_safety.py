"""In Chromium: the page does only what was chosen, and says what is so."""

import re

import pytest
from command_line import tenfold
from playwright.sync_api import expect
from positions import position
from served import Server

from tenfold import Board

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
PROMOTING = Board("capablanca", "5k4/1P6pp/10/10/10/10/10/5K4 w")
NOTED = '[Variant "capablanca"]\n\n1. e4 e5 2. Nh3 {idea} (2. f4 exf4 3. Nh3 {notes}) (2. Nc3 Nc6 3. d3) *'


def imported(screen, text):
    [game] = screen.server.request("POST", "/api/pgn", text)[1]["ids"]
    screen.open(game)
    return game


def exported(screen, game):
    return " ".join(screen.server.request("GET", f"/api/games/{game}.pgn")[1].split())


def count_of_games(screen):
    return screen.server.request("GET", "/api/games")[1]["total"]


def test_the_tap_that_opens_the_chooser_chooses_nothing(screens):
    screen = screens(**PHONE)
    screen.start(PROMOTING)
    screen.cell("b7").tap()
    screen.cell("b8").tap()
    screen.page.wait_for_timeout(400)
    screen.has(b7="P")
    screen.button("rook").tap()
    screen.has(b8="R")


def test_a_record_is_edited_a_step_at_a_time_and_each_edit_can_be_undone(screen):
    game, steps = imported(screen, NOTED), screen.page.locator(".step")
    before = exported(screen, game)
    steps.get_by_text("d3").click()
    screen.has(d3="P")
    screen.button("Take back").click()
    expect(steps).to_have_count(8)
    screen.button("Promote variation").click()
    expect(screen.page.locator(".move .step").last).to_have_text("Nc6")
    screen.button("Comment").click()
    screen.page.get_by_role("textbox", name="Comment").fill("<b>new</b>")
    screen.button("Save").click()
    screen.says("<b>new</b>", ".moves")
    assert re.search(r"2\. Nc3 \( 2\. Nh3 .* Nc6 \{ ?<b>new</b>", exported(screen, game))
    steps.get_by_text("e5").click()
    screen.has(c3="")
    screen.button("Delete from here").click()
    expect(steps).to_have_count(1)
    for next_undone in ("comment", "promotion", "deletion"):
        screen.button("Undo").click()
        expect(screen.button("Undo")).to_have_attribute("title", f"Undo the {next_undone}")
    screen.button("Undo").click()
    expect(steps).to_have_count(9)
    assert exported(screen, game) == before


def test_a_double_click_acts_once_and_a_result_stays(screen):
    screen.page.goto(f"{screen.server.url}#/new/wyvern")
    count = count_of_games(screen)
    screen.button("Two people").click()
    screen.page.get_by_label("Clock").select_option("own")
    screen.page.get_by_label("Minutes").fill("")
    screen.page.get_by_label("Clock").select_option("")
    screen.page.get_by_role("button", name="Play", exact=True).dblclick()
    screen.step("e2 e4")
    screen.button("Resign for Black").dblclick()
    screen.button("Really resign for Black?").click()
    screen.says("White wins: resignation")
    expect(screen.button("Take back")).to_have_count(0)
    assert '[Termination "normal"]' in exported(screen, screen.page.url.rpartition("/")[2])
    screen.button("Rematch").dblclick()
    screen.says("White to move")
    assert count_of_games(screen) == count + 2


def test_a_double_click_on_refuge_is_one_teams_and_the_page_says_how_to_return(screen):
    screen.start(Board("doubles"), [{}] * 4)
    screen.says("pink dot is the woman's", ".legend li:visible >> nth=1")
    screen.button("Refuge").first.dblclick(delay=150)
    screen.step("a8 a7")
    expect(screen.page.locator(".step")).to_have_count(2)
    screen.says("To return from refuge")


def test_no_variation_is_begun_while_a_clock_runs(screen):
    screen.start(Board("wyvern"), control={"seconds": 300})
    screen.step("e2 e4")
    screen.step("e9 e7")
    for _ in range(2):
        screen.page.keyboard.press("ArrowLeft")
    screen.has(e2="P")
    screen.says("Not the game's position · White to move")
    screen.page.get_by_label("Type a move").fill("d2-d4")
    screen.page.keyboard.press("Enter")
    screen.says("The clock is running")
    expect(screen.page.locator(".step")).to_have_count(2)


def test_a_flag_that_falls_closes_the_chooser(screen):
    screen.start(PROMOTING, control={"seconds": 3})
    screen.step("f1 f2")
    screen.step("j7 j6")
    screen.click("b7 b8")
    expect(screen.page.locator(".chooser")).to_be_visible()
    screen.says("Black wins: time")
    expect(screen.page.locator(".chooser")).to_have_count(0)
    assert '[Termination "time forfeit"]' in exported(screen, screen.page.url.rpartition("/")[2])


def test_a_time_out_outlasts_a_reload_and_a_lost_server_stops_the_page(screens, tmp_path):
    with Server(tmp_path) as server:
        screen = screens(server, tolerate="WebSocket connection")
        screen.start(Board("doubles"), [{}] * 4)
        screen.button("Time-out 2").click()
        screen.says("Time-out: 1:")
        screen.page.reload()
        screen.says("Time-out: 1:")
        screen.start(Board("wyvern"), control={"seconds": 300})
        screen.step("e2 e4")
        screen.step("e9 e7")
        screen.says("4:57", ".white .clock")
    screen.says("Waiting for the server")
    assert screen.page.locator(".white .clock").inner_text() <= "4:57"


def test_a_chain_goes_on_after_a_click_on_its_man(screen):
    screen.start(position("damate", "Ra1 pa6 pc7 pj9"))
    screen.step("a1 a7")
    screen.step("a7 d7")
    screen.has(c7="", d7="R")


def test_keys_are_not_lost_and_a_move_may_have_a_hyphen(screen):
    imported(screen, "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 *")
    screen.page.keyboard.press("Home")
    for _ in range(7):
        screen.page.keyboard.press("ArrowRight")
    screen.has(a4="B", f6="")
    screen.cell("e4").focus()
    screen.page.keyboard.press("f")
    expect(screen.cell("e4")).to_be_focused()
    screen.page.get_by_label("Type a move").fill("b7-b5")
    screen.page.keyboard.press("Enter")
    screen.has(b5="p")


def test_a_hint_and_a_preview_go_when_they_are_stale(screen):
    screen.start(position("circean", "Ka1 Pc3 kj10"))
    screen.click("c3")
    screen.cell("c4").hover()
    screen.says("makes it a knight", ".inspector")
    screen.button("Hint").click()
    expect(screen.page.locator(".inspector .note")).to_have_count(0)
    screen.says("Hint:")
    screen.button("Draw").click()
    screen.button("Both agree?").click()
    expect(screen.page.locator(".ray.hint, .advice")).to_have_count(0)


def test_a_record_is_shown_as_people_read_it_and_a_repetition_that_nobody_claimed_is_no_blunder(screen):
    moves = "1. Qc1 $14 {[%eval 9.5] [%clk 0:04:58] fine} Kf8 2. Qd1 Ke8 3. Qc1 Kf8 4. Qd1 Ke8 5. Qc1 Kf8 *"
    imported(screen, f'[FEN "4k3/pppppppp/8/8/8/8/PPPPPPPP/3QK3 w - - 0 1"]\n\n{moves}')
    screen.says("Qc1 ⩲", ".moves")
    screen.says("+9.504:58fine", ".moves")
    screen.button("Review the game").click()
    expect(screen.page.locator(".review button")).to_be_hidden()
    expect(screen.page.locator(".step.blunder")).to_have_count(0)


@pytest.mark.parametrize(
    ("board", "pick", "warning"),
    [
        (position("gorgona", "Ka1 Rb2 ge7 kj10"), "[data-square=b2]", "your own rook on b7 petrified"),
        (
            Board("doubles", Board("doubles").fen().replace("10/PPPPPPPPPP", "P9/1PPPPPPPPP")),
            "[data-square=a4]",
            "extra double step",
        ),
        (Board("meyer"), ".white .pocket", "can be mated at once"),
    ],
    ids=["gorgona", "doubles", "meyer"],
)
def test_a_step_that_harms_its_own_side_is_warned_of(screen, board, pick, warning):
    screen.start(board, [])
    screen.page.locator(pick).first.click()
    screen.says(warning)
    expect(screen.page.locator("[data-marks~=risky]").first).to_be_visible()


def test_a_pieces_help_is_true_of_its_game(server):
    pieces = server.request("GET", "/api/variants/partonici")[1]["pieces"]
    assert "straight ahead" in pieces["R"]["moves"] and "rank or file" in pieces["+R"]["moves"]
    assert 'fill="#1d7a3a"' not in server.request("GET", "/api/variants/damate/moves/2.svg")[1]  # a disc, which takes


def test_the_gallery_finds_games_by_title_board_and_piece(screen):
    screen.page.goto(screen.server.url)
    wanted = {"Capablanca chess": "Capablanca Chess", "decimal": "Wyvern Chess", "10\u00d78": "Janus Chess"}
    for words, title in [*wanted.items(), ("archbishop", "Gothic Chess"), ("archbishop", "Grand Chess")]:
        screen.page.get_by_label("Find a game").fill(words)
        expect(screen.page.get_by_role("heading", name=title, exact=True)).to_be_visible()
        expect(screen.page.get_by_role("heading", name="Chess960")).to_have_count(0)


@pytest.mark.parametrize("size", [(390, 664), (844, 340), (667, 320)])
def test_a_phone_has_the_board_and_its_step_buttons_in_sight_together(screens, size):
    screen = screens(**PHONE | {"viewport": dict(zip(("width", "height"), size, strict=True))})
    screen.start(Board("grandhouse"), control={"seconds": 300})
    for part in (".board", ".steps"):
        expect(screen.page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_analysis_gives_the_tables_verdict_on_each_move(screen):
    tenfold("endgame", "chess", "KRvK", env={"TENFOLD_DATA": str(screen.server.data)})
    screen.start(position("chess", "Kg6 Ra1 kh8"), [])
    expect(screen.page.locator(".verdicts button").first).to_have_text("Ra8#wins in 1")
