import Knight.Family.EvenSizes
import Knight.Family.Search
import Knight.Family.Sound
import Knight.Rectangle.Witness

/-!
# The theorems about families are not empty

A family with 8n - 12 turns for every even n ≥ 12 meets all their hypotheses. Its base is from
`destrier solve family --size 12 --period 2 --straight-depth 5`. The kernel checks all but its two
plans, which are too long for it and are followed by Lean's evaluator.
-/

namespace Knight.Family.Example

/-- The two move codes of each cell as two digits, top row first. -/
def codes : List (List Nat) := [
  [23, 24, 25, 25, 24, 24, 25, 34, 25, 24, 35, 45],
  [12, 14, 36, 26, 16, 26, 16, 26, 16, 14, 36, 46],
  [02, 47, 26, 02, 02, 26, 02, 26, 07, 26, 03, 47],
  [02, 24, 26, 27, 26, 26, 26, 26, 06, 26, 03, 67],
  [02, 24, 26, 26, 26, 26, 26, 26, 26, 26, 03, 67],
  [02, 24, 26, 26, 26, 26, 26, 26, 26, 26, 36, 67],
  [02, 24, 26, 26, 26, 26, 26, 26, 26, 26, 36, 67],
  [02, 34, 26, 26, 26, 26, 26, 26, 26, 26, 46, 67],
  [03, 24, 26, 23, 26, 26, 26, 26, 26, 26, 36, 67],
  [03, 34, 37, 26, 36, 26, 36, 26, 26, 06, 36, 46],
  [02, 27, 25, 25, 27, 26, 25, 26, 25, 26, 56, 57],
  [01, 17, 67, 67, 16, 67, 16, 67, 16, 16, 06, 67]]

def partner (digit : Nat) (c : Cell) : Cell :=
  land c (steps.getD ((codes.getD (11 - c.2.toNat) []).getD c.1.toNat 0 / digit % 10) (0, 0))

def small : Family :=
  ⟨12, Rectangle.factorOf (one := partner 10) (other := partner 1) (by decide +kernel), 2, [5]⟩

theorem straight : small.Straight := by decide +kernel

theorem costs : small.Costs 84 16 0 := by decide +kernel

theorem factors : (Statement.family .twoFactor 12 2 84 16 0).Holds :=
  factors_sound straight.toRepeats costs

example : (Statement.evenSizes .twoFactor 12 true 8 12 1).Holds :=
  evenSizes_sound (period := 2) (known := [⟨_, factors⟩]) (by decide +kernel)

def isProved (system : System) : Bool :=
  (Search.plan small.width system).toOption.any (·.proves system)

-- With `straight` and `costs`, these are the hypotheses of `tours_sound`.
#guard isProved small.baseSystem && isProved small.laterSystem

/-- The arcs from `i` to `i + jump`, for `0 ≤ i ≤ s + 1`. -/
def ladder (jump : Int) : System :=
  #[⟨⟨default, .fixed 0, .fixed 0, 1, 0⟩, ⟨default, .fixed jump, .fixed 0, 1, 0⟩, ⟨1, 2⟩⟩]

example : (ladder 1).Connected :=
  Plan.sound (plan := .steps [.change 0 .collapse] .done) (by decide +kernel)

/-- Nor is every system connected: jumps of 2 keep the even points from the odd. -/
example : ¬(ladder 2).Connected := fun connected =>
  connected 0 (fun point => point.2.1 % 2 = 0) (Int.le_refl 0) <| by
    simp only [System.Parted, ladder, List.mem_toArray, List.mem_singleton, forall_eq, exists_eq_left]
    refine ⟨fun i _ _ => ?_, fun shade => ⟨if shade then 0 else 1, by cases shade <;> decide⟩⟩
    simp [End.point]

end Knight.Family.Example
