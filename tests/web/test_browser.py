"""In Chromium: choosing, playing, analysing, and coming back."""

import io
import random
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect
from positions import position
from served import Server

from tenfold import Board, pgn, variants

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def downloaded(screen, name):
    with screen.page.expect_download() as download:
        screen.page.get_by_role("link", name=name).click()
    return Path(download.value.path()).read_text(encoding="utf-8")


def test_a_newcomer_picks_a_game_reads_its_rules_and_is_answered(screen):
    page = screen.page
    page.goto(screen.server.url)
    expect(page.locator(".card")).to_have_count(len(variants()))
    page.get_by_label("Find a game").fill("roshop")
    page.get_by_role("link", name="halfqueen").first.click()
    page.get_by_role("button", name="Play", exact=True).click()
    screen.says("A biok moves as a bishop and takes as a rook", ".rules")
    screen.cell("g1").hover()
    screen.says("White biokTravels on diagonals", ".inspector")
    screen.cell("e2").drag_to(screen.cell("e5"))
    expect(page.locator(".step")).to_have_count(2)
    screen.button("Hint").click()
    expect(page.locator(".ray.hint")).to_have_count(1)
    screen.button("Take back").click()
    expect(page.locator(".step")).to_have_count(0)
    assert screen.men() == Board("halfqueen").piece_map()
    screen.button("Resign").click()
    screen.button("Really resign?").click()
    screen.says("Black wins: resignation (0-1)")


def test_a_whole_game_against_the_engine_with_a_reload_on_the_way(screen):
    board, dice, steps = Board("obstacles"), random.Random(1), screen.page.locator(".step")
    screen.start(board, [{}, {"level": 5}])
    while not board.is_game_over():
        move = max(
            dice.sample(board.legal_moves, k=min(8, len(board.legal_moves))),
            key=lambda move: move.from_square[1:] == "1",
        )
        screen.step(f"{move.from_square} {move.to_square}")
        board.push(move)
        if board.fullmove_number == 2:
            screen.page.reload()
        if not board.is_game_over():
            board.push_san(steps.nth(len(board.move_stack)).inner_text(timeout=120_000))
        assert screen.men() == board.piece_map()
    screen.says(f"{board.outcome().reason} ({board.result()})")
    screen.button("Export").click()
    [game] = pgn.read_games(downloaded(screen, "Download PGN"))
    assert (game.mainline_moves(), game.headers["Result"]) == (board.move_stack, board.result())


def test_a_game_outlives_a_killed_server(screens, tmp_path):
    with Server(tmp_path) as first:
        screen = screens(first, tolerate="WebSocket connection")
        screen.start(Board("wyvern"), control={"seconds": 300, "increment": 2})
        screen.step("e2 e5")
        screen.step("c10 d8")
    screen.says("The server has gone", ".banner")
    with Server(tmp_path, port=first.port) as second:
        expect(screen.page.locator(".clock.running")).to_have_count(1)
        screen.step("e5 e6")
        screen.page.goto(second.url)
        screen.page.locator(".recent a").click()
        screen.has(e6="P", d8="w")


def test_the_keyboard_alone_starts_plays_and_steps_through_a_game(screen):
    page, keys = screen.page, screen.page.keyboard

    def tab_to(selector):
        for _ in range(40):
            keys.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"{selector} cannot be reached")

    page.goto(screen.server.url)
    expect(page.locator(".card").first).to_be_visible()
    tab_to(".card")
    keys.press("Enter")
    expect(page.locator("dialog")).to_be_visible()
    keys.press("Enter")
    screen.says("Your move")
    tab_to(".cell")
    for key in ["Enter", "ArrowUp", "ArrowUp", "Enter"]:
        keys.press(key)
    expect(page.locator(".step")).to_have_count(2)
    tab_to(".record input[type=text]")
    keys.type("nf3\n")
    expect(page.locator(".step")).to_have_count(4)
    screen.has(e2="", f3="N")
    keys.press("Tab")
    keys.press("Home")
    screen.has(e2="P")
    keys.press("ArrowRight")
    screen.has(e4="P", f3="")
    keys.press("f")
    expect(page.locator(".cell").first).to_have_attribute("data-square", "h1")


@pytest.mark.parametrize(("scheme", "background"), [("light", "rgb(237, 235, 231)"), ("dark", "rgb(22, 21, 18)")])
def test_a_phone_shows_every_view_whole_and_plays_by_touch(screens, scheme, background):
    screen = screens(color_scheme=scheme, **PHONE)
    page, game = screen.page, screen.server.new_game("doubles", seats=[{}] * 4, control={"seconds": 60})
    views = {"": ".card", "new/ambi": "dialog", "editor/warriors": ".cell", "saved": ".entry", f"game/{game}": ".cell"}
    for place, part in views.items():
        page.goto(f"{screen.server.url}#/{place}")
        expect(page.locator(part).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(page.locator("body")).to_have_css("background-color", background)
    screen.cell("e3").tap()
    screen.cell("e5").tap()
    screen.says("e5", ".moves")
    assert page.locator(".board").bounding_box()["width"] == 390


def test_a_step_is_shown_before_the_server_has_heard_of_it(screen):
    screen.start(position("butter", "Re1 pd6 kj10"))
    shown = screen.page.evaluate("""() => {
        const cell = (square) => document.querySelector(`[data-square=${square}]`);
        for (const square of ["e1", "e5"]) {
            cell(square).focus();
            cell(square).dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", bubbles: true}));
        }
        return ["e1", "e5", "d6"].map((square) => cell(square).dataset.piece);
    }""")
    assert shown == ["", "R", ""]


def test_an_imported_game_is_text_and_is_analysed_and_reviewed(screen):
    page, markup = screen.page, "<img src=x onerror=alert(1)>"
    page.goto(f"{screen.server.url}#/import")
    moves = f"1. e4 {{{markup}}} e5 (1... c5 2. Nf3) 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0"
    page.get_by_label("PGN").fill(f'[White "{markup}"]\n[Result "1-0"]\n\n{moves}')
    screen.button("Import").click()
    screen.says(markup, ".player.white")
    screen.says(markup, ".moves")
    screen.button("Review the game").click()
    expect(page.locator(".step.blunder")).to_have_text("Nf6??")
    expect(page.locator(".graph circle.blunder")).to_have_count(1)
    page.locator(".step.blunder").click()
    expect(page.locator(".engine-lines button")).to_have_count(3)
    screen.says("#14. Qxf7#", ".engine-lines")
    expect(page.get_by_role("meter")).to_have_attribute("aria-valuetext", "#1")
    expect(page.locator(".ray.best")).to_have_count(1)
    screen.step("c4 f7")
    screen.button("Export").click()
    text = downloaded(screen, "Download PGN")
    assert "( 1... c5 2. Nf3 )" in text and "( 4. Bxf7+ )" in " ".join(text.split()) and markup in text
    diagram = ElementTree.parse(io.StringIO(downloaded(screen, "Download SVG")))
    assert len(diagram.findall(".//{*}use")) == 31
    page.goto(f"{screen.server.url}#/saved")
    screen.says(markup, ".saved")


def test_the_editor_says_what_is_wrong_and_hands_on_its_position(screen):
    page = screen.page
    page.goto(f"{screen.server.url}#/editor/wyvern")
    screen.has(c1="W")
    screen.button("Clear").click()
    screen.says("White has no king", ".editor")
    for piece, square in [("white king", "a1"), ("black king", "j10")]:
        screen.button(piece).click()
        screen.click(square)
    screen.button("white wyvern").drag_to(screen.cell("c4"))
    expect(page.get_by_label("FEN")).to_have_value("9k/10/10/10/10/10/2W7/10/10/K9 w KQkq - 0 1")
    page.get_by_label("FEN").fill("9k/10/10/10/10/10/3W6/10/10/1K8 b")
    screen.has(d4="W", c4="")
    screen.button("Analyse").click()
    screen.says("Black to move")
    assert screen.men() == {"j10": "k", "d4": "W", "b1": "K"}


def test_a_first_compile_is_shown_and_a_low_level_plays_through_it(screens, tmp_path):
    with Server(tmp_path, "gorgona", env={"TENFOLD_CACHE": str(tmp_path / "cache")}) as cold:
        screen = screens(cold)
        screen.page.goto(cold.address)
        screen.page.get_by_role("button", name="Play", exact=True).click()
        screen.says("Compiling the engine", ".banner")
        expect(screen.page.get_by_role("progressbar")).to_be_visible()
        screen.click("e2 e4")
        expect(screen.page.locator(".step")).to_have_count(2)
        screen.page.close()


def test_a_users_own_game_is_played_and_keeps_its_rules_when_its_file_changes(screens, tmp_path):
    text = (
        "[mine:gardner]\nsummary = <b>Small</b>\ncustomPiece1 = n:{}\npieceNames = n:<i>hopper\npromotionPieceTypes = q"
    )
    (file := tmp_path / "mine.ini").write_text(text.format("DF"))
    with Server(tmp_path, "mine", "--variant-file", file) as first:
        screen = screens(first)
        screen.page.goto(first.address)
        screen.button("Two people").click()
        screen.page.get_by_role("button", name="Play", exact=True).click()
        screen.says("<b>Small</b>", ".rules")
        screen.step("b1 b3")
        screen.says("White <i>hopperMoves and takes by a leap of 2 along a rank or file.", ".inspector")
        screen.page.close()
    file.write_text(text.format("N"))
    for arguments in ([], ["--variant-file", file]):
        with Server(tmp_path, *arguments) as later:
            screen = screens(later)
            screen.page.goto(later.url)
            screen.page.locator(".recent a").click()
            screen.click("b5")
            screen.marked("target", "b3")
            screen.page.close()
