import Knight.Family.Axis
import Knight.Family.Connected
import Knight.Potential

/-!
# Every member is a 2-factor, with a known number of turns

This is Lemma 1 of `models/families.md`. A cell of a member takes the two leaps of the cell that it
copies. The seams make sure that the cell where a leap lands takes the leap back.
-/

namespace Knight

/-- A 2-factor, and the first column of each band. -/
structure Family where
  size : Nat
  base : TwoFactor size size
  width : Nat
  bands : List Int

namespace Family

abbrev leap (a b : Cell) : Cell := (b.1 - a.1, b.2 - a.2)

abbrev land (c v : Cell) : Cell := (c.1 + v.1, c.2 + v.2)

abbrev back (v : Cell) : Cell := (-v.1, -v.2)

theorem mem_leaps {v : Cell} :
    v ∈ steps ↔ v.1.natAbs = 1 ∧ v.2.natAbs = 2 ∨ v.1.natAbs = 2 ∧ v.2.natAbs = 1 := by
  simp only [steps, List.mem_cons, Prod.ext_iff, List.not_mem_nil, or_false]; omega

variable (f : Family)

def one (c : Cell) : Cell := leap c (f.base.one c)

def other (c : Cell) : Cell := leap c (f.base.other c)

/-- The cell of the base has this leap. -/
def Has (c v : Cell) : Prop := OnBoard f.size f.size c ∧ (v = f.one c ∨ v = f.other c)

instance (c v : Cell) : Decidable (f.Has c v) := inferInstanceAs (Decidable (_ ∧ _))

variable {f} in
theorem Has.returns {c v : Cell} (has : f.Has c v) : v ∈ steps ∧ f.Has (land c v) (back v) := by
  have joins : f.base.Joins c (land c v) := by
    have := has.2
    simp only [TwoFactor.Joins, one, other, Prod.ext_iff] at *; omega
  obtain ⟨on, move, returns⟩ := f.base.joined c has.1 _ joins
  refine ⟨by rw [mem_leaps]; simp only [KnightMove] at move; omega, on, ?_⟩
  simp only [one, other, Prod.ext_iff] at returns ⊢; omega

/-- A step of `d` from `x` passes the line before the column `band`. -/
abbrev Crosses (band x d : Int) : Prop := x < band ↔ band ≤ x + d

abbrev SeamsMatch : Prop :=
  ∀ band ∈ f.bands, ∀ x ∈ [band - 2, band - 1, band, band + 1], ∀ y ∈ List.range f.size, ∀ v ∈ steps,
    (Crosses band x v.1 → (f.Has (x, y) v ↔ f.Has (x + f.width, y) v)) ∧
    (Crosses band x v.2 → (f.Has (y, x) v ↔ f.Has (y, x + f.width) v))

structure Repeats : Prop where
  wide : 2 ≤ (f.width : Int)
  apart : Apart f.width 0 f.size f.bands
  seams : f.SeamsMatch

def period : Nat := f.width * f.bands.length

/-- The size of member `t`. -/
def side (t : Nat) : Nat := f.size + f.period * t

/-- The cell of the base that a cell of member `t` copies. -/
abbrev origin (t : Nat) (c : Cell) : Cell :=
  (source f.width t f.bands c.1, source f.width t f.bands c.2)

namespace Repeats

variable {f} (repeats : f.Repeats) (t : Nat)
include repeats

theorem onBoard (c : Cell) :
    OnBoard f.size f.size (f.origin t c) ↔ OnBoard (f.side t) (f.side t) c := by
  have between := repeats.apart.source_between repeats.wide (Int.natCast_nonneg t)
  have := between c.1; have := between c.2
  have : (f.side t : Int) = f.size + t * (f.width * f.bands.length) := by
    simp [side, period, Int.mul_comm]
  simp only [OnBoard]; omega

/-- What holds alike at both seams of each band can be carried along a step in one axis. -/
theorem carry {holds : Int → Prop} {d : Int} (short : d.natAbs ≤ 2)
    (alike : ∀ band ∈ f.bands, ∀ x, Crosses band x d → (holds x ↔ holds (x + f.width))) {X : Int}
    (before : holds (source f.width t f.bands X)) : holds (source f.width t f.bands (X + d) - d) := by
  have step := @Apart.source_step _ _ _ _ _ repeats.wide (Int.natCast_nonneg t) repeats.apart
  by_cases right : 0 ≤ d
  · obtain e | ⟨band, mem, _, _, e⟩ := @step X d (by omega)
    · simpa [e]
    · exact (alike band mem _ (by omega)).2 (cast (congrArg _ (by omega)) before)
  · have := @step (X + d) (-d) (by omega)
    rw [Int.add_neg_cancel_right] at this
    obtain e | ⟨band, mem, _, _, e⟩ := this
    · exact cast (congrArg _ (by omega)) before
    · exact cast (congrArg _ (by omega)) ((alike band mem _ (by omega)).1 before)

omit t in
theorem seam {band : Int} (mem : band ∈ f.bands) {v : Cell} (isLeap : v ∈ steps) (x y : Int) :
    (Crosses band x v.1 → (f.Has (x, y) v ↔ f.Has (x + f.width, y) v)) ∧
    (Crosses band x v.2 → (f.Has (y, x) v ↔ f.Has (y, x + f.width) v)) := by
  have := mem_leaps.1 isLeap
  by_cases near : band - 2 ≤ x ∧ x < band + 2
  · by_cases on : 0 ≤ y ∧ y < f.size
    · obtain ⟨y, rfl⟩ := Int.eq_ofNat_of_zero_le on.1
      exact repeats.seams band mem x (by simp; omega) y (by simp; omega) v isLeap
    · constructor <;> intro _ <;> constructor <;> rintro ⟨board, _⟩ <;>
        simp only [OnBoard] at board <;> omega
  · constructor <;> intro _ <;> exfalso <;> omega

theorem returns {c v : Cell} (has : f.Has (f.origin t c) v) :
    f.Has (f.origin t (land c v)) (back v) := by
  have isLeap := has.returns.1
  have := mem_leaps.1 isLeap
  have across := repeats.carry t (holds := fun x => f.Has (x, (f.origin t c).2) v) (d := v.1)
    (by omega) (fun _ mem x => (repeats.seam mem isLeap x _).1) has
  have up := repeats.carry t (holds := fun y => f.Has (_, y) v) (d := v.2)
    (by omega) (fun _ mem y => (repeats.seam mem isLeap y _).2) across
  simpa only [land, Int.sub_add_cancel] using up.returns.2

def member : TwoFactor (f.side t) (f.side t) where
  one c := land c (f.one (f.origin t c))
  other c := land c (f.other (f.origin t c))
  different c on := by
    have := f.base.different _ ((repeats.onBoard t c).2 on)
    simp only [one, other, ne_eq, Prod.ext_iff] at *; omega
  joined c on b joins := by
    obtain ⟨v, has, rfl⟩ : ∃ v, f.Has (f.origin t c) v ∧ b = land c v := by
      have on := (repeats.onBoard t c).2 on
      exact joins.elim (⟨_, ⟨on, .inl rfl⟩, ·⟩) (⟨_, ⟨on, .inr rfl⟩, ·⟩)
    obtain ⟨on, returns⟩ := repeats.returns t has
    refine ⟨(repeats.onBoard t _).1 on, ?_, returns.imp ?_ ?_⟩
    · have := mem_leaps.1 has.returns.1
      simp only [KnightMove]; omega
    all_goals intro e; rw [← e]; ext <;> simp only <;> omega

end Repeats

/-- 1 if the base turns at the cell. -/
def turn (x y : Int) : Int := if f.other (x, y) = back (f.one (x, y)) then 0 else 1

def overAll (g : Int → Int) : Int := total 0 f.size g

def overBands (g : Int → Int) : Int := sum f.bands fun band => total band f.width g

/-- The coefficients of 1, `t` and `t * t` in the number of turns of member `t`. -/
def cost : Int × Int × Int :=
  (f.overAll fun x => f.overAll (f.turn x),
    (f.overAll fun x => f.overBands (f.turn x)) + f.overBands fun x => f.overAll (f.turn x),
    f.overBands fun x => f.overBands (f.turn x))

variable {f} in
theorem Repeats.turns (repeats : f.Repeats) (t : Nat) :
    (repeats.member t).turns = f.cost.1 + t * f.cost.2.1 + t * (t * f.cost.2.2) := by
  have axis := repeats.apart.total_source repeats.wide (Int.le_refl 0) t
  have cells : ((repeats.member t).turns : Int) = total 0 (f.side t) fun X =>
      total 0 (f.side t) fun Y => f.turn (f.origin t (X, Y)).1 (f.origin t (X, Y)).2 := by
    simp only [TwoFactor.turns, ← sum_count, board, sum_flatMap, sum_map, total, Int.zero_add]
    refine sum_congr fun X _ => sum_congr fun Y _ => ?_
    simp only [turn, member, IsTurn, origin, Prod.ext_iff]; omega
  rw [cells]
  simp only [side, period, axis (f.turn _)]
  refine (axis fun x => f.overAll (f.turn x) + t * f.overBands (f.turn x)).trans ?_
  simp only [cost, overAll, overBands, total, sum_add, sum_mul, Int.mul_add, Int.add_assoc]

end Knight.Family
