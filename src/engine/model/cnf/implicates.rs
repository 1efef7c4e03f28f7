//! The clauses of one site: for each least set of atom values that forces slack, the slack it forces.
//!
//! These are the site's prime implicates, so unit propagation draws the conclusions that the site
//! alone allows. They include "at most two moves", "at least two", and the support clauses ("this
//! move and no slack needs one of these partners").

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
    let mut least = vec![FORBIDDEN; 3usize.pow(atoms as u32)];
    for &(bits, level) in levels {
        let set = (0..atoms).filter(|position| bits >> position & 1 == 1);
        least[set.map(|position| powers[position]).sum::<usize>()] = level;
    }
    for &power in &powers {
        for block in least.chunks_mut(3 * power) {
            for low in 0..power {
                block[2 * power + low] = block[low].min(block[power + low]);
            }
        }
    }
    // It is prime if it forces some slack, and less with any one of its atoms left open.
    let mut is_prime: Vec<bool> = least.iter().map(|&level| level > 0).collect();
    for &power in &powers {
        for (block, is_prime) in least.chunks(3 * power).zip(is_prime.chunks_mut(3 * power)) {
            for (low, &opened) in block[2 * power..].iter().enumerate() {
                is_prime[low] &= opened < block[low];
                is_prime[power + low] &= opened < block[power + low];
            }
        }
    }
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
    (0..least.len())
        .filter(|&partial| is_prime[partial])
        .map(|partial| Implicate { supposed: supposed(partial), level: least[partial] })
        .filter(|found| !is_spare(found))
        .collect()
}
