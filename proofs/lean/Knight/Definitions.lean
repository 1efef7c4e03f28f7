/-!
# Tours, 2-factors and turns

Everything that is proved here is stated in the terms of this file alone.
-/

namespace Knight

/-- A column and a row. -/
abbrev Cell := Int × Int

/-- The cell lies on the board of `w` columns and `h` rows. -/
abbrev OnBoard (w h : Nat) (c : Cell) : Prop :=
  0 ≤ c.1 ∧ c.1 < w ∧ 0 ≤ c.2 ∧ c.2 < h

/-- One square one way, and two the other. -/
abbrev KnightMove (a b : Cell) : Prop :=
  ((b.1 - a.1).natAbs = 1 ∧ (b.2 - a.2).natAbs = 2) ∨
  ((b.1 - a.1).natAbs = 2 ∧ (b.2 - a.2).natAbs = 1)

/-- On the way from `a` through `b` to `c`, the second move does not repeat the first. -/
abbrev IsTurn (a b c : Cell) : Prop :=
  ¬(b.1 - a.1 = c.1 - b.1 ∧ b.2 - a.2 = c.2 - b.2)

/-- A knight stands on `visit i` at time `i`. It visits every cell once, and then starts again. -/
structure ClosedTour (w h : Nat) where
  visit : Nat → Cell
  onBoard : ∀ i, OnBoard w h (visit i)
  moves : ∀ i, KnightMove (visit i) (visit (i + 1))
  everyCell : ∀ c, OnBoard w h c → ∃ i, i < w * h ∧ visit i = c
  onlyOnce : ∀ i, i < w * h → ∀ j, j < w * h → visit i = visit j → i = j
  closes : ∀ i, visit (i + w * h) = visit i

/-- The number of turns in one lap. -/
def ClosedTour.turns {w h : Nat} (tour : ClosedTour w h) : Nat :=
  (List.range (w * h)).countP fun i =>
    IsTurn (tour.visit i) (tour.visit (i + 1)) (tour.visit (i + 2))

/-- Every cell is joined to two others by knight's moves, in any number of cycles. -/
structure TwoFactor (w h : Nat) where
  one : Cell → Cell
  other : Cell → Cell
  different : ∀ a, OnBoard w h a → one a ≠ other a
  joined : ∀ a, OnBoard w h a → ∀ b, b = one a ∨ b = other a →
    OnBoard w h b ∧ KnightMove a b ∧ (a = one b ∨ a = other b)

/-- The cells of the `w × h` board, each once. -/
def board (w h : Nat) : List Cell :=
  (List.range w).flatMap fun (x : Nat) => (List.range h).map fun (y : Nat) => ((x : Int), (y : Int))

/-- The number of cells at which the 2-factor turns. -/
def TwoFactor.turns {w h : Nat} (factor : TwoFactor w h) : Nat :=
  (board w h).countP fun c => IsTurn (factor.one c) c (factor.other c)

end Knight
