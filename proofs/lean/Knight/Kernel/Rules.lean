import Knight.Kernel.Declarations

/-!
# The rules that justify a clause for every problem

Each is a test of the facts that follow from supposing the clause false, with a theorem that no
least rival shows facts that pass it.
-/

namespace Knight.Kernel.Declarations

variable {Site Atom : Type} {S : Structure Site Atom} {Q : Question S} (d : Declarations Q)

/-- The least and the greatest value that the facts leave to a node. -/
def range (n : Nat) : List (Fact Atom) → Int × Int
  | [] => (0, (d.tally (d.node n).tally).budget)
  | (.atLeast m value, truth) :: facts =>
    let (least, most) := range n facts
    if m ≠ n then (least, most)
    else if truth then (max least value, most) else (least, min most (value - 1))
  | _ :: facts => range n facts

def budgetRule (n : Nat) (facts : List (Fact Atom)) : Bool :=
  (d.range n facts).2 < (d.range n facts).1

def overdrawnRule (t : Nat) : Bool := (d.tally t).budget < 0

def sumRule (n : Nat) (facts : List (Fact Atom)) : Bool :=
  (d.node n).parts.any fun parts =>
    let a := d.range parts.1 facts
    let b := d.range parts.2 facts
    let both := d.range n facts
    a.2 < a.1 || b.2 < b.1 || both.2 < both.1 || both.2 < a.1 + b.1 || a.2 + b.2 < both.1

/-- The states of a site that are within every budget. -/
def candidates (s : Site) : List State :=
  (S.states s).filter fun state => d.tallies.all fun tally => tally.value s state ≤ tally.budget

/-- Those of a site's states that are left by one fact. -/
def narrow [DecidableEq Site] [DecidableEq Atom] (s : Site) (scope : List Atom)
    (states : List State) : Fact Atom → List State
  | (.atom a, truth) =>
    let place := scope.idxOf a
    states.filter fun state => state.truths.getD place truth == truth
  | (.atLeast n least, truth) =>
    if (d.node n).terms = [s] then
      let tally := d.tally (d.node n).tally
      states.filter fun state => decide (least ≤ tally.value s state) == truth
    else states

def siteRule [DecidableEq Site] [Hashable Site] [DecidableEq Atom] (memo : Memo d.candidates)
    (s : Site) (facts : List (Fact Atom)) : Bool :=
  S.has s && (facts.foldl (d.narrow s (S.scope s)) (memo.get s)).isEmpty

/-- Whether the nodes are supposed to come after their images, in dictionary order. -/
def comesAfter (facts : List (Fact Atom)) : List (Nat × Nat) → Bool
  | [] => false
  | (n, image) :: later =>
    if n = image then comesAfter facts later
    else
      let (least, most) := ((d.range n facts).1, (d.range image facts).2)
      most < least || (most == least && comesAfter facts later)

/-- `pairs` gives each node of the `order` line an image, and for every rival there is one whose
values at those nodes are the first one's values at their images. -/
def Mirrors (pairs : List (Nat × Nat)) : Prop :=
  pairs.map (·.1) = d.order ∧ ∀ r, Q.Rival r →
    ∃ other, Q.Rival other ∧ ∀ pair ∈ pairs, d.value other pair.1 = d.value r pair.2

variable {d} {facts : List (Fact Atom)} {n : Nat}

theorem in_range (valid : d.Valid) {r : Solution S} (rival : Q.Rival r) (shown : d.Shows r facts)
    (n : Nat) : (d.range n facts).1 ≤ d.value r n ∧ d.value r n ≤ (d.range n facts).2 := by
  induction facts with
  | nil => exact ⟨value_nonneg r n, value_le valid rival n⟩
  | cons fact facts ih =>
    obtain ⟨first, rest⟩ := List.forall_mem_cons.1 shown
    have := ih rest
    rcases fact with ⟨_ | _, truth⟩
    · exact this
    · simp only [range, holds] at *; grind

theorem budget_sound (valid : d.Valid) (checked : d.budgetRule n facts) : d.Refutes facts :=
  fun _ least shown => by
    have := in_range valid least.1 shown n
    have := of_decide_eq_true checked
    omega

theorem overdrawn_sound {t : Nat} (checked : d.overdrawnRule t) : d.Refutes facts :=
  fun r least _ => by
    have := Int.le_trans (sum_le_of_subset (l := []) .nil (by simp) _)
      ((d.tally t).within r least.1)
    exact absurd (of_decide_eq_true checked) (Int.not_lt.2 this)

theorem sum_sound (valid : d.Valid) (checked : d.sumRule n facts) : d.Refutes facts :=
  fun r least shown => by
    obtain ⟨⟨a, b⟩, parts, apart⟩ := (Option.any_eq_true _ _).1 checked
    have := (valid n).2.2 a b parts r
    have := in_range valid least.1 shown a
    have := in_range valid least.1 shown b
    have := in_range valid least.1 shown n
    simp only [Bool.or_eq_true, decide_eq_true_eq] at apart
    omega

theorem site_sound [DecidableEq Site] [Hashable Site] [DecidableEq Atom]
    {memo : Memo d.candidates} {s : Site} (checked : d.siteRule memo s facts) : d.Refutes facts :=
  fun r least shown => by
    simp only [siteRule, Bool.and_eq_true, S.has_iff, List.isEmpty_iff, Memo.get_eq] at checked
    obtain ⟨site, noneLeft⟩ := checked
    refine List.not_mem_nil (a := r.state s) (noneLeft ▸ ?_)
    refine List.foldlRecOn (motive := (r.state s ∈ ·)) facts _ ?_ fun states left fact mem => ?_
    · refine List.mem_filter.2 ⟨r.listed s site, Array.all_eq_true'.2 fun tally _ => ?_⟩
      simpa using Int.le_trans (sum_le_of_subset (l := [s]) (by simp) (by simpa) _)
        (tally.within r least.1)
    · obtain ⟨meaning, truth⟩ := fact
      obtain rfl : d.holds r meaning = truth := shown _ mem
      cases meaning with
      | atom a =>
        refine List.mem_filter.2 ⟨left, ?_⟩
        rw [r.agrees s site, holds]
        by_cases inScope : (S.scope s).idxOf a < (S.scope s).length <;> simp [inScope]
      | atLeast n least =>
        simp only [narrow]
        split
        next term => exact List.mem_filter.2 ⟨left, by simp [holds, value, term]⟩
        next => exact left

theorem symmetry_sound (valid : d.Valid) {pairs : List (Nat × Nat)} (mirrors : d.Mirrors pairs)
    (checked : d.comesAfter facts pairs) : d.Refutes facts := fun r least shown => by
  obtain ⟨other, rival, mirrored⟩ := mirrors.2 r least.1
  apply least.2 other rival
  rw [← mirrors.1]
  clear mirrors
  induction pairs with
  | nil => cases checked
  | cons pair later ih =>
    obtain ⟨n, image⟩ := pair
    obtain ⟨first, rest⟩ := List.forall_mem_cons.1 mirrored
    have := (in_range valid least.1 shown n).1
    have := (in_range valid least.1 shown image).2
    have step : d.value r image < d.value r n ∨
        d.value r image = d.value r n ∧ d.comesAfter facts later := by
      simp only [comesAfter] at checked; grind
    simp only [List.map_cons, List.cons_lt_cons_iff, first]
    exact step.imp id fun tie => ⟨tie.1, ih tie.2 rest⟩

end Knight.Kernel.Declarations
