import Knight.Family.Bundle

/-!
# Plans: proofs that a system of bundles is connected for every `s`

A plan applies rules and divides into cases until one arc is left, which cannot show two colours.
Any search may write it: `Plan.proves` follows it, and trusts nothing in it.
-/

namespace Knight.Family

open Affine (fixed)

abbrev System := Array Bundle

/-- The colouring shows that the arcs are not connected. -/
def System.Parted (system : System) (colour : Point → Bool) (s : Int) : Prop :=
  (∀ b ∈ system, b.Plain colour s) ∧ ∀ shade, ∃ b ∈ system, b.Shows colour s shade

def System.Connected (system : System) : Prop := ∀ s colour, 0 ≤ s → ¬system.Parted colour s

/-- Bundles are named by their place. One that is used up leaves a gap, and new ones go last. -/
inductive Step
  | change (place : Nat) (rule : Rule)
  | join (one other : Nat)

def gap : Bundle := ⟨default, default, fixed 0⟩

def System.replace (system : System) (one other : Nat) (new : List Bundle) : System :=
  (system.setIfInBounds one gap).setIfInBounds other gap ++ new

def Step.apply (system : System) : Step → Option System
  | change place rule => do
    let new ← rule.apply (← system[place]?)
    system.replace place place new
  | join one other => do
    let b ← system[one]?
    let c ← system[other]?
    if b.one = c.one ∧ b.count = c.count then system.replace one other [⟨b.other, c.other, b.count⟩]
    else none

def System.closeGaps (system : System) : System := system.filter (·.count ≠ fixed 0)

def System.narrow (system : System) (inner : Affine) : System := system.map (·.narrow inner)

/-- Case `j` is `s = j` for each `j` below `first`, and then `s = modulus * s' + j`. -/
def case (first modulus j : Nat) : Affine := ⟨if j < first then 0 else modulus, j⟩

inductive Plan
  | done
  | steps (list : List Step) (next : Plan)
  | cases (first modulus : Nat) (each : Nat → Plan)
  deriving Inhabited

def Plan.proves (system : System) : Plan → Bool
  | done => system.toList.map (·.count) = [fixed 1]
  | steps list next =>
    match list.foldlM Step.apply system with
    | some after => next.proves after.closeGaps
    | none => false
  | cases first modulus each => 0 < modulus &&
    (List.range (first + modulus)).all fun j => (each j).proves (system.narrow (case first modulus j))

namespace System.Parted

variable {system : System} {colour : Point → Bool} {s : Int}

theorem replace (parted : system.Parted colour s) {one other : Nat} {b c : Bundle} {new : List Bundle}
    (hb : system[one]? = some b) (hc : system[other]? = some c)
    (becomes : b.Becomes new colour s ∧ c.Becomes new colour s) :
    (system.replace one other new).Parted colour s := by
  simp only [Parted, System.replace, ← Array.mem_toList_iff, Array.toList_appendList,
    Array.toList_setIfInBounds, List.mem_append] at *
  refine ⟨fun n mem => ?_, fun shade => ?_⟩
  · have : gap.Plain colour s := fun i low high => by simp [gap] at high; omega
    rcases mem with mem | mem
    · rcases List.mem_or_eq_of_mem_set mem with mem | rfl
      · rcases List.mem_or_eq_of_mem_set mem with mem | rfl
        · exact parted.1 n mem
        · exact this
      · exact this
    · exact becomes.1.1 n mem
  · obtain ⟨n, mem, shows⟩ := parted.2 shade
    by_cases used : n = b ∨ n = c
    · have : n.Becomes new colour s := by grind
      obtain ⟨m, mem, shows⟩ := this.2 shade shows
      exact ⟨m, .inr mem, shows⟩
    · obtain ⟨place, at_⟩ := List.mem_iff_getElem?.1 mem
      exact ⟨n, .inl (List.mem_iff_getElem?.2 ⟨place, by grind⟩), shows⟩

theorem step (parted : system.Parted colour s) (hs : 0 ≤ s) {step : Step} {after : System}
    (gives : step.apply system = some after) : after.Parted colour s := by
  cases step <;> simp only [Step.apply, bind, Option.bind_eq_some_iff, Option.some.injEq,
    Option.ite_none_right_eq_some] at gives
  · obtain ⟨b, hb, new, gives, rfl⟩ := gives
    have := (parted.1 b (Array.mem_of_getElem? hb)).apply hs gives
    exact parted.replace hb hb ⟨this, this⟩
  · obtain ⟨b, hb, c, hc, fits, rfl⟩ := gives
    exact parted.replace hb hc
      ((parted.1 b (Array.mem_of_getElem? hb)).joined (parted.1 c (Array.mem_of_getElem? hc)) fits)

theorem steps (parted : system.Parted colour s) (hs : 0 ≤ s) {list : List Step} {after : System}
    (gives : list.foldlM Step.apply system = some after) : after.Parted colour s := by
  induction list generalizing system with
  | nil => cases gives; exact parted
  | cons _ _ rest =>
    rw [List.foldlM_cons] at gives
    obtain ⟨_, first, gives⟩ := Option.bind_eq_some_iff.1 gives
    exact rest (parted.step hs first) gives

theorem closeGaps (parted : system.Parted colour s) : system.closeGaps.Parted colour s := by
  refine ⟨fun b mem => parted.1 b (Array.mem_filter.1 mem).1, fun shade => ?_⟩
  obtain ⟨b, mem, shows⟩ := parted.2 shade
  refine ⟨b, Array.mem_filter.2 ⟨mem, decide_eq_true fun empty => ?_⟩, shows⟩
  obtain ⟨i, _, high, _⟩ := shows
  simp [empty] at high; omega

theorem narrow {inner : Affine} (parted : system.Parted colour (inner.value s)) :
    (system.narrow inner).Parted colour s := by
  refine ⟨Array.forall_mem_map.2 fun b mem => ?_, fun shade => ?_⟩
  · simpa [Bundle.Plain, Bundle.narrow] using parted.1 b mem
  · obtain ⟨b, mem, shows⟩ := parted.2 shade
    exact ⟨_, Array.mem_map_of_mem mem, by simpa [Bundle.Shows, Bundle.narrow] using shows⟩

end System.Parted

theorem case_covers (first : Nat) {modulus : Nat} (positive : 0 < modulus) {s : Int} (hs : 0 ≤ s) :
    ∃ j, j < first + modulus ∧ ∃ inner, 0 ≤ inner ∧ (case first modulus j).value inner = s := by
  obtain ⟨s, rfl⟩ := Int.eq_ofNat_of_zero_le hs
  by_cases early : s < first
  · exact ⟨s, by omega, 0, by simp [case, Affine.value]⟩
  · have := Nat.mod_lt (s - first) positive
    have := Nat.div_add_mod (s - first) modulus
    refine ⟨first + (s - first) % modulus, by omega, ((s - first) / modulus : Nat),
      Int.natCast_nonneg _, ?_⟩
    rw [case, if_neg (by omega), Affine.value]
    simp only [← Int.natCast_mul]; omega

theorem Plan.sound {plan : Plan} {system : System} (proves : plan.proves system) :
    system.Connected := by
  induction plan generalizing system with intro s colour hs parted
  | done =>
    obtain ⟨b, only, one⟩ := List.map_eq_singleton_iff.1 (of_decide_eq_true proves)
    have shown (shade : Bool) : colour (b.one.point s 0) = shade := by
      obtain ⟨c, mem, i, _, high, e⟩ := parted.2 shade
      obtain rfl : c = b := by simpa [← Array.mem_toList_iff, only] using mem
      obtain rfl : i = 0 := by simp [one] at high; omega
      exact e
    cases (shown true).symm.trans (shown false)
  | steps list next rest =>
    rw [Plan.proves] at proves
    split at proves
    · exact rest proves s colour hs (parted.steps hs ‹_›).closeGaps
    · contradiction
  | cases first modulus each rest =>
    simp only [Plan.proves, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true] at proves
    obtain ⟨j, low, inner, hi, rfl⟩ := case_covers first proves.1 hs
    exact rest j (proves.2 j (List.mem_range.2 low)) inner colour hi parted.narrow

end Knight.Family
