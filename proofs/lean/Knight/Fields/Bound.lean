import Knight.Cycles
import Knight.Fields.Floors
import Knight.Fields.Rigid
import Knight.Fields.Slack

/-!
# The claim `all-sizes-by-field`

A 2-factor that beats the bound has at most one inner turn, so it follows a field, whose own
potential then shows that it does not beat the bound. The steps are those of `models/fields.md`.
-/

namespace Knight.Fields

structure Claim where
  constant : Nat
  potential : Potential
  patterns : List Pattern
  layout : Layout

namespace Claim

variable (claim : Claim)

/-- Step 3, for every field. -/
def linesPay : Bool :=
  claim.patterns.all fun P => 2 * claim.layout.scale ≤ claim.layout.lineFloor P.moves

/-- Step 4, for every field and every residue of an even `n`. -/
def cornersPay : Bool :=
  let L := claim.layout
  let floors := claim.patterns.map fun P => (patch P.moves, L.quickCornerFloor P.moves)
  let floor (F : Moves) := (floors.lookup (patch F)).getD 0
  claim.patterns.all fun P => (List.range P.period).all fun half =>
    L.scale * (16 * L.size - claim.constant - 1 : Int) < sum (views (2 * half) P.moves) floor

/-- The finite checks of the fields' own potentials. -/
structure Pays : Prop where
  distinct : Distinct claim.patterns
  closed : isClosed claim.patterns (Motion.right 0).toFacing
  linesPay : claim.linesPay
  cornersPay : claim.cornersPay

/-- The finite checks. -/
structure Valid : Prop extends claim.Pays where
  lines : HoldsLines claim.potential
  few : innerTurns claim.potential (claim.constant + 1) ≤ 1
  depth : claim.layout.depth = claim.potential.size + 3
  rigid : isRigid claim.patterns

variable {claim} {n : Nat} {F J : Moves}

theorem Pays.listed_views (valid : claim.Pays) (listed : Listed claim.patterns F) :
    ∀ G ∈ views n F, Listed claim.patterns G := by
  have step {F : Moves} (listed : Listed claim.patterns F) : Listed claim.patterns (turned n F) :=
    listed.pull _ valid.closed
  simp [views, listed, step]

theorem Pays.corners (valid : claim.Pays) (listed : Listed claim.patterns F) (even : n % 2 = 0) :
    claim.layout.scale * (16 * claim.layout.size - claim.constant - 1 : Int) <
      sum (views n F) claim.layout.cornerFloor := by
  have all := valid.listed_views (n := n) listed
  obtain ⟨P, mem, rfl⟩ := listed
  have pays := valid.cornersPay
  simp only [Claim.cornersPay, List.all_eq_true, decide_eq_true_eq, List.mem_range] at pays
  simp only [Layout.quickCornerFloor_eq] at pays
  have pays := pays P mem (n / 2 % P.period) (Nat.mod_lt _ (by unfold Pattern.period; omega))
  have alike {G : Moves} (periodic : Periodic P.period G) :
      turned (2 * (n / 2 % P.period)) G = turned n G := by
    refine periodic.pull_eq _ ⟨rfl, (Int.emod_sub_cancel_right 1).2 ?_⟩
    rw [← Int.natCast_emod, ← Int.natCast_emod, Nat.mul_mod_mod, show 2 * (n / 2) = n by omega]
  rw [show views _ P.moves = views n P.moves by
    rw [views, alike P.periodic, alike (G := turned n _) (P.periodic.pull _),
      alike (G := turned n (turned n _)) ((P.periodic.pull _).pull _), views]] at pays
  refine Int.lt_of_lt_of_le pays (Int.le_of_eq (sum_congr fun G view => ?_))
  have listed := all G view
  cases found : List.lookup (patch G) _ with
  | none =>
    obtain ⟨Q, mem, rfl⟩ := listed
    simpa using List.lookup_eq_none_iff.1 found _ (List.mem_map_of_mem mem)
  | some floor =>
    obtain ⟨_, _, parts, -⟩ := List.lookup_eq_some_iff.1 found
    obtain ⟨Q, mem, eq⟩ := List.mem_map.1 (show (patch G, floor) ∈ List.map _ _ by rw [parts]; simp)
    obtain ⟨same, rfl⟩ := Prod.mk.inj eq
    rw [Option.getD_some, Listed.eq_of_patch valid.distinct ⟨Q, mem, rfl⟩ listed same]

theorem Pays.sum_slack (valid : claim.Pays) (large : 2 * claim.layout.size ≤ n)
    (listed : Listed claim.patterns F) (follows : Follows n n claim.layout.depth J F) :
    sum (views n F) claim.layout.cornerFloor + sum (board n n) (claim.layout.slack n F J) ≤
      claim.layout.scale * (turns n n J - 8 * n + 16 * claim.layout.size : Int) := by
  have := Layout.sum_slack large follows fun G view x => by
    obtain ⟨P, mem, eq⟩ := (valid.listed_views listed G view).pull (.shift (x, 0)) valid.distinct.2
    exact eq ▸ of_decide_eq_true (List.all_eq_true.1 valid.linesPay P mem)
  grind

/-- A 2-factor that follows a listed field keeps the bound. -/
theorem Pays.bound (valid : claim.Pays) (large : 2 * claim.layout.size ≤ n)
    (listed : Listed claim.patterns F) (follows : Follows n n claim.layout.depth J F) :
    8 * n ≤ turns n n J + claim.constant := by
  have pays := valid.sum_slack large listed follows
  have := Layout.sum_slack_nonneg large follows
  have := Int.lt_of_mul_lt_mul_left (Int.lt_of_lt_of_le (valid.corners listed follows.even)
    (Int.le_trans (by omega) pays)) (by omega)
  omega

theorem Valid.bound (valid : claim.Valid) (large : 2 * claim.layout.size ≤ n)
    (covers : Covers n n J) : 8 * n ≤ turns n n J + claim.constant := by
  refine Decidable.byContradiction fun cheap => ?_
  have depth := valid.depth
  have size : claim.layout.size = claim.layout.depth + 2 := rfl
  have few := few_inside valid.lines (by omega) covers (constant := claim.constant + 1) (by omega)
  let K := claim.potential.size
  obtain ⟨F, listed, follows⟩ := rectangle_follows valid.distinct valid.rigid
    ⟨K, K, n - 2 * K, n - 2 * K⟩ (by simp only; omega)
    ⟨covers.agrees, fun c near => covers.two c (by simp only [Window.Contains] at near; omega)⟩
    (few.mono valid.few fun c near => by simp only [Window.Contains] at near; omega)
  exact cheap <| valid.toPays.bound large listed
    ⟨covers, fun c deep => follows c (by simp only [Window.Contains]; omega)
      (by simp only [Window.Contains]; omega)⟩

theorem Valid.sound (valid : claim.Valid) :
    (Statement.allSizes (2 * claim.layout.size) claim.constant).Holds := by
  intro n large shape k attains
  obtain ⟨factor, -, rfl⟩ := attains.as_factor
  exact turns_movesOf factor ▸ valid.bound large (covers_movesOf factor)

end Claim

end Knight.Fields
