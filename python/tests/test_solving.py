"""Every kind of problem, with conditions in each of their forms."""

import doctest
import json
import pickle
import re
from pathlib import Path

import numpy as np
import pytest

import destrier
from destrier import Board, Error, Tour, solve
from destrier.rules import angle, crossings, end, move, path, straight, turn


def uses(tour, one, other):
    wanted = {destrier.coordinates(one), destrier.coordinates(other)}
    return any(set(it) == wanted for it in tour.moves())


@pytest.mark.parametrize("module", [destrier, destrier.rules])
def test_the_examples_in_the_docstrings_are_true(module):
    results = doctest.testmod(module)
    assert results.attempted > 0
    assert results.failed == 0


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_in_the_docs_run(page):
    text = (Path(__file__).parents[2] / page).read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL)), {})
    assert Path("8.pdf").read_bytes().startswith(b"%PDF")


def test_a_result_is_the_command_lines_and_both_programs_accept_it(program):
    result = solve("turns", "5x6", threads=1, output="out")
    assert (result.status, result.value, result.bound) == ("optimal", 28, 28)
    assert (result.certified, result.restricted, result.stopped) == (True, False, None)
    assert (result.tour.turns, result.statements[0].lower) == (28, 28)
    assert result.json == json.loads(program("destrier solve turns 5x6 --threads 1 --json").stdout)
    assert str(result) == program("destrier solve turns 5x6").stdout.rstrip()
    assert "is 28" in program("destrier-check out").stdout
    assert destrier.check("out").verified
    assert pickle.loads(pickle.dumps(result)).tour == result.tour


def test_a_forged_or_missing_certificate_is_not_verified():
    solve("turns", "5x6", output="out")
    file = Path("out/certificate.json")
    file.write_text(re.sub(r'"value": ?28', '"value": 27', file.read_text()))
    for folder, kind in [("out", "rejected"), (Path("nowhere"), "unreadable")]:
        report = destrier.check(folder)
        assert (bool(report), report.verified, report.faults[0].kind) == (False, False, kind)


@pytest.mark.parametrize("solver", ["cadical", "varisat", "highs"])
def test_each_solver_agrees_with_the_count(solver):
    by_turns = destrier.count("3x10", by="turns")
    for most, best in [(False, min), (True, max)]:
        result = solve("turns", "3x10", solver=solver, most=most, from_scratch=True)
        assert (result.value, result.certified) == (best(by_turns), True)


@pytest.mark.parametrize(
    "moves",
    [
        ["b2-d1", "c3-e4"],
        "b2-d1, c3-e4",
        "(1, 1)-(3, 0) c3-e4",
        [("b2", "d1"), ((2, 2), (4, 3))],
        np.array([[[1, 1], [3, 0]], [[2, 2], [4, 3]]]),
    ],
)
def test_moves_are_required_and_forbidden_in_any_form(moves):
    for key, is_used in [("require", True), ("forbid", False)]:
        result = solve("tour", 6, **{key: moves})
        assert result.restricted
        assert uses(result.tour, "b2", "d1") == uses(result.tour, "c3", "e4") == is_used


def test_the_moves_of_a_tour_or_a_graph_are_required_and_forbidden():
    [tour] = destrier.sample(6)
    for moves in [tour, tour.to_networkx()]:
        assert solve("tour", 6, require=moves).tour == tour
        # Every closed tour has the moves of the corners.
        assert solve("tour", 6, open=True, forbid=moves).status == "infeasible"


def test_a_board_has_many_forms():
    mask = "###\n#.#\n###"
    Path("ring.txt").write_text(mask)
    rows = [[1, 1, 1], [1, 0, 1], [1, 1, 1]]
    ring = Board(3, holes=["b2"])
    for board in [ring, mask, mask.split(), rows, np.array(rows) > 0, "ring.txt", Path("ring.txt")]:
        assert solve("tour", board).tour.board == ring
    for board in ["5x6", (5, 6), np.array([5, 6]), Board(5, 6)]:
        assert solve("tour", board).tour.board == Board(5, 6)
    assert solve("tour", np.int64(6)).tour.board == Board(6)
    lopsided = solve("tour", [[0, 1, 1, 1, 1]] + [[1] * 5] * 4, open=True).tour
    assert lopsided.board.holes == [(0, 4)]


def test_an_open_tour_is_numbered_from_its_start_or_to_its_end():
    for square in ["a1", "e5"]:
        assert solve("tour", 5, open=True, start=square).tour.squares()[0] == square
        assert solve("tour", 5, open=True, end=square).tour.squares()[-1] == square
    assert solve("tour", 6, start=(2, 3)).tour.grid()[2][2] == 1


def test_no_tour_is_an_answer():
    result = solve("tour", "4x10")
    assert (result.status, result.certified, result.tour) == ("infeasible", True, None)
    assert result.reason
    with pytest.raises(Error, match="no tour to draw: infeasible"):
        result.draw()


def test_rules_select_exactly_the_tours_that_meet_them():
    def turns_at(tour, square):
        cells = tour.starting_at(square).cells()
        (ax, ay), (x, y), (bx, by) = cells[-1], cells[0], cells[1]
        return (ax + bx, ay + by) != (2 * x, 2 * y)

    tours = destrier.list_tours("3x12")
    for rule, holds in [
        (turn("b4") + turn((1, 4)) <= 1, lambda t: not (turns_at(t, "b4") and turns_at(t, "b5"))),
        (
            1 - move("a4", "b6") == straight("b6"),
            lambda t: uses(t, "a4", "b6") == turns_at(t, "b6"),
        ),
        (path("a4", "b6", "c8") > 0, lambda t: uses(t, "a4", "b6") and uses(t, "b6", "c8")),
        (np.int64(2) * turn((0, 0), to=(2, 11)) < 69, lambda t: t.turns <= 34),
        (-crossings() >= -66, lambda t: t.crossings <= 66),
    ]:
        expected = {tour for tour in tours if holds(tour)}
        assert 0 < len(expected) < len(tours), rule
        assert set(destrier.list_tours("3x12", rules=rule)) == expected, rule


def test_rules_may_be_lines_and_files_too():
    Path("rules.txt").write_text("turn(c3) <= 0\n", encoding="utf-16")
    both = destrier.count(6, rules=[turn("c3") <= 0, turn("d4") <= 0, sum([]) <= 1])
    assert 0 < both < destrier.count(6, rules="rules.txt")
    assert destrier.count(6, rules=[Path("rules.txt"), "turn(d4) <= 0"]) == both
    assert solve("tour", 5, open=True, rules=end("b2:d4") >= 1).certified


def test_a_long_sum_is_written_whole():
    assert (
        str(sum(turn((i % 2, 0)) for i in range(20_000)) - 3)
        == "10000*turn(a1) + 10000*turn(b1) - 3"
    )


@pytest.mark.parametrize(
    "slip",
    [
        lambda: 1 <= turn() <= 2,
        lambda: turn() != 1,
        lambda: turn() * 0.5,
        lambda: turn() * turn(),
        lambda: turn("a1") and turn("b1"),
        lambda: solve("turns", 6, rules=[turn("c3")]),
        lambda: solve("turns", 6, requires=["a1-b3"]),
        lambda: solve("turns", 6, seed="one"),
        lambda: solve("turns", 6, progress=True),
        lambda: Board(8, holes="d4"),
        lambda: destrier.audit({"a1": 2, "b3": 1}),
        lambda: destrier.audit({2: "a1", 1: "b3"}),
        lambda: solve("heel", 6, rule="free"),
        lambda: solve("cost", 6, cost=[turn("c3")]),
        lambda: solve("cost", 6, angles="37=1"),
        lambda: destrier.count(6, most=True),
        lambda: destrier.audit("a1 b3", turn=3),
        lambda: destrier.best_tour(8).draw(colour="red"),
    ],
)
def test_a_slip_is_never_ignored(slip):
    with pytest.raises(TypeError):
        slip()


def test_a_cost_is_a_sum_or_angles():
    def sharp(tour):
        return 2 * tour.angles.get(37, 0) - tour.angles.get(53, 0)

    least = min(map(sharp, destrier.list_tours("3x12")))
    for cost in [
        {"cost": 2 * angle(37) - angle(53)},
        {"angles": {37: 2, 53: -1}},
        {"cost": "2*angle(37)", "rules": "cost -angle(53)"},
    ]:
        result = solve("cost", "3x12", **cost)
        assert (result.value, sharp(result.tour), result.certified) == (least, least, True)


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({"require": "a1-b2"}, "--require a1-b2"),
        ({"start": "a1"}, "--start a1"),
        ({"rules": "missing.txt"}, "--rules missing.txt"),
        ({"pattern": "missing.txt"}, "--pattern missing.txt"),
        ({"symmetry": "quarter-turn"}, "--symmetry quarter-turn"),
    ],
)
def test_errors_have_the_command_lines_messages(program, keywords, flags):
    with pytest.raises(Error) as raised:
        solve("turns", "6x8", **keywords)
    assert program(f"destrier solve turns 6x8 {flags}").stderr == f"error: {raised.value}\n"


@pytest.mark.parametrize(
    ("kind", "board", "keywords", "words"),
    [
        ("turn", 6, {}, "one of turns, crossings"),
        ("turns", None, {}, "give a board"),
        ("turns", 0, {}, "no cells"),
        ("turns", -6, {}, "is not a board"),
        ("turns", 6, {"require": ("a1", "b3")}, "is not a move"),
        ("turns", 6, {"require": ((0, 0), (1, 2))}, "give a list such as"),
        ("turns", 6, {"rules": [turn() >= 1, move("a1", "b2") >= 1]}, "line 2.*a1-b2 is not"),
        ("turns", 6, {"cost": turn()}, 'only the problem "cost"'),
        ("turns", 6, {"open": True, "two_factor": True}, "not both"),
        ("turns", 6, {"solver": "gurobi"}, "cadical, varisat, highs"),
        ("turns", 6, {"time_limit": -1}, "0 or more"),
        ("turns", 6, {"threads": 0}, "from 1 to"),
        ("turns", 6, {"max_turns": -1}, "max_turns=-1"),
        ("crossing-bound", None, {"slope": 6}, "4 or 5"),
        ("tour", 6, {"pattern": [["a1", "b3"], ["c3"]]}, "two squares or more"),
        ("trapped", None, {"leaper": "camel"}, "is not a leaper"),
        ("cost", 6, {}, "there is no cost"),
        ("heel", None, {"rule": "free", "dept": 3}, "unknown field `dept`"),
    ],
)
def test_bad_input_names_its_cause(kind, board, keywords, words):
    with pytest.raises(Error, match=words):
        solve(kind, board, **keywords)


def test_a_pattern_is_part_of_a_tour():
    grid = destrier.sample(6)[0].to_numpy()
    for pattern in [np.ma.masked_greater(grid, 12), Tour(grid).squares()[:12]]:
        found = solve("tour", 6, pattern=pattern).tour
        assert all(uses(found, *it) for it in Tour(grid).moves()[:11])


@pytest.mark.parametrize(
    ("pattern", "moves"),
    [
        ([(1, 1), (3, 2), (4, 4)], "b2-d3 d3-e5"),
        (np.array([(1, 1), (3, 2), (4, 4)]), "b2-d3 d3-e5"),
        (["b2", (3, 2)], "b2-d3"),
        ([["b2", "d3", "e5"], ["g6", "e7", "c8"]], "b2-d3 d3-e5 g6-e7 e7-c8"),
        (np.array([[(1, 1), (3, 2)], [(4, 4), (6, 5)]]), "b2-d3 e5-g6"),
        (["b2-d3", "e5-g6"], "b2-d3 e5-g6"),
    ],
)
def test_a_pattern_counts_from_0_and_keeps_its_paths_apart(pattern, moves):
    destrier.save_instance("pattern.json", "tour", 8, pattern=pattern)
    destrier.save_instance("moves.json", "tour", 8, require=moves)
    assert Path("pattern.json").read_text() == Path("moves.json").read_text()


def test_a_tilde_is_the_home_folder(monkeypatch):
    monkeypatch.setenv("HOME", str(Path("home").absolute()))
    destrier.save_instance("~/6.json", "turns", 6)
    tour = destrier.run("~/6.json", output="~/6", time_limit=float("inf")).tour
    tour.save("~/6.csv")
    tour.draw("~/6.svg")
    assert Tour("~/6") == Tour("~/6.csv") == tour
    assert destrier.check(["~/6"]).verified
    assert [it.name for it in Path().iterdir()] == ["home"]
    assert Path("home/6.csv").read_text().startswith("x,y\n0,0\n")


@pytest.mark.parametrize(
    ("kind", "keywords", "flags"),
    [
        ("bound", {"constant": 64}, "--constant 64"),
        ("formula", {"two_factor": True}, "--two-factor"),
        ("crossing-bound", {}, ""),
        ("heel", {"rule": "lanes", "leaper": "1,2"}, "--rule lanes"),
        ("corners", {"size": 48, "sides": "published"}, "--size 48 --sides published"),
        ("family", {"size": 20, "period": 8, "band": 6}, "--size 20 --period 8 --band 6"),
        (
            "family",
            {"size": 40, "period": 20, "band": [8, 22], "two_factor": True},
            "--size 40 --period 20 --band 8,22 --two-factor",
        ),
        ("rings", {"start": 6, "rings": range(7, 9)}, "--start 6 --rings 7,8"),
    ],
)
def test_other_problems_are_stated_as_the_command_line_states_them(program, kind, keywords, flags):
    destrier.save_instance("ours.json", kind, **keywords)
    assert program(f"destrier solve {kind} {flags} --save-instance theirs.json").returncode == 0
    assert Path("ours.json").read_text() == Path("theirs.json").read_text()


def test_folds_are_stated_as_the_command_line_states_them_but_for_the_seed(program):
    for keywords, flags in [({}, ""), ({"layout": "star"}, "--layout star")]:
        destrier.save_instance("ours.json", "folds", size=72, **keywords)
        program(f"destrier solve folds --size 72 {flags} --save-instance theirs.json")
        theirs = json.loads(Path("theirs.json").read_text())
        del theirs["solve"]["folds"]["seed"]
        assert json.loads(Path("ours.json").read_text()) == theirs
    assert solve("folds", size=72, time_limit=0.1).stopped == "time"


def test_every_problem_of_the_command_line_is_offered(program):
    commands = program("destrier solve --help").stdout.split("Commands:")[1].split("\n\n")[0]
    theirs = set(re.findall(r"^  (\S+)", commands, re.MULTILINE)) - {"help"}
    with pytest.raises(Error) as raised:
        solve("none")
    ours = re.search("one of (.*), and not", str(raised.value))[1].split(", ")
    assert set(ours) == theirs | {"trapped", "reach"}


def test_other_problems_are_solved(program):
    assert solve("crossing-bound", slope=4).certified
    assert solve("folded-tour", size=8, rounds=4).tour.crossings == 69
    assert solve("bound", constant=64).status == "proved"
    assert solve("trapped").json["last"] == 2084
    on_and_on = json.loads(program("destrier trapped --traps all --steps 5000 --json").stdout)
    assert solve("trapped", traps="all", steps=5000).json["traps"] == on_and_on["traps"]
    assert solve("reach").json["diameter"] == 10
    assert "diameter: 10" in str(solve("reach"))
    assert solve("rings", start=6, moves=4, rings=[7, 12, 24, 199]).certified
    assert solve("heel", rule="boxed", output="heel").value == 21
    assert "<svg" in destrier.draw("heel").svg
    destrier.save_instance("corners.json", "corners", size=48, heel=Path("heel"))
    assert json.loads(Path("corners.json").read_text())["solve"]["corners"]["heel"]


def test_a_two_factor_is_linked():
    circuits = next(it for it in destrier.sample(6, 9, two_factor=True) if it.kind == "two-factor")
    result = solve("link", circuits)
    assert (result.certified, result.tour.kind) == (True, "closed")
    assert "deleted" in result._repr_svg_()
    assert "deleted" in result.draw().svg
    assert solve("link", circuits.circuits(), open=True).tour.kind == "open"


def test_a_saved_instance_keeps_its_rules():
    destrier.save_instance("own.json", "cost", "3x12", cost=turn(), rules=turn("b4") == 0)
    expected = min(destrier.count("3x12", by="turns", rules=turn("b4") == 0))
    assert destrier.run("own.json").value == expected


def test_a_tour_is_improved_as_the_shape_that_it_has():
    for shape in [{}, {"open": True}]:
        [start] = destrier.sample("3x10", optimal="turns", most=True, **shape)
        result = destrier.improve(start)
        least = min(destrier.count("3x10", by="turns", **shape))
        assert (result.started_at, result.value) == (start.turns, least)
        assert result.tour.kind == start.kind
    with pytest.raises(Error, match="does not meet the conditions"):
        destrier.improve(start.grid(), "crossings", open=True, max_turns=1)
