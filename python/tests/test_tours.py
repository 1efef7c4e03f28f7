"""Tours to and from texts, arrays and graphs; their audits; and their pictures."""

import json
import pickle
import timeit
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import destrier
from destrier import Board, Error, Tour, audit, best_tour

RING = [[1, 4, 7], [6, None, 2], [3, 8, 5]]


def examples():
    two_factors = destrier.sample("5x6", 9, two_factor=True)
    return [
        best_tour(8).starting_at("d5"),
        Tour(RING),
        Tour(RING, expect="open", board=Board(3, holes=["b2"])),
        destrier.sample("3x7", open=True)[0],
        destrier.solve("tour", 10, leaper=(2, 3)).tour,
        destrier.solve("tour", "2x3", leaper=(0, 1)).tour,
        next(it for it in two_factors if it.kind == "two-factor"),
    ]


def test_a_grid_has_its_top_row_first():
    ring = Tour(RING)
    assert (ring.cells()[:2], ring.squares()[:2]) == ([(0, 2), (2, 1)], ["a3", "c2"])
    assert (ring.grid(), str(ring), len(ring.moves())) == (RING, "1 4 7\n6 . 2\n3 8 5", 8)
    assert (ring.board, ring.leaper, ring.turns) == (Board(3, 3, [(1, 1)]), (1, 2), 8)
    assert Tour([[1], [2], [3]], leaper=(0, 1), notation="grid").board == Board(1, 3)


def test_every_tour_comes_back_from_every_form():
    for tour in examples():
        hints = {"expect": tour.kind, "board": tour.board, "leaper": tour.leaper}
        assert audit(tour).valid
        assert pickle.loads(pickle.dumps(tour)).circuits() == tour.circuits()
        assert Tour(tour.to_networkx()) == Tour(json.loads(tour.write("json"))) == tour
        assert Tour(tour.moves(), **hints) == Tour(tour.write("codes"), **hints) == tour
        if tour.kind != "two-factor":
            for form in [tour.grid(), tour.to_numpy(), tour.cells(), tour.squares(), str(tour)]:
                assert Tour(form, **hints).grid() == tour.grid()


def test_arrays_of_any_type_and_files_need_no_hints():
    tour = destrier.sample("5x8", seed=3)[0].starting_at("c4")
    grid = np.asarray(tour)
    np.savetxt("tour.csv", grid, fmt="%d", delimiter=",")
    tour.save("saved")
    forms = [
        grid - 1,
        grid.astype(float),
        grid.astype(np.uint8),
        np.asfortranarray(grid),
        list(grid),
    ]
    for form in [
        *forms,
        np.array(tour.cells()),
        tour.squares(),
        "tour.csv",
        Path("saved"),
        "saved",
    ]:
        assert Tour(form).grid() == grid.tolist()
    assert Tour(np.asarray(Tour(RING))).grid() == RING
    with open("saved") as file:
        assert Tour(file).grid() == grid.tolist()


def test_a_graph_is_a_cycle_of_its_cells():
    graph = best_tour(6).to_networkx()
    assert nx.is_isomorphic(graph, nx.cycle_graph(36))
    by_name = nx.DiGraph((destrier.square(a), destrier.square(b)) for a, b in graph.edges)
    assert Tour(by_name) == best_tour(6)


def test_a_graph_gains_no_closing_move():
    path = nx.path_graph(best_tour(6).cells())
    assert (Tour(path).kind, audit(path, expect="closed").valid) == ("open", False)


def test_a_graph_that_is_no_tour_is_rejected():
    edges = list(best_tour(6).to_networkx().edges)
    spare = next(it for it in destrier.sample(6)[0].moves() if not nx.Graph(edges).has_edge(*it))
    stray = nx.Graph(edges)
    stray.add_node((6, 0))
    ring = nx.Graph(Tour(RING).moves())
    for graph in [stray, ring, nx.Graph([*edges, spare])]:
        assert not audit(graph).valid
    assert audit(ring, board=Tour(RING).board).valid
    with pytest.raises(Error, match="a loop at a1"):
        audit(nx.Graph([*edges, ((0, 0), (0, 0))]))
    with pytest.raises(Error, match="off the board"):
        audit(nx.Graph([*edges, ((0, 0), (-1, 2))]))


def test_an_audit_locates_mistakes_and_tests_claims(program):
    grid = best_tour(8).to_numpy()
    found = audit(grid, turns=45, start="a1", output="saved")
    assert (found.valid, found.kind, found.turns, found.best_known_turns) == (
        True,
        "closed",
        45,
        45,
    )
    assert destrier.check("saved").statements[0].upper == 45
    assert [it.kind for it in audit(grid, turns=44).problems] == ["false-claim"]

    grid[0, [0, 1]] = grid[0, [1, 0]]
    broken = audit(grid)
    assert (bool(broken), broken.kind, broken.turns) == (False, "broken", None)
    assert {"a8", "b8"} <= {square for it in broken.problems for square in it.squares}
    np.savetxt("broken.txt", grid, fmt="%d")
    assert str(broken) == program("destrier audit broken.txt").stdout.rstrip()
    assert "Fault 1 of" in destrier.draw(grid).svg
    with pytest.raises(Error, match="the moves are broken"):
        Tour(grid)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("missing.txt", "cannot read missing.txt"),
        ("out/12", "cannot read out/12"),
        ("", "it is empty"),
        ([], "it is empty"),
        ([[1.5, 2], [3, 4]], "1.5 is neither"),
        (np.ones((3, 3), dtype=bool), "True is neither"),
    ],
)
def test_what_is_no_tour_at_all_is_an_error(source, words):
    with pytest.raises(Error, match=words):
        audit(source)


def test_what_holds_tours_is_not_taken_for_one():
    with pytest.raises(TypeError, match="one tour at a time"):
        audit(destrier.sample(6, 2))
    with pytest.raises(TypeError, match=r"give its \.tour"):
        audit(destrier.solve("tour", 6))


def test_several_tours_are_valid_only_if_all_are():
    good = str(best_tour(6))
    both = audit(f"{good}\n\n31 turns\n{good}")
    assert (both.valid, [it.valid for it in both.tours]) == (False, [True, False])
    with pytest.raises(AttributeError, match="2 tours"):
        _ = both.turns
    with pytest.raises(Error, match="2 tours"):
        Tour(f"{good}\n\n{good}")
    with pytest.warns(UserWarning, match="31"):
        assert destrier.read(f"{good}\n\n31 turns\n{good}") == [best_tour(6)] * 2


def test_an_array_of_8_by_8_is_audited_in_under_a_millisecond():
    grid = best_tour(8).to_numpy()
    assert min(timeit.repeat(lambda: audit(grid), number=1, repeat=200)) < 1e-3


def test_the_best_tours_are_the_command_lines(program):
    assert str(best_tour(100)) == program("destrier tour 100").stdout.rstrip("\n")
    assert best_tour(48, construction="lanes").turns > best_tour(48).turns
    assert best_tour(48, "crossings").crossings < best_tour(48).crossings
    with pytest.raises(Error, match="must be even"):
        best_tour(7)


@pytest.mark.parametrize("ending", ["svg", "png", "pdf", "tex"])
def test_figures_are_the_command_lines(program, ending):
    best_tour(12).save("tour.txt")
    style = {"turns": True, "black_and_white": True, "crop": "top-left:6", "line_width": 2}
    picture = best_tour(12).draw(f"ours.{ending}", bare=True, **style)
    flags = "--turns --black-and-white --crop top-left:6 --line-width 2 --bare"
    program(f"destrier draw tour.txt -o theirs.{ending} {flags}")
    theirs = Path(f"theirs.{ending}").read_bytes()
    assert Path(f"ours.{ending}").read_bytes() == picture.render(ending) == theirs


def test_a_notebook_gets_pixels_in_place_of_a_long_svg(monkeypatch):
    monkeypatch.setattr("destrier._tour._LONGEST_SVG", 1000)
    assert best_tour(8)._repr_svg_() is None
    assert best_tour(8)._repr_png_().startswith(b"\x89PNG")


def test_a_notebook_gets_a_picture_if_there_is_one():
    assert "45 turns" in best_tour(8)._repr_svg_()
    assert best_tour(8)._repr_png_() is None
    assert "optimal, 28 turns, verified" in destrier.solve("turns", "5x6")._repr_svg_()
    assert destrier.solve("tour", 5)._repr_svg_() is None
    assert best_tour(502)._repr_svg_() is best_tour(502)._repr_png_() is None
    with pytest.raises(Error, match="a crop is left"):
        best_tour(8).draw(crop="middle")
