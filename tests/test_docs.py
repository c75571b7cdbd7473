"""The manual says what is so."""

import doctest
import re
from pathlib import Path

import pytest

import tenfold
from tenfold import manual
from tenfold.manual.pages import pages
from tenfold.movegen.families.registry import toml_of

ROOT = Path(__file__).parents[1]
PAGES = {page.relative_to(ROOT).as_posix(): page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]}


def text_of(name):
    return PAGES[name].read_text(encoding="utf-8")


@pytest.mark.parametrize("name", [name for name in PAGES if ">>>" in text_of(name)])
def test_the_python_examples_give_what_they_show(name):
    source = re.sub(r"^```.*", "", text_of(name), flags=re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest(source, {}, name, name, 0)
    assert doctest.DocTestRunner(verbose=False).run(examples).failed == 0


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_to_files(name):
    links = re.findall(r"\]\(([^):#]+)[#)]", text_of(name))
    assert [link for link in links if not (PAGES[name].parent / link).exists()] == []


def test_every_public_name_is_described():
    for module, page in [(tenfold, "docs/api.md"), (tenfold.pgn, "docs/pgn.md")]:
        assert [name for name in module.__all__ if not re.search(rf"`{name}\b", text_of(page))] == []


def test_the_pages_of_the_games_are_current():
    written = {page.name: page.read_text(encoding="utf-8") for page in ROOT.glob("docs/games/*")}
    assert written == pages(), "run: python -m tenfold.manual docs/games"


def test_every_game_has_rules_a_way_to_win_and_words_for_each_piece():
    chapters = manual.chapters()
    assert sorted(game.name for chapter in chapters for game in chapter.games) == sorted(tenfold.variants())
    for chapter in chapters:
        words = toml_of(chapter.family, "words.toml")
        points = [point for point in words["play"] + words["winning"] if isinstance(point, dict)]
        named = {name for point in points for name in point.get("games", [])} | set(words.get("games", []))
        assert named <= {game.name for game in chapter.games}
        for game in chapter.games:
            assert manual.winning(game)
            assert {piece.letter for piece in manual.pieces(game)} == {kind.bare_letter for kind in game.kinds}


def test_ci_runs_the_readmes_test_command():
    [command] = re.findall(r"^python3 .*pytest$", text_of("README.md"), re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8")
