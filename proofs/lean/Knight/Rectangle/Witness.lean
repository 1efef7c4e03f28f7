import Knight.Statement
import Knight.Sums

/-! # The claim `witness`: the definitions themselves, tested cell by cell -/

namespace Knight.Rectangle

variable (w h : Nat)

def isFactorAt (one other : Cell → Cell) (a : Cell) : Bool :=
  one a ≠ other a ∧ ∀ b ∈ [one a, other a],
    OnBoard w h b ∧ KnightMove a b ∧ (a = one b ∨ a = other b)

def factorTurns (one other : Cell → Cell) : Nat :=
  (board w h).countP fun c => IsTurn (one c) c (other c)

/-- `lap` gives the cell at each time of the first lap, and `time` undoes it. -/
def isTour (lap : Nat → Cell) (time : Cell → Nat) : Bool :=
  0 < w * h &&
  (List.range (w * h)).all (fun i =>
    OnBoard w h (lap i) ∧ KnightMove (lap i) (lap ((i + 1) % (w * h))) ∧ time (lap i) = i) &&
  (board w h).all fun c => time c < w * h ∧ lap (time c) = c

def tourTurns (lap : Nat → Cell) : Nat :=
  (List.range (w * h)).countP fun i =>
    IsTurn (lap (i % (w * h))) (lap ((i + 1) % (w * h))) (lap ((i + 2) % (w * h)))

variable {w h}

def factorOf {one other : Cell → Cell} (checked : (board w h).all (isFactorAt w h one other)) :
    TwoFactor w h :=
  have at_ a (on : OnBoard w h a) := of_decide_eq_true (List.all_eq_true.1 checked a (mem_board.2 on))
  ⟨one, other, fun a on => (at_ a on).1, fun a on b joined => (at_ a on).2 b (by simpa using joined)⟩

theorem factor_sound {one other : Cell → Cell}
    (checked : (board w h).all (isFactorAt w h one other)) :
    (Statement.witness .twoFactor w h (factorTurns w h one other)).Holds := ⟨factorOf checked, rfl⟩

theorem tour_sound {lap : Nat → Cell} {time : Cell → Nat} (checked : isTour w h lap time) :
    (Statement.witness .closed w h (tourTurns w h lap)).Holds := by
  simp only [isTour, Bool.and_eq_true, List.all_eq_true, mem_board, List.mem_range,
    decide_eq_true_eq] at checked
  obtain ⟨⟨some, steps⟩, cells⟩ := checked
  refine ⟨{
    visit i := lap (i % (w * h))
    onBoard i := (steps _ (Nat.mod_lt i some)).1
    moves i := Nat.mod_add_mod i _ 1 ▸ (steps _ (Nat.mod_lt i some)).2.1
    everyCell c on := ⟨time c, (cells c on).1, ?_⟩
    onlyOnce i early j alsoEarly same := ?_
    closes i := by rw [Nat.add_mod_right] }, rfl⟩
  · rw [Nat.mod_eq_of_lt (cells c on).1, (cells c on).2]
  · rw [Nat.mod_eq_of_lt early, Nat.mod_eq_of_lt alsoEarly] at same
    rw [← (steps i early).2.2, same, (steps j alsoEarly).2.2]

end Knight.Rectangle
