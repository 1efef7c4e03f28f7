import Knight.Sums

/-!
# A 2-factor as the moves that each cell uses

The arguments about fields shift, turn and compare parts of 2-factors. That is easiest when each
cell of the plane just says which of its eight moves it uses. A field is the same kind of thing.
-/

namespace Knight.Fields

/-- A move's code. The way back has the code `k + 4`. -/
abbrev Code := Fin 8

def dx : Code → Int
  | 0 => 1 | 1 => 2 | 2 => 2 | 3 => 1 | 4 => -1 | 5 => -2 | 6 => -2 | 7 => -1

def dy : Code → Int
  | 0 => 2 | 1 => 1 | 2 => -1 | 3 => -2 | 4 => -2 | 5 => -1 | 6 => 1 | 7 => 2

def next (c : Cell) (k : Code) : Cell := (c.1 + dx k, c.2 + dy k)

def codes : List Code := [0, 1, 2, 3, 4, 5, 6, 7]

@[simp] theorem mem_codes : ∀ k, k ∈ codes := by decide

@[simp] theorem back_back : ∀ k : Code, k + 4 + 4 = k := by decide

theorem step_back : ∀ k, dx (k + 4) = -dx k ∧ dy (k + 4) = -dy k := by decide

theorem step_short : ∀ k, -2 ≤ dx k ∧ dx k ≤ 2 ∧ -2 ≤ dy k ∧ dy k ≤ 2 := by decide

@[simp] theorem next_back (c : Cell) (k : Code) : next (next c k) (k + 4) = c := by
  simp [next, step_back, Int.add_neg_cancel_right]

theorem next_inj {c : Cell} {i j : Code} : next c i = next c j ↔ i = j := by
  simp only [next, Prod.mk.injEq, Int.add_right_inj]
  revert i j; decide

theorem knightMove_iff {a b : Cell} : KnightMove a b ↔ ∃ k, b = next a k := by
  have far (x y d : Int) : y = x + d ↔ y - x = d := by omega
  simp only [KnightMove, next, Prod.ext_iff, far]
  generalize b.1 - a.1 = s, b.2 - a.2 = t
  constructor
  · simp only [Int.natAbs_eq_iff]
    rintro (⟨rfl | rfl, rfl | rfl⟩ | ⟨rfl | rfl, rfl | rfl⟩) <;> decide
  · rintro ⟨k, rfl, rfl⟩
    revert k; decide

/-- The moves that one cell uses. -/
abbrev Codes := Code → Bool

def pair (i j : Code) : Codes := fun k => k == i || k == j

def IsPair (m : Codes) : Prop := ∃ i j, i ≠ j ∧ m = pair i j

def allPairs : List Codes := codes.flatMap fun i => (codes.filter (· < i)).map (pair i)

theorem IsPair.listed {m : Codes} (two : IsPair m) : m ∈ allPairs := by
  obtain ⟨i, j, ne, rfl⟩ := two
  simp only [allPairs, List.mem_flatMap, List.mem_map, List.mem_filter, mem_codes, true_and]
  by_cases less : j < i
  · exact ⟨i, j, by simpa, rfl⟩
  · exact ⟨j, i, decide_eq_true (by grind), funext fun _ => Bool.or_comm ..⟩

def same (m n : Codes) : Bool := codes.all fun k => m k == n k

@[simp] theorem same_iff {m n : Codes} : same m n ↔ m = n := by simp [same, funext_iff]

/-- The cell is a turn. -/
def bends (m : Codes) : Bool := codes.any fun k => m k != m (k + 4)

theorem bends_iff {m : Codes} : bends m ↔ ∃ k, m k ≠ m (k + 4) := by simp [bends]

theorem bends_pair (c : Cell) {i j : Code} (ne : i ≠ j) :
    bends (pair i j) ↔ IsTurn (next c i) c (next c j) := by
  have far (x d e : Int) : x - (x + d) = x + e - x ↔ -d = e := by omega
  simp only [IsTurn, next, far]
  revert i j; decide

/-- The two moves of a straight cell. -/
def line (direction : Fin 4) : Codes := fun k => k.val % 4 == direction.val

theorem line_back : ∀ d k, line d (k + 4) = line d k := by decide

theorem line_straight (d : Fin 4) : IsPair (line d) ∧ ¬bends (line d) := by
  simp only [IsPair, ← same_iff]; revert d; decide

theorem eq_line {m : Codes} {d : Fin 4} {k : Code} (two : IsPair m) :
    ¬bends m → m k → line d k → m = line d := by
  obtain ⟨i, j, ne, rfl⟩ := two
  rw [← same_iff]; revert i j d k; decide +kernel

abbrev Moves := Cell → Codes

/-- A move is used at both its ends or at neither. -/
def Agrees (J : Moves) : Prop := ∀ c k, J (next c k) (k + 4) = J c k

/-- `J` is a 2-factor of the board. -/
structure Covers (w h : Nat) (J : Moves) : Prop where
  agrees : Agrees J
  two : ∀ c, OnBoard w h c → IsPair (J c)
  inside : ∀ c k, J c k → OnBoard w h c

theorem Covers.stays {w h : Nat} {J : Moves} (covers : Covers w h J) {c : Cell} {k : Code}
    (used : J c k) : OnBoard w h (next c k) :=
  covers.inside _ (k + 4) (covers.agrees c k ▸ used)

def turns (w h : Nat) (J : Moves) : Nat := (board w h).countP fun c => bends (J c)

/-- At least `d` cells lie between `c` and each side. -/
abbrev Deep (w h : Nat) (d : Int) (c : Cell) : Prop :=
  d ≤ c.1 ∧ c.1 + d < w ∧ d ≤ c.2 ∧ c.2 + d < h

/-- `J` is a 2-factor that follows the field `F` from depth `d`. -/
structure Follows (w h : Nat) (d : Int) (J F : Moves) : Prop extends Covers w h J where
  deep : ∀ c, Deep w h d c → J c = F c

/-- At most `t` cells of the region turn. -/
def AtMost (J : Moves) (t : Nat) (region : Cell → Prop) : Prop :=
  ∀ l : List Cell, l.Nodup → (∀ c ∈ l, region c ∧ bends (J c)) → l.length ≤ t

theorem AtMost.mono {J : Moves} {t u : Nat} {R S : Cell → Prop} (few : AtMost J t R)
    (more : t ≤ u) (part : ∀ c, S c → R c) : AtMost J u S := fun l once all =>
  Nat.le_trans (few l once fun c mem => ⟨part c (all c mem).1, (all c mem).2⟩) more

variable {w h : Nat}

def movesOf (factor : TwoFactor w h) : Moves := fun c k =>
  OnBoard w h c ∧ (next c k = factor.one c ∨ next c k = factor.other c)

theorem movesOf_pair (factor : TwoFactor w h) {c : Cell} (on : OnBoard w h c) :
    ∃ i j, i ≠ j ∧ movesOf factor c = pair i j ∧
      factor.one c = next c i ∧ factor.other c = next c j := by
  obtain ⟨i, one⟩ := knightMove_iff.1 (factor.joined c on _ (.inl rfl)).2.1
  obtain ⟨j, other⟩ := knightMove_iff.1 (factor.joined c on _ (.inr rfl)).2.1
  refine ⟨i, j, fun eq => factor.different c on (by rw [one, other, eq]), ?_, one, other⟩
  funext k
  rw [Bool.eq_iff_iff]
  simp [movesOf, pair, on, one, other, next_inj]

theorem covers_movesOf (factor : TwoFactor w h) : Covers w h (movesOf factor) where
  agrees c k := by
    have forth := factor.joined c
    have back := factor.joined (next c k)
    simp only [movesOf, next_back, decide_eq_decide]
    exact ⟨fun ⟨on, eq⟩ => ⟨(back on c eq).1, (back on c eq).2.2⟩,
      fun ⟨on, eq⟩ => ⟨(forth on _ eq).1, (forth on _ eq).2.2⟩⟩
  two _ on := let ⟨i, j, ne, eq, _⟩ := movesOf_pair factor on; ⟨i, j, ne, eq⟩
  inside _ _ used := (of_decide_eq_true used).1

theorem turns_movesOf (factor : TwoFactor w h) : turns w h (movesOf factor) = factor.turns := by
  refine List.countP_congr fun c mem => ?_
  obtain ⟨i, j, ne, eq, one, other⟩ := movesOf_pair factor (mem_board.1 mem)
  rw [eq, one, other, bends_pair c ne, decide_eq_true_iff]

end Knight.Fields
