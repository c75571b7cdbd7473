"""The real server, without a browser."""

import json
import shutil
import socket
import time
from pathlib import Path

import pytest
from command_line import refusal
from positions import position
from served import Server, listening
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tenfold import pgn

SAVED = Path(__file__).parents[1] / "released" / "files" / "saved-game.json"


def test_it_listens_on_loopback_alone(server):
    assert listening(server.python()) == [("127.0.0.1", server.port)]


@pytest.mark.parametrize(
    "headers", [{"Host": "other.test"}, {"Host": "localhost:1"}, {"Origin": "http://other.test"}, {"Origin": "null"}]
)
def test_a_foreign_host_or_origin_is_refused(server, headers):
    assert server.request("GET", "/", **headers)[0] == 403
    assert server.request("POST", "/api/games", {"variant": "chess"}, **headers)[0] == 403


def test_a_foreign_page_gets_no_socket(server):
    with pytest.raises(InvalidStatus, match="403"), server.sit(server.new_game("chess"), origin="http://other.test"):
        pass


def test_what_is_too_large_is_refused_unread(server):
    too_long = {"Content-Length": str(2 << 20)}
    assert server.request("POST", "/api/pgn", **too_long) == (413, {"error": "a request can be at most 1 MB long"})
    assert server.request("POST", "/api/pgn", **{"Transfer-Encoding": "chunked"})[0] == 411
    with server.sit(server.new_game("chess")) as page, pytest.raises(ConnectionClosed):
        page.send("step", node=0, text="e" * 5000)
        page.wait("refused")


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        ({"variant": "wivern"}, "did you mean wyvern"),
        ({"variant": "chess", "fen": "8/8 w"}, "has 2 ranks"),
        ({"variant": "doubles", "seats": [{}, {}]}, "doubles has 4 seats"),
        ({"variant": "chess", "seats": [{"level": 9}, {}]}, "seats.0.level"),
        ({"variant": "chess", "colour": "w"}, "colour"),
    ],
)
def test_a_bad_game_is_refused_with_its_cause(server, wanted, cause):
    status, answer = server.request("POST", "/api/games", wanted)
    assert 400 <= status < 500 and cause in answer["error"]


def test_bad_messages_leave_the_game_as_it_was(server):
    with server.sit(server.new_game("chess")) as page:
        for text in ["{", "[]", '{"type": "step"}', '{"type": "view", "node": 7}', '{"type": "resume"}', b"\xff"]:
            page.connection.send(text)
            assert page.wait("refused")["text"]
        page.send("step", node=0, text="e4")
        assert page.wait("state", lambda state: state["head"])["nodes"][1]["san"] == "e4"


def test_the_sound_games_of_a_pgn_come_in_and_the_others_are_named(server):
    text = '[White "Zoë"]\r\n\r\n1. e4 {a} e5 $2 (1... d5) *\r\n\r\n[White "B"]\r\n\r\n1. e5 *\r\n'
    _, answer = server.request("POST", "/api/pgn", text.encode("utf-16"))
    assert len(answer["ids"]) == 1 and "game 2" in answer["remarks"][0]
    assert server.request("GET", f"/api/games/{answer['ids'][0]}.pgn")[1] == pgn.write_game(next(pgn.read_games(text)))


def test_a_flag_falls(server):
    with server.sit(server.new_game("chess", control={"seconds": 1})) as page:
        page.send("step", node=0, text="e4")
        page.send("step", node=1, text="e5")
        assert page.wait("state", lambda state: state["ending"])["ending"]["text"] == "Black wins: time"


def test_engines_play_each_other_and_an_engine_partner_waits_to_be_asked(server):
    fen = position("damatic", "Ke1 Ra5 kc5 pj9").fen()
    with server.sit(server.new_game("damatic", fen, [{"level": 1}] * 2)) as page:
        assert page.wait("state", lambda state: state["ending"])["ending"]["text"] == "White wins: king taken"
    fen = position("doubles-free", "Ka1 Mc1 Rj1 Qe4 ka10 mc10", "w - - 0 5").fen()
    with server.sit(server.new_game("doubles-free", fen, [{}, {"level": 1}, {}, {}])) as page:
        assert {step["origin"] for step in page.wait("state")["position"]["steps"]} == {"c1", "e4"}
        page.send("step", node=0, text="j1j2")
        assert page.wait("refused")["text"] == "That man is your partner's."
        page.send("delegate")
        assert page.wait("state", lambda state: state["head"])["position"]["last"][0]["origin"] in ("a1", "j1")


def test_a_search_blocks_no_request_and_ends_with_its_page(server):
    process = server.python()
    with server.sit(server.new_game("chess", seats=[])) as page:
        page.send("analyse", lines=2)
        page.wait("lines", lambda found: found["depth"] > 5)
        assert server.request("GET", "/api/variants/chess")[0] == 200
        page.send("step", node=0, text="d4")
        assert len(page.wait("lines", lambda found: found["node"] == 1 and found["depth"] > 5)["lines"]) == 2
    deadline = time.perf_counter() + 20  # the analysis itself would go on for a minute
    while process.cpu_percent(0.5) > 2:
        assert time.perf_counter() < deadline


def test_a_review_carries_a_mate_back_through_the_forced_steps_before_it(server):
    text = '[FEN "4kb1r/p2r1ppp/4qn2/1B2p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 2 15"]'
    text += "\n\n15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0"
    with server.sit(server.request("POST", "/api/pgn", text)[1]["ids"][0]) as page:
        page.send("review")
        nodes = page.wait("state", lambda state: state["nodes"][0]["score"])["nodes"]
    assert [node["score"]["text"] for node in nodes[2:]] == ["#2", "#1", "#1", "1-0"]
    assert nodes[1]["score"]["lean"] > 0.5 and not any(node["mark"] for node in nodes if node["white"])


def test_a_game_of_format_1_opens_whole_and_a_damaged_one_is_named_and_kept(tmp_path):
    (folder := tmp_path / "games").mkdir()
    shutil.copy(SAVED, folder / "old.json")
    (folder / "torn.json").write_text(SAVED.read_text()[:100])
    with Server(tmp_path) as own:
        games = {game["id"]: game for game in own.request("GET", "/api/games")[1]["games"]}
        assert "torn.json" in games["torn"]["fault"] and games["old"]["steps"] == 4
        with own.sit("torn") as page:
            assert "cannot read the saved game" in page.wait("closed")["text"]
        with own.sit("old") as page:
            state = page.wait("state")
        assert [node["san"] for node in state["nodes"]] == ["", "e5", "M@-", "e6", "d6"]
        assert (state["timeouts"], state["clocks"]["left"], state["paused"]) == ([120, 300, 300], [290, 295.5], True)
        assert [seat["name"] for seat in state["seats"]] == ["North", "Tenfold level 2", "East", "West"]
    assert json.loads((folder / "old.json").read_text()) == json.loads(SAVED.read_text())
    assert (folder / "torn.json").read_text() == SAVED.read_text()[:100]


def test_a_game_is_open_in_one_server_at_a_time(server):
    game = server.new_game("chess")
    with Server(server.data) as second:
        with server.sit(game) as page:
            page.send("step", node=0, text="e4")
            page.wait("state", lambda state: state["head"])
            with server.sit(game) as twin:
                assert twin.wait("state")["head"] == 1
            with second.sit(game) as other:
                assert "open in another 'tenfold play'" in other.wait("closed")["text"]
            assert second.request("DELETE", f"/api/games/{game}")[0] == 400
        deadline = time.perf_counter() + 20
        while second.request("DELETE", f"/api/games/{game}")[0] != 200:
            assert time.perf_counter() < deadline
    assert not list(server.data.rglob(f"{game}*"))


def test_the_command_refuses_a_taken_port_and_an_unknown_game(tmp_path):
    env = {"TENFOLD_DATA": str(tmp_path)}
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot listen on port" in refusal("play", "--no-browser", "--port", taken.getsockname()[1], env=env)
    assert "did you mean butter" in refusal("play", "buter", "--no-browser", env=env)
