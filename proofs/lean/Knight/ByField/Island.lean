import Knight.Fields.Motion

/-!
# Islands

An island is some cells, four or more of them turns, that can all be made straight with no change to
any other cell. All that matters is that this gives a 2-factor with four turns fewer.
-/

namespace Knight.ByField

open Fields

def HasIsland (J : Moves) (region : Cell → Prop) : Prop :=
  ∃ mended : Moves, Agrees mended ∧
    (∀ c, mended c = J c ∨ region c ∧ IsPair (mended c) ∧ ¬bends (mended c)) ∧
    ¬AtMost J 3 fun c => ¬bends (mended c)

variable {w h : Nat} {J : Moves}

theorem HasIsland.pull {R S : Cell → Prop} (island : HasIsland J R) (g : Motion)
    (part : ∀ c, R (g.cell c) → S c) : HasIsland (g.pull J) S := by
  obtain ⟨mended, agrees, each, many⟩ := island
  refine ⟨g.pull mended, g.agrees_pull agrees, fun c => ?_, fun few => many ?_⟩
  · rw [g.pull_eq, g.bends_pull]
    exact (each _).imp id fun new => ⟨part c new.1, g.isPair_pull new.2.1, new.2.2⟩
  · exact g.inverse_pull J ▸ g.inverse.atMost_pull few fun c => by simp [g.bends_pull]

theorem HasIsland.mend (covers : Covers w h J) (island : HasIsland J (OnBoard w h)) :
    ∃ mended, Covers w h mended ∧ turns w h mended + 4 ≤ turns w h J := by
  obtain ⟨mended, agrees, each, many⟩ := island
  refine ⟨mended, ⟨agrees, fun c on => ?_, fun c k used => ?_⟩, ?_⟩
  · exact (each c).elim (· ▸ covers.two c on) (·.2.1)
  · exact (each c).elim (fun eq => covers.inside c k (eq ▸ used)) (·.1)
  refine Decidable.byContradiction fun close => many fun l once all => ?_
  have saved := le_sum_of_part (least := 1) once (nodup_board w h)
    (f := fun c => (if bends (J c) then 1 else 0) + -1 * if bends (mended c) then 1 else 0)
    (fun c mem => by have := all c mem; have := each c; rw [mem_board]; grind)
    (fun c _ => by have := each c; grind)
  simp only [sum_add, sum_mul, sum_count, Bool.decide_eq_true] at saved
  simp only [turns] at close
  omega

/-- Where `t` turns leave room for an island, no 2-factor has four turns fewer than `J`. -/
def NoIsland (w h t : Nat) (J : Moves) : Prop :=
  4 ≤ t → ∀ other, Covers w h other → turns w h J < turns w h other + 4

end Knight.ByField
