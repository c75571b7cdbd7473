"""In Chromium, by clicking: the rule that makes each family special."""

from playwright.sync_api import expect
from positions import position

from tenfold import Board


def test_capablancas_king_castles_three_squares_and_a_pawn_may_become_a_chancellor(screen):
    screen.start(position("capablancan", "Kf1 Rj1 Pb9 kf10 pj7", "w K - 0 1"))
    screen.step("f1 i1")
    screen.has(i1="K", h1="R", j1="")
    screen.step("j7 j6")
    screen.click("b9 b10")
    expect(screen.page.locator(".choices button")).to_have_count(6)
    screen.page.get_by_role("button", name="chancellor").click()
    screen.has(b10="C")
    screen.marked("check", "f10")
    screen.marked("last", "b9 b10")


def test_a_spare_centaur_is_taken_and_the_last_is_checked(screen):
    screen.start(position("centaur-double", "Ka2 Ra5 ka9 kj9"))
    screen.says("a spare", ".player.black")
    screen.click("a2")
    screen.marked("target", "b4 c3 c1")
    screen.step("a5 a9")
    screen.marked("check", "j9")


def test_an_imitante_takes_a_knight_by_a_leap_and_not_along_a_line(screen):
    screen.start(position("imitante", "Ka1 Ie5 kj9 nf7 be8"))
    screen.click("e5 e8")
    screen.says("It takes only a man that attacks it, and the bishop on e8 does not.")
    screen.step("e5 f7")
    screen.has(f7="I", e5="")


def test_a_chimaera_swaps(screen):
    screen.start(position("chimaera", "Ka1 Xe5 kj9 re8 nc5"))
    screen.click("e5")
    screen.marked("swap", "e8 c5")
    screen.cell("e8").hover()
    screen.says("changes places with the rook on e8", ".inspector")
    screen.step("e8")
    screen.has(e8="X", e5="r")
    screen.click("e5 e8")
    screen.says("A chimaera cannot be taken.")


def test_a_gorgona_petrifies(screen):
    screen.start(position("gorgona", "Ka1 Gd2 kj9 re8"))
    screen.step("d2 e2")
    screen.marked("stone", "e8")
    expect(screen.page.locator(".ray.gaze")).to_have_count(1)
    screen.click("e8 d8")
    screen.says("The rook on e8 is petrified by the gorgona on e2.")
    screen.marked("blamed", "e2")


def test_a_duffer_moves_a_piece_only_to_check(screen):
    screen.start(position("duffers", "Ka1 Rb2 Pe3 kh8 pa7"))
    screen.marked("ready", "b2")
    screen.click("b2 b3")
    screen.says("A rook may move only to take or to give check.")
    screen.step("b2 b8")
    screen.marked("check", "h8")


def test_a_circean_man_changes_unless_a_limit_forbids_it(screen):
    screen.start(position("circean", "Pa3 Nb5 Nc5 Nd5 Ne5 pj8 pi8"))
    screen.marked("barred", "a3")
    expect(screen.cell("b5").locator(".future")).to_be_visible()
    screen.click("a3 a4")
    screen.says("It would become a knight, and White already has 4")
    screen.step("b5 c7")
    screen.has(c7="B")
    screen.says("3/4", ".player.white")


def test_an_ambi_turn_is_left_and_then_right(screen):
    screen.start(Board("ambi"))
    screen.click("g3 g4")
    screen.says("That man is of the right half, and the left half is to step.")
    screen.step("c3 c5")
    screen.says("The right half (R) ends the turn.")
    expect(screen.cell("c5")).to_have_attribute("data-marks", "idle last")
    screen.step("g3 g5")
    screen.says("Black to move")


def test_a_damate_take_is_compulsory_and_goes_on(screen):
    screen.start(position("damate", "Nb3 Ra1 nc5 pf8 kj10"))
    screen.marked("must", "b3")
    screen.click("a1 a2")
    screen.says("A take is compulsory.")
    screen.step("b3 d7")
    screen.says("The man on d7 must jump again.")
    screen.marked("doomed", "")
    screen.marked("menaced", "f8")
    screen.step("h9")
    assert screen.men() == {"h9": "N", "a1": "R", "j10": "k"}


def test_butter_shows_who_will_melt(screen):
    screen.start(position("butter", "Re1 pd6 nf6 qf4 kj10"))
    screen.click("e1")
    screen.cell("e5").hover()
    screen.marked("doomed", "d6 f6 f4")
    screen.step("e5")
    assert screen.men() == {"e5": "R", "j10": "k"}


def test_obstacles_is_won_on_the_far_rank(screen):
    screen.start(position("obstacles", "Re5 pa9"))
    screen.click("e5 d5")
    screen.says("Every step must end on a rank nearer the enemy.")
    screen.step("e5 e10")
    screen.says("White wins: back rank reached")


def test_partonici_grips_and_counts_the_lead(screen):
    screen.start(position("partonici", "+Ra1 +Rb1 +Nc1 +Nd1 Pe4 Pg5 pf5 pa9 pb9 pc9 pd9 pe9"))
    screen.step("e4 e5")
    screen.has(f5="")
    screen.step("a9 a8")
    screen.says("White leads, and has held the lead through 1 of 5 enemy steps.")
    screen.says("4/4 promoted", ".player.white")


def test_meyers_men_are_placed_from_the_hand(screen):
    screen.start(Board("meyer"))
    screen.button("white queen").click()
    screen.click("d1")
    screen.says("The king is placed first.")
    screen.button("white king").click()
    screen.step("h1")
    screen.button("black king").drag_to(screen.cell("a8"))
    screen.says("K@a8", ".moves")
    screen.button("white pawn, 8 in hand").click()
    screen.step("h2")
    expect(screen.button("white pawn, 7 in hand")).to_be_visible()
    screen.has(h1="K", a8="k", h2="P")


def test_four_play_doubles_with_refuge_the_double_step_and_a_time_out(screen):
    names = [{"name": name} for name in ("North", "South", "East", "West")]
    screen.start(Board("doubles"), names, {"seconds": 600})
    expect(screen.page.locator(".seat[data-due]")).to_have_text("womanNorth")
    screen.click("b1 c3 b1 a4")
    screen.says("The knight is the man's, and it is the woman's move.")
    screen.button("Refuge: maharani").click()
    screen.says("Black's woman to move")
    expect(screen.cell("e1").locator(".ghost")).to_be_visible()
    screen.step("a8 a7")
    screen.says("White's man to move")
    screen.button("Time-out 2 min \u00d72").click()
    screen.says("Time-out: 1:5")
    expect(screen.page.locator(".clock.running")).to_have_count(0)
    screen.button("Resume").click()
    expect(screen.button("Time-out 2 min \u00d71")).to_be_visible()
    screen.step("j3 j4")
    screen.step("a7 a5")
    expect(screen.page.locator(".player.black .tally.spent")).to_have_text("double step")
    screen.says("The royal piece must return from refuge now.")
    screen.step("e1 e1")
    screen.has(e1="M")


def test_a_rifleman_shoots_and_stays(screen):
    screen.start(position("rifle", "Ka1 Rc2 kj9 nc7 pb8"))
    screen.click("c2")
    screen.marked("takes", "c7")
    screen.step("c7")
    screen.has(c2="R", c7="")
