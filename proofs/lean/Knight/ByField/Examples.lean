import Knight.Bounds
import Knight.ByField.Read
import Knight.Example

/-!
# The theorems about fields are not empty

Their hypotheses hold of a real tour, and each finite check accepts one input and refuses another.
A `#guard` is run by Lean's interpreter, which is too slow for the whole list of fields. That list
passes every check in `proofs/bounds/8n-22` and `tests/forgeries/by-field/accepted-2`.
-/

namespace Knight.ByField.Examples

open Fields

/-! ## `covers_movesOf` and `few_inside`: a tour with 8n - 3 turns -/

def tour : Moves := movesOf Example.factor

theorem tour_covers : Covers 8 8 tour ∧ turns 8 8 tour = 61 :=
  ⟨covers_movesOf _, (turns_movesOf _).trans Example.turns.2⟩

theorem lines :
    HoldsLines weights24 ∧ innerTurns weights24 23 = 1 ∧ innerTurns weights24 19 = 5 := by
  decide +kernel

/-- The cell `(5, 4)` of that tour turns, so `AtMost` can be false. -/
theorem notAtMost : ¬AtMost tour 0 (· = (5, 4)) := fun few =>
  absurd (few [(5, 4)] (by decide) (by decide +kernel)) (by decide)

/-! ## `hasView_sound`, `settles_sound` and `grows_sound`, on the fields with one direction -/

def plain : List Pattern := (List.finRange 4).map fun direction => ⟨#[#[direction]]⟩

#guard Distinct plain ∧ ¬Distinct (plain ++ plain)
#guard Facing.all.all (isClosed plain) && !Facing.all.all (isClosed plain.tail)
#guard !isRigid plain
#guard grows plain 0 2 && !grows plain 0 0

/-! ## `Ring.cut_sound` and `Claim.potential_sound`: the cells outside depth 2 of 8 x 8 -/

def ring : Ring := ⟨8, 8, ⟨#[#[0]]⟩, (Deep 8 8 2 ·)⟩

/-- The moves from these cells within the ring are all supposed unused. -/
def barred (cells : List Cell) : List (Kernel.Fact Rectangle.Move) :=
  (cells.flatMap ring.sites.scope).map (.atom ·, false)

-- A chord runs from (1, 0) through (2, 2) and (3, 4) to (4, 6).
#guard ring.cutRule [(1, 0), (4, 6)] (barred [(1, 0), (4, 6)])
#guard !ring.cutRule [(1, 0)] (barred [(1, 0)]) && !ring.cutRule [(1, 0), (4, 6)] (barred [(1, 0)])
#guard 28 ≤ (Kernel.Weights.mk 1 fun _ => []).base ring.sites

end Knight.ByField.Examples
