import Knight.Sums

/-! # The definitions are not empty: a closed tour of the chessboard, and its 2-factor -/

namespace Knight.Example

def cells : List Cell := [
  (0, 0), (1, 2), (2, 0), (0, 1), (1, 3), (0, 5), (1, 7), (3, 6),
  (5, 7), (7, 6), (6, 4), (7, 2), (6, 0), (4, 1), (6, 2), (7, 0),
  (5, 1), (3, 0), (1, 1), (0, 3), (1, 5), (0, 7), (2, 6), (4, 7),
  (6, 6), (7, 4), (5, 5), (6, 7), (7, 5), (6, 3), (7, 1), (5, 0),
  (3, 1), (1, 0), (2, 2), (4, 3), (2, 4), (4, 5), (3, 7), (1, 6),
  (0, 4), (2, 5), (0, 6), (2, 7), (4, 6), (3, 4), (5, 3), (3, 2),
  (4, 0), (6, 1), (7, 3), (5, 2), (3, 3), (5, 4), (4, 2), (2, 3),
  (4, 4), (6, 5), (7, 7), (5, 6), (3, 5), (1, 4), (0, 2), (2, 1)]

def visit (i : Nat) : Cell := cells.getD (i % 64) (0, 0)

def tour : ClosedTour 8 8 where
  visit := visit
  onBoard i := by
    have lap : ∀ i < 64, OnBoard 8 8 (visit i) := by decide +kernel
    simpa only [visit, Nat.mod_mod] using lap (i % 64) (by omega)
  moves i := by
    have lap : ∀ i < 64, KnightMove (visit i) (visit (i + 1)) := by decide +kernel
    simpa only [visit, Nat.mod_mod, Nat.mod_add_mod] using lap (i % 64) (by omega)
  everyCell c on := by
    have all : ∀ c ∈ board 8 8, ∃ i, i < 8 * 8 ∧ visit i = c := by decide +kernel
    exact all c (mem_board.2 on)
  onlyOnce := by decide +kernel
  closes i := by simp [visit]

def before (c : Cell) : Cell := visit (cells.idxOf c + 63)

def after (c : Cell) : Cell := visit (cells.idxOf c + 1)

def factor : TwoFactor 8 8 where
  one := before
  other := after
  different := by simp only [← mem_board]; decide +kernel
  joined := by simp only [← mem_board, forall_eq_or_imp, forall_eq]; decide +kernel

/-- Both ways of counting agree. -/
theorem turns : tour.turns = 61 ∧ factor.turns = 61 := by decide +kernel

end Knight.Example
