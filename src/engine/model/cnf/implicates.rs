//! The clauses of one site: for each least set of atom values that forces slack, the slack it forces.
//!
//! These are the site's prime implicates, so unit propagation draws the conclusions that the site
//! alone allows. They include "at most two moves", "at least two", and the support clauses ("this
//! move and no slack needs one of these partners").

use std::ops::Range;

/// The level of a state that may not occur.
pub const FORBIDDEN: i64 = i64::MAX;

/// Those already worked out, by the arguments of [`prime_implicates`]. Most sites are alike.
pub type Known = rustc_hash::FxHashMap<(usize, Vec<(u16, i64)>), Vec<Implicate>>;

#[derive(Debug)]
pub struct Implicate {
    /// Positions in the scope, and the values that they are supposed to have.
    pub supposed: Vec<(usize, bool)>,
    pub level: i64,
}

/// `levels` has the bits and the slack of each state that may occur.
pub fn prime_implicates(atoms: usize, levels: &[(u16, i64)]) -> Vec<Implicate> {
    // A partial assignment is a number in base 3: digit 0 is false, 1 is true and 2 is open.
    let powers: Vec<usize> = (0..atoms as u32).map(|position| 3usize.pow(position)).collect();
    // The least level that each leaves possible. One digit after another changes from base 2.
    let mut least = vec![FORBIDDEN; 1 << atoms];
    for &(bits, level) in levels {
        least[usize::from(bits)] = level;
    }
    for &power in &powers {
        let mut wider = Vec::with_capacity(least.len() / 2 * 3);
        for both in least.chunks(2 * power) {
            let (if_false, if_true) = both.split_at(power);
            wider.extend(both);
            wider.extend(if_false.iter().zip(if_true).map(|(one, other)| *one.min(other)));
        }
        least = wider;
    }
    let mut primes = Vec::new();
    add_primes(&least, 0..least.len(), &mut primes);
    let supposed = |partial: usize| {
        let digits = powers.iter().map(|power| partial / power % 3).enumerate();
        digits.filter(|&(_, digit)| digit != 2).map(|(at, digit)| (at, digit == 1)).collect()
    };
    // When all states have equally many true atoms, those alone tell the slack. Clauses that infer
    // it from false atoms alone are then spare, and they cost more time than they save.
    let is_uniform = levels.windows(2).all(|two| two[0].0.count_ones() == two[1].0.count_ones());
    let is_spare = |found: &Implicate| {
        let only_false = found.supposed.iter().all(|&(_, value)| !value);
        is_uniform && found.level != FORBIDDEN && only_false && !found.supposed.is_empty()
    };
    primes
        .into_iter()
        .filter(|&partial| least[partial] > 0)
        .map(|partial| Implicate { supposed: supposed(partial), level: least[partial] })
        .filter(|found| !is_spare(found))
        .collect()
}

/// The block's partial assignments differ in their lowest digits alone. Adds those whose level falls
/// when any one of these digits is opened.
fn add_primes(least: &[i64], block: Range<usize>, primes: &mut Vec<usize>) {
    let (all_open, third) = (block.end - 1, block.len() / 3);
    if third == 0 || least[all_open] == FORBIDDEN {
        return primes.push(all_open);
    }
    for digit in 0..3 {
        let (start, earlier) = (block.start + digit * third, primes.len());
        add_primes(least, start..start + third, primes);
        let stays = |&mut it: &mut usize| digit < 2 && least[it + (2 - digit) * third] == least[it];
        primes.extract_if(earlier.., stays).for_each(drop);
    }
}
