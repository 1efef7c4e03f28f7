import Knight.Laps.Layer

/-! # Some layers, one after the other -/

namespace Knight.Laps

/-- The steps of each layer, by its number. -/
abbrev Stages := Std.HashMap Nat (List Step)

/-- The states that are reached after so many layers, and the steps on the way. -/
def sweep (steps : Nat → Least ByteArray → List Step) (start : Least ByteArray) :
    Nat → Least ByteArray × Stages
  | 0 => (start, ∅)
  | count + 1 =>
    let earlier := sweep steps start count
    let last := steps count earlier.1
    (Least.addAll ∅ last (·.target) fun step => step.before + step.slack, earlier.2.insert count last)

/-- Drops the steps from which the end is too far. `toCome` bounds the slack after these layers. -/
def dropDeadEnds (allowance : Nat) (toCome : ByteArray → Nat) (stages : Stages) : Nat → Stages
  | 0 => stages
  | s + 1 =>
    let kept := (stages.getD s []).filter fun step =>
      step.before + step.slack + toCome step.target ≤ allowance
    let earlier := Least.addAll ∅ kept (·.source) fun step => step.slack + toCome step.target
    dropDeadEnds allowance (earlier.getD · (allowance + 1)) (stages.insert s kept) s

/-- A rival's way through the layers: its states, its slack before each, and its steps. -/
structure Passage where
  state : Nat → ByteArray
  clock : Nat → Int
  Takes : Nat → Step → Prop
  timely : ∀ s step, Takes s step → step.source = state s ∧ step.target = state (s + 1) ∧
    step.before ≤ clock s ∧ clock s + step.slack ≤ clock (s + 1)

namespace Passage

variable (way : Passage)

def Found (stages : Stages) (s : Nat) : Prop := ∃ step ∈ stages.getD s [], way.Takes s step

def Followed (steps : Nat → Least ByteArray → List Step) (s : Nat) : Prop :=
  ∀ reached : Least ByteArray, reached.Has (way.state s) (way.clock s) →
    ∃ step ∈ steps s reached, way.Takes s step

variable {way} {steps : Nat → Least ByteArray → List Step} {start : Least ByteArray}

theorem sweep_reaches (starts : start.Has (way.state 0) (way.clock 0)) {count : Nat}
    (followed : ∀ s < count, way.Followed steps s) :
    (sweep steps start count).1.Has (way.state count) (way.clock count) := by
  induction count with
  | zero => exact starts
  | succ count ih =>
    obtain ⟨step, mem, takes⟩ := followed count (by omega) _ (ih fun s _ => followed s (by omega))
    have := way.timely _ _ takes
    exact Least.has_addAll.2 (.inr ⟨step, mem, this.2.1, by omega⟩)

theorem sweep_finds (starts : start.Has (way.state 0) (way.clock 0)) {count s : Nat}
    (early : s < count) (followed : ∀ u ≤ s, way.Followed steps u) :
    way.Found (sweep steps start count).2 s := by
  induction count with
  | zero => omega
  | succ count ih =>
    simp only [Found, sweep, Std.HashMap.getD_insert, beq_iff_eq]
    split
    next eq => exact eq ▸ followed s (by omega) _ (sweep_reaches starts fun u _ =>
      followed u (by omega))
    exact ih (by omega)

theorem dropDeadEnds_finds {allowance count : Nat} {toCome : ByteArray → Nat} {stages : Stages}
    (ends : way.clock count + toCome (way.state count) ≤ allowance) {all : Nat} (part : count ≤ all)
    (found : ∀ s < all, way.Found stages s) :
    ∀ s < all, way.Found (dropDeadEnds allowance toCome stages count) s := by
  induction count generalizing toCome stages with
  | zero => exact found
  | succ count ih =>
    obtain ⟨step, mem, takes⟩ := found count (by omega)
    obtain ⟨source, target, _, _⟩ := way.timely _ _ takes
    have kept : step ∈ (stages.getD count []).filter fun step =>
        step.before + step.slack + toCome step.target ≤ allowance :=
      List.mem_filter.2 ⟨mem, decide_eq_true (by rw [target]; omega)⟩
    refine ih ?_ (by omega) fun s early => ?_
    · refine Int.le_trans (Int.add_le_add_left (Least.Has.getD_le
        (Least.has_addAll.2 (.inr ⟨step, kept, source, Int.le_refl _⟩)) _) _) ?_
      rw [target]; omega
    · simp only [Found, Std.HashMap.getD_insert, beq_iff_eq]
      split
      next eq => exact ⟨step, kept, eq ▸ takes⟩
      exact found s early

end Passage

end Knight.Laps
