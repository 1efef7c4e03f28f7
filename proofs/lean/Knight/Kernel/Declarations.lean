import Knight.Kernel.Propagation
import Knight.Kernel.Structure

/-!
# What the variables of a formula mean

A rival is a solution that beats the bound. The declarations let it give each variable a truth
value. If there are rivals, one is least on the `order` line, and all clauses are about that one.
-/

namespace Knight.Kernel

variable {Site Atom : Type} {S : Structure Site Atom}

/-- Does some solution of the problem cost less than `bound`, or with no bound, exist at all? -/
structure Question (S : Structure Site Atom) where
  /-- What the structure does not see of the problem, such as that a tour is connected. -/
  solves : Solution S → Prop
  bound : Option Int

def Question.Rival (Q : Question S) (r : Solution S) : Prop :=
  Q.solves r ∧ ∀ bound ∈ Q.bound, r.cost < bound

/-- A value for each state, whose sum in a rival is small. -/
structure Tally (Q : Question S) where
  value : Site → State → Nat
  budget : Int
  within : ∀ r, Q.Rival r → (sum S.sites fun s => value s (r.state s)) ≤ budget

variable {Q : Question S}

/-- Each site is worth its slack, in whole units. -/
def Tally.slack [DecidableEq Site] [Hashable Site] (p : Weights Site) (balanced : p.Balanced S)
    (floors : Memo (p.floor S)) (unit : Nat) (positive : 0 < unit) (bound : Int)
    (bounded : Q.bound = some bound) : Tally Q where
  value s state := (p.charge s state - floors.get s).toNat / unit
  budget := (p.scale * (bound - 1) - sum S.sites floors.get) / unit
  within r rival := by
    have each : (sum S.sites fun s => unit * ((p.charge s (r.state s) - floors.get s).toNat / unit :
        Nat) + floors.get s) ≤ _ := sum_le (g := fun s => p.charge s (r.state s)) fun s site => by
      have := p.floor_le S r site
      have := Nat.mul_div_le (p.charge s (r.state s) - floors.get s).toNat unit
      rw [← Int.natCast_mul]
      simp only [Memo.get_eq] at *
      omega
    rw [balanced r, sum_add, sum_mul] at each
    have : p.scale * r.cost ≤ p.scale * (bound - 1) :=
      Int.mul_le_mul_of_nonneg_left (Int.le_sub_one_of_lt (rival.2 bound bounded)) (by omega)
    apply Int.le_ediv_of_mul_le (by omega)
    rw [Int.mul_comm]
    omega

/-- The sum of some sites' values under one tally. -/
structure Node (Site : Type) where
  tally : Nat
  terms : List Site
  /-- The two nodes that it is the sum of. -/
  parts : Option (Nat × Nat)

inductive Meaning (Atom : Type)
  | atom (a : Atom)
  | atLeast (node : Nat) (value : Int)

/-- Tallies and nodes are numbered from 0 here, and variables from 1. -/
structure Declarations (Q : Question S) where
  tallies : Array (Tally Q) := #[]
  nodes : Array (Node Site) := #[]
  meanings : Array (Meaning Atom) := #[]
  order : List Nat := []

/-- What a literal says, once it is supposed false: that this is so, or that it is not. -/
abbrev Fact (Atom : Type) := Meaning Atom × Bool

theorem sum_le_of_subset {l m : List Site} (once : l.Nodup) (within : ∀ s ∈ l, s ∈ m)
    (f : Site → Nat) : (sum l fun s => f s) ≤ sum m fun s => f s := by
  classical
  induction l generalizing m with
  | nil => simpa [sum_const] using sum_le (l := m) (f := fun _ => 0) (g := fun s => f s) (by simp)
  | cons s rest ih =>
    have := ih (m := m.erase s) (by grind) (by grind)
    rw [sum_perm (List.perm_cons_erase (within s (by simp)))]
    simp only [sum_cons]; omega

namespace Declarations

variable (d : Declarations Q)

def tally (t : Nat) : Tally Q := d.tallies.getD t ⟨fun _ _ => 0, 0, by simp [sum_const]⟩

def node (n : Nat) : Node Site := d.nodes.getD n ⟨d.tallies.size, [], none⟩

def meaning (v : Nat) : Meaning Atom := d.meanings.getD (v - 1) (.atLeast 0 0)

def value (r : Solution S) (n : Nat) : Int :=
  sum (d.node n).terms fun s => (d.tally (d.node n).tally).value s (r.state s)

def holds (r : Solution S) : Meaning Atom → Bool
  | .atom a => r.truth a
  | .atLeast n least => least ≤ d.value r n

/-- A rival that no other comes before, in dictionary order of the values on the `order` line. -/
def Least (r : Solution S) : Prop :=
  Q.Rival r ∧ ∀ other, Q.Rival other → ¬d.order.map (d.value other) < d.order.map (d.value r)

/-- The assignment is that of a least rival. -/
def Models (σ : Assignment) : Prop := ∃ r, d.Least r ∧ σ = fun v => d.holds r (d.meaning v)

def facts (clause : Clause) : List (Fact Atom) :=
  clause.map fun literal => (d.meaning (literal / 2), literal % 2 == 1)

def Shows (r : Solution S) (facts : List (Fact Atom)) : Prop :=
  ∀ fact ∈ facts, d.holds r fact.1 = fact.2

/-- What a rule has to prove of a clause's `facts`. -/
def Refutes (facts : List (Fact Atom)) : Prop := ∀ r, d.Least r → ¬d.Shows r facts

/-- No node counts a site twice, and each sum is the sum of its parts. -/
def Valid : Prop := ∀ n,
  (d.node n).terms.Nodup ∧ (∀ s ∈ (d.node n).terms, s ∈ S.sites) ∧
  ∀ a b, (d.node n).parts = some (a, b) → ∀ r, d.value r n = d.value r a + d.value r b

def checkNode [DecidableEq Site] [Hashable Site] (node : Node Site) : Bool :=
  distinct node.terms && node.terms.all S.has && node.parts.all fun (a, b) =>
    (d.node a).tally == node.tally && (d.node b).tally == node.tally &&
      node.terms == (d.node a).terms ++ (d.node b).terms

variable {d}

theorem valid_sound [DecidableEq Site] [Hashable Site] (checked : d.nodes.all d.checkNode) :
    d.Valid := fun n => by
  have : d.checkNode (d.node n) := by
    by_cases declared : n < d.nodes.size
    · simpa [node, declared] using Array.all_eq_true.1 checked n declared
    · simp [node, declared, checkNode, distinct]
  simp only [checkNode, Bool.and_eq_true, List.all_eq_true, S.has_iff] at this
  refine ⟨(nodup_of_distinct this.1.1).1, this.1.2, fun a b parts r => ?_⟩
  have sums := this.2
  simp only [parts, Option.all_some, Bool.and_eq_true, beq_iff_eq] at sums
  simp only [value, sums, sum_append]

theorem value_nonneg (r : Solution S) (n : Nat) : 0 ≤ d.value r n :=
  sum_le_of_subset (l := []) .nil (by simp) _

theorem value_le (valid : d.Valid) {r : Solution S} (rival : Q.Rival r) (n : Nat) :
    d.value r n ≤ (d.tally (d.node n).tally).budget :=
  Int.le_trans (sum_le_of_subset (valid n).1 (valid n).2.1 _) ((d.tally _).within r rival)

theorem exists_least (order : List Nat) (P : Solution S → Prop) {r : Solution S} (some : P r) :
    ∃ r, P r ∧ ∀ other, P other → ¬order.map (d.value other) < order.map (d.value r) := by
  induction order generalizing P r with
  | nil => exact ⟨r, some, by simp⟩
  | cons n rest later =>
    induction size : (d.value r n).toNat using Nat.strongRecOn generalizing r with
    | _ _ smaller =>
      by_cases better : ∃ other, P other ∧ d.value other n < d.value r n
      · obtain ⟨other, also, less⟩ := better
        exact smaller _ (by have := d.value_nonneg other n; omega) also rfl
      · obtain ⟨best, ⟨also, same⟩, least⟩ :=
          later (fun other => P other ∧ d.value other n = d.value r n) ⟨some, rfl⟩
        refine ⟨best, also, fun other rival less => ?_⟩
        simp only [List.map_cons, List.cons_lt_cons_iff, same] at less
        exact less.elim (fun less => better ⟨other, rival, less⟩)
          fun tie => least other ⟨rival, tie.1⟩ tie.2

theorem clause_sound {clause : Clause} (refuted : d.Refutes (d.facts clause)) {σ : Assignment}
    (model : d.Models σ) : Satisfies σ clause := by
  obtain ⟨r, least, rfl⟩ := model
  simpa [Shows, facts, Satisfies, makesTrue, -Prod.forall] using refuted r least

/-- The claim `refutation`: if the empty clause follows, there is no rival. -/
theorem refutation_sound (empty : ∀ σ, d.Models σ → Satisfies σ []) (r : Solution S) :
    ¬Q.Rival r := fun rival => by
  obtain ⟨best, least⟩ := d.exists_least d.order Q.Rival rival
  simpa [Satisfies] using empty _ ⟨best, least, rfl⟩

end Declarations

end Knight.Kernel
