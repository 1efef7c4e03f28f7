import Std.Data.HashMap.Lemmas

/-! # Clauses, and the two ways in which LRAT adds one: unit propagation and RAT -/

namespace Knight.Kernel

open Std

/-- A list of literals. The literal 2v says that variable v is true, and 2v + 1 that it is false. -/
abbrev Clause := List Nat

abbrev Assignment := Nat → Bool

def makesTrue (τ : Assignment) (literal : Nat) : Bool := τ (literal / 2) != (literal % 2 == 1)

def Satisfies (τ : Assignment) (clause : Clause) : Prop := ∃ literal ∈ clause, makesTrue τ literal

@[inline] def negate (literal : Nat) : Nat := if literal % 2 = 0 then literal + 1 else literal - 1

theorem makesTrue_negate (τ : Assignment) (literal : Nat) :
    makesTrue τ (negate literal) = !makesTrue τ literal := by
  have : negate literal / 2 = literal / 2 ∧ negate literal % 2 = 1 - literal % 2 := by
    unfold negate; split <;> omega
  rw [makesTrue, makesTrue, this.1, this.2]
  rcases Nat.mod_two_eq_zero_or_one literal with sign | sign <;> simp [sign]

/-- A set of literals that can be emptied at once: those that are stamped with `now`. -/
structure Marks where
  stamps : Array Nat
  now : Nat
  past : ∀ literal : Nat, stamps[literal]?.getD 0 ≤ now

namespace Marks

def empty (size : Nat) : Marks := ⟨.replicate size 0, 1, by grind⟩

@[inline] def has (marks : Marks) (literal : Nat) : Bool := marks.stamps[literal]?.getD 0 == marks.now

@[inline] def add (marks : Marks) (literal : Nat) : Marks :=
  ⟨marks.stamps.setIfInBounds literal marks.now, marks.now, by have := marks.past; grind⟩

/-- The empty set, with room for the literals below `size`. -/
def clear (marks : Marks) (size : Nat) : Marks :=
  if marks.stamps.size < size then empty (2 * size)
  else ⟨marks.stamps, marks.now + 1, fun literal => Nat.le_succ_of_le (marks.past literal)⟩

def FalseIn (marks : Marks) (τ : Assignment) : Prop :=
  ∀ literal, marks.has literal → makesTrue τ literal = false

theorem falseIn_clear (marks : Marks) (size : Nat) (τ : Assignment) :
    (marks.clear size).FalseIn τ := fun literal => by
  have := marks.past literal
  unfold clear
  split <;> simp only [has, empty] <;> grind

theorem FalseIn.add {marks : Marks} {τ : Assignment} (before : marks.FalseIn τ) {literal : Nat}
    (new : makesTrue τ literal = false) : (marks.add literal).FalseIn τ := fun other => by
  have := before other
  simp only [has, Marks.add] at *
  grind

end Marks

/-- The live clauses, by their ids. -/
abbrev Live := HashMap Nat Clause

def Live.TrueIn (live : Live) (τ : Assignment) : Prop :=
  ∀ (id : Nat) clause, live[id]? = some clause → Satisfies τ clause

inductive Outcome
  | conflict
  | noConflict
  | notLive (hint : Nat)
  | notUnit (hint : Nat)
  deriving DecidableEq

/-- Follows the hints, where `marks` holds the literals that are supposed false. -/
def propagate (live : Live) (marks : Marks) : List Nat → Marks × Outcome
  | [] => (marks, .noConflict)
  | hint :: hints =>
    match live[hint]? with
    | none => (marks, .notLive hint)
    | some clause =>
      match clause.dropWhile marks.has with
      | [] => (marks, .conflict)
      | unit :: rest =>
        if rest.all fun literal => marks.has literal || literal == unit then
          propagate live (marks.add (negate unit)) hints
        else (marks, .notUnit hint)

theorem Satisfies.dropWhile {τ : Assignment} {marks : Marks} (supposed : marks.FalseIn τ)
    {clause : Clause} (holds : Satisfies τ clause) : Satisfies τ (clause.dropWhile marks.has) := by
  induction clause with
  | nil => exact holds
  | cons literal rest ih =>
    rw [List.dropWhile_cons]
    split
    next marked => exact ih (by simpa [Satisfies, supposed literal marked] using holds)
    next => exact holds

theorem propagate_sound {live : Live} {τ : Assignment} (model : live.TrueIn τ) {marks : Marks}
    (supposed : marks.FalseIn τ) (hints : List Nat) :
    (propagate live marks hints).2 ≠ .conflict := by
  fun_induction propagate live marks hints with
  | case3 marks hint _ clause found none =>
    simpa [none, Satisfies] using (model hint clause found).dropWhile supposed
  | case4 marks hint _ clause found unit rest left isUnit ih =>
    obtain ⟨literal, mem, holds⟩ := left ▸ (model hint clause found).dropWhile supposed
    have := supposed literal
    exact ih (supposed.add (by rw [makesTrue_negate]; grind))
  | _ => simp

/-- Supposes the clause false, and looks for a conflict. Literals are below `size`. -/
def derive (live : Live) (marks : Marks) (size : Nat) (clause : Clause) (hints : List Nat) :
    Marks × Outcome :=
  let marks := clause.foldl Marks.add (marks.clear size)
  if clause.any fun literal => marks.has (negate literal) then (marks, .conflict)
  else propagate live marks hints

theorem derive_sound {live : Live} {τ : Assignment} (model : live.TrueIn τ) {marks : Marks}
    {size : Nat} {clause : Clause} {hints : List Nat}
    (checked : (derive live marks size clause hints).2 = .conflict) : Satisfies τ clause := by
  refine Classical.byContradiction fun fails => ?_
  have allFalse : ∀ literal ∈ clause, makesTrue τ literal = false := by simpa [Satisfies] using fails
  have supposed : (clause.foldl Marks.add (marks.clear size)).FalseIn τ :=
    List.foldlRecOn (motive := (Marks.FalseIn · τ)) clause _ (marks.falseIn_clear size τ)
      fun _ before literal mem => before.add (allFalse literal mem)
  simp only [derive] at checked
  split at checked
  next both =>
    obtain ⟨literal, mem, marked⟩ := List.any_eq_true.1 both
    simpa [makesTrue_negate, allFalse literal mem] using supposed _ marked
  next => exact propagate_sound model supposed hints checked

/-- A live clause that making `pivot` true might break. `hints id` is for the clause `id`. -/
def ratObstacle (live : Live) (marks : Marks) (size pivot : Nat) (clause : Clause)
    (hints : Nat → List Nat) : Option (Nat × Clause) :=
  live.toList.find? fun (id, other) =>
    other.contains (negate pivot) &&
      (derive live marks size (clause ++ other.filter (· != negate pivot)) (hints id)).2
        != .conflict

/-- A model of the live clauses satisfies the new one too, once its pivot is mended. -/
theorem rat_sound {live : Live} {τ : Assignment} (model : live.TrueIn τ) {marks : Marks}
    {size pivot : Nat} {rest : Clause} {hints : Nat → List Nat}
    (checked : ratObstacle live marks size pivot (pivot :: rest) hints = none) :
    ∃ τ', live.TrueIn τ' ∧ Satisfies τ' (pivot :: rest) ∧ ∀ v, v ≠ pivot / 2 → τ' v = τ v := by
  by_cases holds : Satisfies τ (pivot :: rest)
  · exact ⟨τ, model, holds, fun _ _ => rfl⟩
  let τ' : Assignment := fun v => if v = pivot / 2 then pivot % 2 == 0 else τ v
  have stays (literal : Nat) (other : literal ≠ negate pivot) (before : makesTrue τ literal) :
      makesTrue τ' literal := by
    simp only [makesTrue, negate, τ'] at *; grind
  refine ⟨τ', fun id other found => ?_, ⟨pivot, by simp, by simp only [makesTrue, τ']; grind⟩,
    fun v other => if_neg other⟩
  by_cases risk : negate pivot ∈ other
  · have safe := List.find?_eq_none.1 checked (id, other)
      (HashMap.mem_toList_iff_getElem?_eq_some.2 found)
    simp only [List.contains_iff_mem, risk, Bool.and_eq_true, true_and, bne_iff_ne, ne_eq,
      Decidable.not_not] at safe
    obtain ⟨literal, mem, before⟩ := derive_sound model safe
    rcases List.mem_append.1 mem with mem | mem
    · exact absurd ⟨literal, mem, before⟩ holds
    · exact ⟨literal, (List.mem_filter.1 mem).1, stays _ (by grind) before⟩
  · obtain ⟨literal, mem, before⟩ := model id other found
    exact ⟨literal, mem, stays _ (by grind) before⟩

end Knight.Kernel
