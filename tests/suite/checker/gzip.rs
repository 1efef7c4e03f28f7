//! The checker's own reader of gzip, against what another library packs.

use std::io::Write;

use flate2::{Compression, GzBuilder};

use super::{Verdict, cover, formula, judge_files, refutation};

/// The centre of the 3 x 3 board has no moves, so its site justifies any clause.
fn judge(formula: &[u8], proof: &[u8]) -> Verdict {
    let claim = refutation(&cover(3, 3, "closed", "turns"), None);
    judge_files(&claim, &[("formula", formula), ("proof", proof)])
}

fn empty_clause() -> Vec<u8> {
    formula("c 0 site cell:1,1").into()
}

/// Each step names the one before it, so that hardly a byte can be read wrongly and pass.
fn chain(steps: usize) -> Vec<u8> {
    let (mut random, mut last) = (fastrand::Rng::with_seed(1), 1);
    let step = |_| {
        let earlier = last;
        last += random.u64(1..1000);
        let blanks = if random.u8(..50) == 0 { random.usize(1..700) } else { 1 };
        format!("{last}{}0 {earlier} 0\n", " ".repeat(blanks)).into_bytes()
    };
    (0..steps).flat_map(step).collect()
}

fn packed(header: GzBuilder, level: u32, bytes: &[u8]) -> Vec<u8> {
    let mut encoder = header.write(Vec::new(), Compression::new(level));
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn packed_files_are_read_at_every_level_and_with_any_header() {
    let named = || GzBuilder::new().filename("proof").comment("mine").extra([0, 1, 0]);
    for level in [0, 1, 2, 9] {
        for proof in [chain(1), chain(40_000)] {
            let formula = packed(GzBuilder::new(), level, &empty_clause());
            assert!(judge(&formula, &packed(named(), level, &proof)).accepted().contains("no "));
            let (first, second) = proof.split_at(proof.len() / 2);
            let joined = [first, &[], second].map(|it| packed(named(), level, it)).concat();
            assert!(judge(&formula, &joined).accepted().contains("no "));
        }
    }
}

#[test]
fn a_packed_proof_is_checked_to_its_end() {
    let proof = [chain(40_000), b"999999999 0 2 0\n".into()].concat();
    judge(&empty_clause(), &packed(GzBuilder::new(), 6, &proof)).rejected("line 40001");
}

#[test]
fn damage_to_a_packed_file_is_named_and_is_no_panic() {
    let expect_damage = |proof: &[u8], cause: &str| {
        let Verdict(report) = judge(&empty_clause(), proof);
        let is_named = report.to_string().contains(&format!("its gzip data is damaged: {cause}"));
        assert!(is_named && report.exit_code() == 2, "{report}");
    };
    let whole = packed(GzBuilder::new(), 6, &chain(40));
    for length in 2..whole.len() {
        expect_damage(&whole[..length], "it is cut off");
    }
    expect_damage(&[&whole[..], b"more"].concat(), "a header is wrong");
    let blocks = 10..whole.len() - 8;
    let is_refused = |bit: usize| {
        let mut changed = whole.clone();
        changed[bit / 8] ^= 1 << (bit % 8);
        !judge(&empty_clause(), &changed).0.verified
    };
    let refused = (8 * blocks.start..8 * blocks.end).filter(|&bit| is_refused(bit)).count();
    assert!(refused > 6 * blocks.len(), "only {refused} changes of one bit were noticed");
}
