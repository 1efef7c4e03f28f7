/-!
# Tours, 2-factors and turns

The theorems in `Knight/Bounds.lean` are stated in the terms of this file alone.
-/

namespace Knight

/-- A column and a row. -/
abbrev Cell := Int × Int

/-- The cell lies on the `n × n` board. -/
abbrev OnBoard (n : Nat) (c : Cell) : Prop :=
  0 ≤ c.1 ∧ c.1 < n ∧ 0 ≤ c.2 ∧ c.2 < n

/-- One square one way, and two the other. -/
abbrev KnightMove (a b : Cell) : Prop :=
  ((b.1 - a.1).natAbs = 1 ∧ (b.2 - a.2).natAbs = 2) ∨
  ((b.1 - a.1).natAbs = 2 ∧ (b.2 - a.2).natAbs = 1)

/-- On the way from `a` through `b` to `c`, the second move does not repeat the first. -/
abbrev IsTurn (a b c : Cell) : Prop :=
  ¬(b.1 - a.1 = c.1 - b.1 ∧ b.2 - a.2 = c.2 - b.2)

/-- A knight stands on `visit i` at time `i`. It visits every cell once, and then starts again. -/
structure ClosedTour (n : Nat) where
  visit : Nat → Cell
  onBoard : ∀ i, OnBoard n (visit i)
  moves : ∀ i, KnightMove (visit i) (visit (i + 1))
  everyCell : ∀ c, OnBoard n c → ∃ i, i < n * n ∧ visit i = c
  onlyOnce : ∀ i, i < n * n → ∀ j, j < n * n → visit i = visit j → i = j
  closes : ∀ i, visit (i + n * n) = visit i

/-- The number of turns in one lap. -/
def ClosedTour.turns {n : Nat} (tour : ClosedTour n) : Nat :=
  (List.range (n * n)).countP fun i =>
    IsTurn (tour.visit i) (tour.visit (i + 1)) (tour.visit (i + 2))

/-- Every cell is joined to two others by knight's moves, in any number of cycles. -/
structure TwoFactor (n : Nat) where
  one : Cell → Cell
  other : Cell → Cell
  different : ∀ a, OnBoard n a → one a ≠ other a
  joined : ∀ a, OnBoard n a → ∀ b, b = one a ∨ b = other a →
    OnBoard n b ∧ KnightMove a b ∧ (a = one b ∨ a = other b)

/-- The cells of the `n × n` board, each once. -/
def board (n : Nat) : List Cell :=
  (List.range n).flatMap fun (x : Nat) => (List.range n).map fun (y : Nat) => ((x : Int), (y : Int))

/-- The number of cells at which the 2-factor turns. -/
def TwoFactor.turns {n : Nat} (factor : TwoFactor n) : Nat :=
  (board n).countP fun c => IsTurn (factor.one c) c (factor.other c)

end Knight
