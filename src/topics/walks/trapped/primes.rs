//! Primes: a sieve for long runs of labels, and a test for single ones.

use crate::engine::budget::{Budget, Limit};

/// With these bases the Miller-Rabin test is exact below 2^64 (Sorenson and Webster).
const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

pub(super) fn is_prime(number: u64) -> bool {
    if let Some(&factor) = BASES.iter().find(|&&base| number.is_multiple_of(base)) {
        return number == factor;
    }
    if number < 41 * 41 {
        return number > 1;
    }
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(number)) as u64;
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    BASES.iter().all(|&base| {
        let power = (0..=odd.ilog2()).rev().fold(1, |power, bit| {
            let square = times(power, power);
            if odd >> bit & 1 == 1 { times(square, base) } else { square }
        });
        let squares = std::iter::successors(Some(power), |&power| Some(times(power, power)));
        power == 1 || squares.take(twos as usize).any(|square| square == number - 1)
    })
}

/// How many of the numbers whose bits are set are prime. It sieves a piece at a time.
pub(super) fn count_in(bits: &[u64], budget: &Budget) -> Result<u64, Limit> {
    const PIECE_WORDS: usize = 1 << 12;
    let root = (64 * bits.len()).isqrt();
    let small_primes: Vec<usize> = (2..=root).filter(|&n| is_prime(n as u64)).collect();
    let count_piece = |(index, piece): (usize, &[u64])| {
        if piece.iter().all(|&word| word == 0) {
            return 0;
        }
        let (first, mut left) = (64 * PIECE_WORDS * index, piece.to_vec());
        if first == 0 {
            left[0] &= !0b11;
        }
        for &prime in &small_primes {
            let least = first.next_multiple_of(prime).max(prime * prime);
            for offset in (least - first..64 * left.len()).step_by(prime) {
                left[offset / 64] &= !(1 << (offset % 64));
            }
        }
        left.iter().map(|word| u64::from(word.count_ones())).sum::<u64>()
    };
    bits.chunks(PIECE_WORDS)
        .enumerate()
        .map(|piece| budget.check().map(|()| count_piece(piece)))
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_count_the_primes_below_a_million() {
        assert_eq!(count_in(&vec![u64::MAX; 1_000_000 / 64], &Budget::unlimited()), Ok(78_498));
        assert_eq!((0..1_000_000).filter(|&number| is_prime(number)).count(), 78_498);
    }

    #[test]
    fn a_strong_pseudoprime_is_not_taken_for_a_prime() {
        assert!(!is_prime(149_491 * 747_451 * 34_233_211));
        assert!(is_prime((1 << 61) - 1));
    }
}
