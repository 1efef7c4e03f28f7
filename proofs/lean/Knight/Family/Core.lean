import Knight.Family.Member

/-!
# Only the ring matters

The core of a member is the square of the columns and rows that lie in or between the bands, and the
other cells are the ring. If the core is straight, each of its cells is joined to the ring, and two
cells of the core are joined if one points at the other. So a line is enough to name a chord. See
section 2 of `models/families.md`.
-/

namespace Knight.Family

variable (f : Family)

def low : Int := f.bands.headD 0

def high : Int := f.bands.getLastD 0 + f.width

abbrev Middle (x : Int) : Prop := f.low ≤ x ∧ x < f.high

structure Straight : Prop extends f.Repeats where
  middle : Apart f.width f.low f.high f.bands
  within : 0 ≤ f.low ∧ f.low < f.high ∧ f.high ≤ f.size
  straight : ∀ c ∈ board f.size f.size, f.Middle c.1 → f.Middle c.2 → f.other c = back (f.one c)

abbrev InCore (t : Nat) (c : Cell) : Prop :=
  (f.low ≤ c.1 ∧ c.1 < f.high + t * f.period) ∧ f.low ≤ c.2 ∧ c.2 < f.high + t * f.period

/-- The same for all cells on one line of the direction `v`. -/
def place (v c : Cell) : Int := c.1 * v.2 - c.2 * v.1

/-- The set holds both ends of each move of member `t`, or neither. -/
def Respects (t : Nat) (set : Cell → Prop) : Prop :=
  ∀ c v, f.Has (f.origin t c) v → (set (land c v) ↔ set c)

/-- Of a leap and the leap back, the one that goes right. -/
def rightward (v : Cell) : Cell := if 0 < v.1 then v else back v

theorem rightward_cases {v : Cell} (isLeap : v ∈ steps) :
    rightward v = (1, 2) ∨ rightward v = (2, 1) ∨ rightward v = (2, -1) ∨ rightward v = (1, -2) := by
  revert v; decide

namespace Straight

variable {f} (straight : f.Straight) {t : Nat} {set : Cell → Prop} {c v : Cell}
include straight

theorem inCore : f.InCore t c ↔ f.Middle (f.origin t c).1 ∧ f.Middle (f.origin t c).2 := by
  simp only [Middle, straight.middle.source_between straight.wide (Int.natCast_nonneg t), InCore,
    period, Int.natCast_mul]

theorem core_onBoard (core : f.InCore t c) : OnBoard f.size f.size (f.origin t c) := by
  have := straight.inCore.1 core
  have := straight.within
  simp only [OnBoard, Middle] at *; omega

theorem both (core : f.InCore t c) (has : f.Has (f.origin t c) v) : f.Has (f.origin t c) (back v) := by
  have middle := straight.inCore.1 core
  have e := straight.straight _ (mem_board.2 has.1) middle.1 middle.2
  refine ⟨has.1, ?_⟩
  rcases has.2 with rfl | rfl <;> simp [e, back]

theorem has_rightward (core : f.InCore t c) (has : f.Has (f.origin t c) v) :
    f.Has (f.origin t c) (rightward v) := by
  unfold rightward; split
  · exact has
  · exact straight.both core has

theorem onward (has : f.Has (f.origin t c) v) (core : f.InCore t (land c v)) :
    f.Has (f.origin t (land c v)) v := by
  simpa only [back, Int.neg_neg] using straight.both core (straight.returns t has)

variable (respects : f.Respects t set)
include respects

/-- Going right from any cell leads into the ring. -/
theorem reaches_ring (on : OnBoard f.size f.size (f.origin t c)) :
    ∃ r, OnBoard f.size f.size (f.origin t r) ∧ ¬f.InCore t r ∧ (set r ↔ set c) := by
  induction room : (f.high + t * f.period - c.1).toNat using Nat.strongRecOn generalizing c with
  | _ _ further
  by_cases core : f.InCore t c
  · have first : f.Has (f.origin t c) (f.one (f.origin t c)) := ⟨on, .inl rfl⟩
    have has := straight.has_rightward core first
    have right : 0 < (rightward (f.one (f.origin t c))).1 := by
      rcases rightward_cases first.returns.1 with e | e | e | e <;> simp [e]
    obtain ⟨r, on, ring, same⟩ :=
      further _ (by simp only; omega) (straight.returns t has).1 rfl
    exact ⟨r, on, ring, same.trans (respects _ _ has)⟩
  · exact ⟨c, on, core, Iff.rfl⟩

/-- The core is convex, so the cells between two of its cells are straight too. -/
theorem along {d : Cell} (right : v = (1, 2) ∨ v = (2, 1) ∨ v = (2, -1) ∨ v = (1, -2))
    (has : f.Has (f.origin t c) v) (start : f.InCore t c) (finish : f.InCore t d)
    (line : place v c = place v d) (order : c.1 ≤ d.1) : set d ↔ set c := by
  induction room : (d.1 - c.1).toNat using Nat.strongRecOn generalizing c with | _ _ further
  by_cases there : c = d
  · rw [there]
  have next : f.InCore t (land c v) ∧ place v (land c v) = place v d ∧ c.1 + v.1 ≤ d.1 ∧ 0 < v.1 := by
    rw [Prod.ext_iff] at there
    clear further has
    rcases right with rfl | rfl | rfl | rfl <;> simp only [place, InCore] at * <;> omega
  exact (further _ (by simp only; omega) (straight.onward has next.1) next.1 next.2.1 next.2.2.1
    rfl).trans (respects _ _ has)

/-- A leap into the core lies on the only chord of its line. -/
theorem chord (has : f.Has (f.origin t c) v) (core : f.InCore t (land c v)) :
    (∃ d, f.InCore t d ∧ f.Has (f.origin t d) (rightward v) ∧
      place (rightward v) d = place (rightward v) c ∧ set d) ↔ set c := by
  have next := straight.has_rightward core (straight.onward has core)
  have right := rightward_cases has.returns.1
  have line : place (rightward v) (land c v) = place (rightward v) c := by
    simp only [rightward, place]; split <;> grind only
  rw [← respects c v has]
  refine ⟨fun ⟨d, inside, theirs, same, held⟩ => ?_, fun held => ⟨_, core, next, line, held⟩⟩
  rcases Int.le_total (land c v).1 d.1 with order | order
  · exact (straight.along respects right next core inside (line.trans same.symm) order).1 held
  · exact (straight.along respects right theirs inside core (same.trans line.symm) order).2 held

end Straight

end Knight.Family
