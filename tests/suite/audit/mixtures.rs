//! Any tour, in any notation, among any titles, logs and other blocks, gives the clean result or is
//! refused, and never another verdict.

use fastrand::Rng;

use super::walk::Walk;

const NOTATIONS: usize = 13;

fn joined(items: impl Iterator<Item = String>, between: &str) -> String {
    items.collect::<Vec<_>>().join(between) + "\n"
}

fn written(walk: &Walk, notation: usize, random: &mut Rng) -> String {
    let ((width, height), base) = (walk.size, random.i32(0..2));
    let name = |(x, y): (i32, i32)| format!("{}{}", char::from(b'a' + x as u8), y + 1);
    let number = |(x, y): (i32, i32)| (height - 1 - y) * width + x + base;
    let cells = || walk.cells.iter().copied();
    let closing = cells().take(walk.is_closed().into());
    let mut moves: Vec<_> = cells().zip(cells().skip(1).chain(closing)).collect();
    random.shuffle(&mut moves);
    let mut steps: Vec<_> = (base..).zip(cells()).collect();
    random.shuffle(&mut steps);
    let next = |cell| moves.iter().find(|it| number(it.0) == cell).map_or(-1, |it| number(it.1));
    match notation {
        0 => walk.grid(),
        1 => walk.grid().replace(' ', ",").replace('\n', "\r\n"),
        2 => joined(walk.grid().lines().map(|row| format!("[info] {row}")), "\n"),
        3 => walk.grid().replace('\n', "\n\n"),
        4 => {
            joined(walk.cells.chunks(7).map(|line| joined(line.iter().copied().map(name), " ")), "")
        }
        5 => format!("path = {:?}\n", walk.cells),
        6 => joined(cells().map(|(x, y)| format!("{} {}", x + base, y + base)), "\n"),
        7 => joined(cells().map(|cell| number(cell).to_string()), ", "),
        8 => joined(moves.iter().map(|((x, y), (a, b))| format!("arc({x},{y},{a},{b})")), " "),
        9 => joined(moves.iter().map(|&(from, to)| format!("{}-{}", name(from), name(to))), "\n"),
        10 => {
            format!("next = {:?};\n", (base..width * height + base).map(next).collect::<Vec<_>>())
        }
        11 => format!(
            "y;note;step;x\n{}",
            joined(steps.iter().map(|(at, (x, y))| format!("{y};ok;{at};{x}")), "\n")
        ),
        _ => serde_json::json!({"grid": walk.grid(), "seed": 7}).to_string() + "\n",
    }
}

fn other_block(board_width: usize, random: &mut Rng) -> String {
    let (kind, height) = (random.usize(..9), random.usize(1..9));
    let width = if random.bool() { board_width } else { random.usize(2..9) };
    let mut table = |value: &dyn Fn(&mut Rng) -> String| {
        joined((0..height).map(|_| joined((0..width).map(|_| value(random)), " ")), "")
    };
    match kind {
        0 => "Knight's tour solver v2.1\n".into(),
        1 => "2026-01-02 12:00:01 seed 7, 1200 nodes, 0.35 s\n".into(),
        2 => table(&|random| random.u32(..5000).to_string()),
        3 => table(&|random| random.u32(..40).to_string()),
        4 => table(&|_| "0".into()),
        5 => table(&|_| ".".into()),
        6 => {
            joined((0..height).map(|at| format!("iteration {at} depth {}", random.u32(..9))), "\n")
        }
        7 => "{\"threads\": [1, 2], \"seed\": 3}\n".into(),
        _ => "1 80 3 ... 77 40\n82 5 ... 79 2 41 9\n".into(),
    }
}

#[test]
fn a_tour_among_other_blocks_is_read_right_or_refused() {
    const CASES: u64 = 390;
    let sizes = [(5, 5), (6, 5), (6, 6), (3, 10), (7, 5), (8, 8)];
    let walks: Vec<Walk> =
        (0..12).map(|seed| Walk::random(sizes[seed % 6], (1, 2), seed as u64)).collect();
    let mut refused = 0;
    for seed in 0..CASES {
        let random = &mut Rng::with_seed(seed);
        let walk = &walks[random.usize(..walks.len())];
        let (turns, crossings) = walk.turns_and_crossings();
        let is_true = random.bool();
        let title =
            format!("A tour with {} turns over all\n", turns.unwrap() + u64::from(!is_true));
        let mut blocks: Vec<String> =
            (0..random.usize(..5)).map(|_| other_block(walk.size.0 as usize, random)).collect();
        blocks.insert(
            random.usize(..=blocks.len()),
            title + &written(walk, seed as usize % NOTATIONS, random),
        );
        let text = blocks.join(["\n", "\n\n", "next:\n"][random.usize(..3)]);
        match destrier::audit(&text).as_deref() {
            Ok([audit]) => {
                assert_eq!(
                    (audit.valid, audit.turns, audit.crossings),
                    (is_true, turns, crossings),
                    "{audit}\n{text}"
                );
                assert_eq!(
                    audit.width * audit.height,
                    walk.size.0 * walk.size.1,
                    "{audit}\n{text}"
                );
            }
            Ok(audits) => panic!("seed {seed} gives {} tours\n{text}", audits.len()),
            Err(_) => refused += 1,
        }
    }
    assert!(refused <= CASES / 50, "{refused} were refused");
}
