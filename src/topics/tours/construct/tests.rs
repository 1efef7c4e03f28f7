use super::*;

fn find(board: &Board, leaper: Leaper, shape: Shape, start: Option<Cell>) -> Option<Cover> {
    find_until(board, leaper, shape, start, 0, &|| false)
}

/// Whether the finder returns a tour, after checking whatever it returns.
fn finds(board: &Board, leaper: Leaper, shape: Shape, start: Option<Cell>) -> bool {
    let Some(cover) = find(board, leaper, shape, start) else { return false };
    let moves = |cell| cover.bits(cell).count_ones();
    let ends: Vec<Cell> = board.cells().filter(|&cell| moves(cell) != 2).collect();
    assert_eq!(ends.len(), if shape == Shape::Open { 2 } else { 0 }, "{board}");
    assert!(ends.iter().all(|&cell| moves(cell) == 1), "{board}");
    assert!(start.is_none_or(|cell| ends.contains(&cell)), "{board}");
    assert_eq!(cover.circuits().len(), 1, "{board}");
    true
}

fn board(size: &str) -> Board {
    size.parse().unwrap()
}

#[test]
fn long_narrow_boards_are_toured() {
    for size in ["3x2000", "2000x3", "5x1000", "61x70"] {
        assert!(finds(&board(size), Leaper::KNIGHT, Shape::Closed, None), "{size}");
    }
    for size in ["3x2001", "4x2000", "63x63"] {
        assert!(finds(&board(size), Leaper::KNIGHT, Shape::Open, Some(Cell::new(0, 0))), "{size}");
    }
}

#[test]
fn other_leapers_are_toured() {
    for (size, leaper) in [("10", "2,3"), ("40", "1,4"), ("14", "3,4"), ("30", "0,1")] {
        assert!(finds(&board(size), leaper.parse().unwrap(), Shape::Closed, None), "{leaper}");
    }
}

#[test]
fn a_camel_tours_the_squares_of_its_own_colour() {
    let whole = board("12");
    let even = whole.clone().with_holes(whole.cells().filter(|cell| !cell.is_even())).unwrap();
    let camel = "1,3".parse().unwrap();
    assert!(finds(&even, camel, Shape::Closed, None));
    assert!(!finds(&whole, camel, Shape::Closed, None));
}

#[test]
fn holes_of_opposite_colours_far_apart_are_balanced_across_blocks() {
    let holed = board("80").with_holes([Cell::new(4, 4), Cell::new(70, 75)]).unwrap();
    assert!(finds(&holed, Leaper::KNIGHT, Shape::Closed, None));
}

#[test]
fn an_open_tour_starts_on_exactly_the_squares_where_one_can() {
    for (size, impossible) in [("5", ""), ("6", ""), ("3x7", "b4"), ("3x8", "b3 b6")] {
        let board = board(size);
        for start in board.cells() {
            let has_colour = board.area().is_multiple_of(2) || start.is_even();
            let exists = has_colour && !impossible.contains(&start.to_string());
            let found = finds(&board, Leaper::KNIGHT, Shape::Open, Some(start));
            assert_eq!(found, exists, "{size} from {start}");
        }
    }
}

#[test]
fn chains_count_circuits_as_a_fresh_walk_does() {
    let board = board("7x8");
    let factor = find(&board, Leaper::KNIGHT, Shape::TwoFactor, None).unwrap();
    let labels = crate::board::Labels::new(&factor);
    let mut chains = chains::Chains::new(factor, &labels);
    let (moves, mut dice): (Vec<_>, _) = (board.moves(Leaper::KNIGHT).collect(), Rng::with_seed(1));
    for _ in 0..20_000 {
        let step = moves[dice.usize(..moves.len())];
        let has_room = |cell| chains.cover().bits(cell).count_ones() < 2;
        if has_room(step.from) && has_room(step.to) && !chains.cover().has(step) {
            chains.insert(step);
        } else if chains.cover().has(step) && dice.usize(..10) == 0 {
            chains.remove(step);
        }
        assert_eq!(chains.count(), chains.cover().circuits().len());
    }
}
