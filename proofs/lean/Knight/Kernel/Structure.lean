import Knight.Kernel.Tables

/-!
# Atoms, sites and potentials

Lower bounds are argued in these terms, as in `docs/formats/certificate.md`. A problem supplies a
`Structure`, and turns each of its own solutions into a `Solution` that costs the same.
-/

namespace Knight.Kernel

/-- One way to make the atoms of a scope true or false. -/
structure State where
  truths : List Bool
  cost : Int

structure Structure (Site Atom : Type) where
  sites : List Site
  /-- A quick test for `sites`. -/
  has : Site → Bool
  has_iff : ∀ s, has s ↔ s ∈ sites
  scope : Site → List Atom
  states : Site → List State

variable {Site Atom : Type}

structure Solution (S : Structure Site Atom) where
  truth : Atom → Bool
  state : Site → State
  listed : ∀ s ∈ S.sites, state s ∈ S.states s
  agrees : ∀ s ∈ S.sites, (state s).truths = (S.scope s).map truth

def Solution.cost {S : Structure Site Atom} (r : Solution S) : Int :=
  sum S.sites fun s => (r.state s).cost

/-- The weights of the true atoms. -/
def weigh : List Int → List Bool → Int
  | weight :: weights, truth :: truths => (if truth then weight else 0) + weigh weights truths
  | _, _ => 0

theorem weigh_map (weights : List Int) (scope : List Atom) (truth : Atom → Bool) :
    weigh weights (scope.map truth) =
      sum (scope.zip weights) fun entry => if truth entry.1 then entry.2 else 0 := by
  induction scope generalizing weights <;> cases weights <;> simp [weigh, *]

/-- A certificate's potential, which may not balance. -/
structure Weights (Site : Type) where
  scale : Nat
  /-- One for each atom of the site's scope. What is missing is 0. -/
  of : Site → List Int

namespace Weights

variable (p : Weights Site) (S : Structure Site Atom)

def charge (s : Site) (state : State) : Int := p.scale * state.cost + weigh (p.of s) state.truths

def floor (s : Site) : Int := ((S.states s).map (p.charge s)).min?.getD 0

def base : Int := sum S.sites (p.floor S)

def entries : List (Atom × Int) := S.sites.flatMap fun s => (S.scope s).zip (p.of s)

theorem floor_le (r : Solution S) {s : Site} (site : s ∈ S.sites) :
    p.floor S s ≤ p.charge s (r.state s) :=
  least_le (List.mem_map_of_mem (r.listed s site))

/-- The charges of every solution add up to `scale` times its cost. -/
def Balanced : Prop :=
  ∀ r : Solution S, (sum S.sites fun s => p.charge s (r.state s)) = p.scale * r.cost

variable {p S}

theorem balanced_sound [DecidableEq Atom] [Hashable Atom]
    (checked : unbalanced (p.entries S) = none) : p.Balanced S := fun r => by
  have cancel := sum_of_balanced checked r.truth
  simp only [entries, sum_flatMap, ← weigh_map] at cancel
  rw [sum_congr fun s site => by rw [← r.agrees s site]] at cancel
  simp only [charge, sum_add, sum_mul, cancel, Solution.cost, Int.add_zero]

/-- The claim `potential`. -/
theorem bound_sound (balanced : p.Balanced S) {bound : Int}
    (enough : p.scale * (bound - 1) < p.base S) (r : Solution S) : bound ≤ r.cost := by
  have pays : p.base S ≤ _ := sum_le fun _ site => p.floor_le S r site
  rw [balanced r] at pays
  have := Int.lt_of_mul_lt_mul_left (Int.lt_of_lt_of_le enough pays) (by omega)
  omega

end Weights

end Knight.Kernel
