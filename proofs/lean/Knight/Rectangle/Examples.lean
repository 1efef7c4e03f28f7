import Knight.Bounds
import Knight.Example
import Knight.Read.AllSizes
import Knight.Read.Rectangle

/-!
# The soundness theorems are not empty

For each one, here is an input that its checker accepts, beside one that it refuses. A `#guard` is
run by Lean's interpreter, since the kernel cannot run a hash table. No theorem depends on one.
-/

namespace Knight.Rectangle.Examples

open Kernel Read

/-! ## `tour_sound`, `factor_sound` and `allSizes_sound` -/

theorem tour : ∃ turns, (Statement.witness .closed 8 8 turns).Holds :=
  ⟨_, tour_sound (lap := Example.visit) (time := Example.cells.idxOf) (by decide +kernel)⟩

#guard !isTour 8 7 Example.visit Example.cells.idxOf
#guard (board 8 8).all (isFactorAt 8 8 Example.before Example.after)
#guard !(board 8 8).all (isFactorAt 8 8 Example.before Example.before)

theorem allSizes : (Statement.allSizes 8 28).Holds := weights28.allSizes_sound proves28

#guard ¬weights28.Proves 27

/-- `Holds` can be false: a tour with 61 turns exists. -/
theorem notAtLeast : ¬(Statement.atLeast .closed 8 8 62).Holds := fun holds =>
  absurd (holds 61 ⟨Example.tour, Example.turns.1⟩) (by decide)

/-! ## `balanced_sound` and `bound_sound`: 24 cells of 6 x 6 cannot be straight -/

def plain : Weights Cell := ⟨1, fun _ => []⟩

#guard unbalanced (plain.entries (sites 6 6)) = none
#guard unbalanced ((Weights.mk 1 fun _ => [1]).entries (sites 6 6)) ≠ none
#guard plain.base (sites 6 6) = 24

/-! ## The rules, with `valid_sound` and `motion_sound` -/

/-- Whether a clause is justified on 6 x 6, where a rival has fewer than `bound` turns. -/
def justified (clause : String) (bound : Int := 26) (shape := Shape.closed) : Bool :=
  Except.toBool <| show Check Unit from do
    let language := language shape 6 6 bound
    let p ← balanced language (.mkObj [("scale", 1), ("weights", .mkObj [])])
    let (d, rest) ← declarations language [p] {} <| ← lines s!"destrier-formula 1
      tally 1 slack 0 1
      node 1 term 1 cell:2,2
      node 2 term 1 cell:3,2
      node 3 sum 1 2
      order 1
      var 1 atom move:0,0,0
      var 2 atom move:0,0,1
      var 3 ge 1 1
      var 4 ge 2 1
      var 5 ge 3 1
      var 6 ge 3 2
      c {clause}
      end 1".toUTF8
    let ⟨checked⟩ ← require (d.nodes.all d.checkNode) ""
    let valid := d.valid_sound checked
    discard <| clauses (rules d valid language (.over [] _) (← ownRules d valid)) .nil rest

#guard justified "1 0 site cell:0,0" && !justified "-1 0 site cell:0,0"
#guard justified "-3 5 0 sum 3" && !justified "-3 6 0 sum 3"
#guard justified "-6 0 budget 3" && !justified "-5 0 budget 3"
#guard justified "0 overdrawn 1" (bound := 24) && !justified "0 overdrawn 1" (bound := 25)
#guard justified "1 2 0 cut 0,0" && !justified "1 0 cut 0,0"
#guard !justified "1 2 0 cut 0,0" (shape := .twoFactor)
#guard justified "-3 4 0 symmetry flip-x" && !justified "-3 0 symmetry flip-x"

/-! ## `derive_sound`, `rat_sound` and `Proof.sound` -/

/-- Whether a proof establishes the lemma, from "1 or 2" and "1 or not 2". -/
def proves (lemma : Clause) (proof : String) : Bool :=
  (Lrat.prove 2 [[2, 4], [2, 5]] (fun _ => id) [lemma] proof.toUTF8).toBool

#guard proves [2] "3 1 0 1 2 0" && !proves [4] "3 2 0 1 2 0"
#guard proves [2] "3 9 2 0 0\n4 1 0 1 2 0" && !proves [2] "3 1 0 0"

/-- `case_sound`: "1 or not 1" follows from the case that assumes 1. -/
example (σ : Assignment) : ∀ lemma ∈ [[2, 3]], Satisfies σ lemma :=
  case_sound (models := fun _ => True) (assumed := [2]) (by decide)
    (fun _ both => List.forall_mem_singleton.2 ⟨2, by simp, by simpa using both.2⟩) σ trivial

/-! ## `site_sound`, `clause_sound`, `refutation_sound` and `conclusion_sound`, in the kernel -/

theorem noTour : (Statement.impossible .closed 3 3).Holds := by
  let d : Declarations (question .closed 3 3 none) := {}
  have centre : d.siteRule (.over [] _) (1, 1) [] := by
    rw [Declarations.siteRule, Memo.get_eq]; decide +kernel
  exact conclusion_sound (d.refutation_sound fun _ => d.clause_sound (d.site_sound centre))

end Knight.Rectangle.Examples
