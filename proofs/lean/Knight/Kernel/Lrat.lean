import Knight.Kernel.Propagation

/-!
# LRAT proofs, one step at a time

A `Proof` carries the invariant that makes it sound, so a reader may feed it any steps, and need
not hold them all. Lean's own LRAT checker takes a whole proof, and gives no lemmas for a case.
-/

namespace Knight.Kernel

/-- A proof in progress that every assignment in `models` satisfies all the `lemmas`. -/
structure Proof (models : Assignment → Prop) (lemmas : List Clause) where
  /-- The variables up to this one have a meaning. A proof may bring in others. -/
  declared : Nat
  live : Live
  marks : Marks
  /-- No RAT step has changed a declared variable. -/
  kept : Bool
  pending : List Clause
  mended : ∀ σ, models σ → ∃ τ, live.TrueIn τ ∧ (kept → ∀ v ≤ declared, τ v = σ v)
  established : ∀ σ, models σ → ∀ lemma ∈ lemmas, lemma ∈ pending ∨ Satisfies σ lemma

structure Step where
  id : Nat
  clause : Clause
  hints : List Nat
  /-- For a RAT step: each negative hint, with the hints that follow it. -/
  groups : List (Nat × List Nat)

theorem Live.TrueIn.insert {live : Live} {τ : Assignment} (model : live.TrueIn τ) (id : Nat)
    {clause : Clause} (holds : Satisfies τ clause) : Live.TrueIn (live.insert id clause) τ :=
  fun other found => by have := model other found; grind

namespace Proof

variable {models : Assignment → Prop} {lemmas : List Clause}

/-- The inputs have the ids 1, 2, 3, ... -/
def start (declared : Nat) (inputs : List Clause)
    (justified : ∀ σ, models σ → ∀ clause ∈ inputs, Satisfies σ clause) : Proof models lemmas where
  declared
  live := inputs.foldl (fun live clause => live.insert (live.size + 1) clause) ∅
  marks := .empty 0
  kept := true
  pending := lemmas
  mended σ model := ⟨σ, List.foldlRecOn (motive := (Live.TrueIn · σ)) inputs _
    (by simp [Live.TrueIn]) fun _ before clause mem =>
      before.insert _ (justified σ model clause mem), fun _ _ _ => rfl⟩
  established _ _ _ mem := .inl mem

def delete (proof : Proof models lemmas) (id : Nat) : Proof models lemmas :=
  { proof with
    live := proof.live.erase id
    mended := fun σ model => (proof.mended σ model).imp fun τ ⟨holds, same⟩ =>
      ⟨fun other clause => by have := holds other clause; grind, same⟩ }

/-- Adds a clause that is known to follow, and ticks off the lemmas that hold it. -/
@[inline] def insert (proof : Proof models lemmas) (id : Nat) (clause : Clause) (kept : Bool)
    (follows : ∀ σ, models σ → ∃ τ, proof.live.TrueIn τ ∧ Satisfies τ clause ∧
      (kept → ∀ v ≤ proof.declared, τ v = σ v)) : Proof models lemmas :=
  { proof with
    kept
    live := proof.live.insert id clause
    pending := proof.pending.filter fun lemma =>
      !clause.all fun literal => kept && literal / 2 ≤ proof.declared && lemma.contains literal
    mended := fun σ model => (follows σ model).imp fun _ ⟨old, new, same⟩ =>
      ⟨old.insert id new, same⟩
    established := fun σ model lemma mem => by
      obtain ⟨τ, -, ⟨literal, inClause, holds⟩, same⟩ := follows σ model
      refine (proof.established σ model lemma mem).elim (fun waits => ?_) .inr
      by_cases within : kept ∧ literal / 2 ≤ proof.declared ∧ literal ∈ lemma
      · exact .inr ⟨literal, within.2.2, by rwa [makesTrue, ← same within.1 _ within.2.1]⟩
      · refine .inl (List.mem_filter.2 ⟨waits, ?_⟩)
        simp only [Bool.not_eq_true', List.all_eq_false]
        exact ⟨literal, inClause, by simpa [and_assoc] using within⟩ }

def addByRat (proof : Proof models lemmas) (size : Nat) (step : Step) :
    Except String (Proof models lemmas) := do
  let pivot :: rest := step.clause | throw "the hints give no conflict for the empty clause"
  let hints (id : Nat) := step.hints ++ (step.groups.lookup id).getD []
  -- The format asks this, though soundness does not.
  for (id, _) in step.groups do
    unless (proof.live.getD id []).contains (negate pivot) do
      throw s!"the RAT hint {id} is not a live clause that negates the pivot"
    if step.groups.countP (·.1 == id) > 1 then throw s!"the RAT hint {id} is repeated"
  match checked : ratObstacle proof.live proof.marks size pivot (pivot :: rest) hints with
  | some (id, _) => throw s!"the hints give no conflict, and as a RAT step they fail at clause {id}"
  | none =>
    return proof.insert step.id (pivot :: rest) (proof.kept && proof.declared < pivot / 2)
      fun σ model => by
        obtain ⟨τ, holds, same⟩ := proof.mended σ model
        obtain ⟨τ', old, new, mostly⟩ := rat_sound holds checked
        exact ⟨τ', old, new, by grind⟩

def add (proof : Proof models lemmas) (step : Step) : Except String (Proof models lemmas) :=
  -- Taken apart, so that the marks have one owner and are changed in place.
  let ⟨declared, live, marks, kept, pending, mended, established⟩ := proof
  let size := step.clause.foldl max (2 * declared) + 2
  match checked : derive live marks size step.clause step.hints with
  | (marks, outcome) =>
    let proof : Proof models lemmas := ⟨declared, live, marks, kept, pending, mended, established⟩
    match outcome, checked with
    | .conflict, checked => .ok <| proof.insert step.id step.clause kept fun σ model =>
      (mended σ model).imp fun _ ⟨holds, same⟩ =>
        ⟨holds, derive_sound holds (congrArg Prod.snd checked), same⟩
    | .noConflict, _ => proof.addByRat size step
    | .notLive hint, _ => .error s!"hint {hint} is not a live clause"
    | .notUnit hint, _ => .error s!"hint {hint} is not unit"

theorem sound (proof : Proof models lemmas) (done : proof.pending = []) :
    ∀ σ, models σ → ∀ lemma ∈ lemmas, Satisfies σ lemma := fun σ model lemma mem => by
  simpa [done] using proof.established σ model lemma mem

end Proof

/-- An assignment that breaks an assumption of a case satisfies its lemmas at once. -/
theorem case_sound {models : Assignment → Prop} {assumed : List Nat} {lemmas : List Clause}
    (negated : ∀ lemma ∈ lemmas, ∀ literal ∈ assumed, negate literal ∈ lemma)
    (proved : ∀ σ, models σ ∧ assumed.all (makesTrue σ) → ∀ lemma ∈ lemmas, Satisfies σ lemma) :
    ∀ σ, models σ → ∀ lemma ∈ lemmas, Satisfies σ lemma := fun σ model lemma mem => by
  cases all : assumed.all (makesTrue σ)
  · obtain ⟨literal, broken, fails⟩ := List.all_eq_false.1 all
    exact ⟨_, negated lemma mem literal broken, by simpa [makesTrue_negate] using fails⟩
  · exact proved σ ⟨model, all⟩ lemma mem

end Knight.Kernel
