import Knight.Fields.Charge
import Knight.Potential

/-!
# Few turns in all leave few turns inside

Under a corner potential, a turn far from the sides is a whole turn of slack. This is step 1 of
`models/fields.md` and of `models/search-by-field.md`.
-/

namespace Knight.Fields

/-- The interior's floor is 0, and each line across a side holds two turns. -/
abbrev HoldsLines (p : Potential) : Prop :=
  1 ≤ p.scale ∧ 2 ≤ p.size ∧ p.modelFloor p.size p.size = 0 ∧
  2 * p.scale ≤ (sum (List.range p.size) fun x => p.modelFloor x p.size) ∧
  2 * p.scale ≤ sum (List.range p.size) (p.modelFloor p.size)

/-- What the floors lack of `4(w + h)` turns, times the scale. -/
def deficit (p : Potential) : Int :=
  16 * p.size * p.scale -
    4 * sum (List.range p.size) fun x => sum (List.range p.size) (p.modelFloor x)

/-- The most turns that `4(w + h) - constant` in all leave for the interior. -/
def innerTurns (p : Potential) (constant : Int) : Nat := (deficit p / p.scale - constant).toNat

variable {p : Potential} {w h : Nat} {J : Moves}

theorem sum_floors (lines : HoldsLines p) (large : 2 * p.size ≤ min w h) :
    p.scale * (4 * (w + h)) - deficit p ≤ sum (board w h) (p.floor w h) := by
  obtain ⟨a, rfl⟩ : ∃ a, w = p.size + a + p.size := ⟨w - 2 * p.size, by omega⟩
  obtain ⟨b, rfl⟩ : ∃ b, h = p.size + b + p.size := ⟨h - 2 * p.size, by omega⟩
  obtain ⟨-, -, interior, bottom, left⟩ := lines
  simp only [board, sum_flatMap, sum_map, Potential.floor, p.sum_fold b (p.modelFloor _)]
  rw [p.sum_fold a fun x =>
    2 * sum (List.range p.size) (p.modelFloor x) + b * p.modelFloor x p.size]
  simp only [sum_add, sum_mul, interior, deficit]
  have := Int.mul_le_mul_of_nonneg_left bottom (Int.natCast_nonneg b)
  have := Int.mul_le_mul_of_nonneg_left left (Int.natCast_nonneg a)
  grind

theorem few_inside (lines : HoldsLines p) (large : 2 * p.size ≤ min w h) (covers : Covers w h J)
    {constant : Int} (cheap : turns w h J + constant ≤ 4 * (w + h)) :
    AtMost J (innerTurns p constant) (Deep w h p.size) := by
  intro l once inner
  let weight : Weights := fun c k => p.weight w h c (next c k)
  have total := sum_charge covers (weight := weight)
    (fun c k => by simpa only [weight, next_back] using p.weight_reverse ..) p.scale
  have slack := le_sum_of_part (least := p.scale) once (nodup_board w h)
    (f := fun c => charge p.scale (weight c) (J c) + -1 * p.floor w h c) ?inner ?rest
  case inner =>
    intro c mem
    obtain ⟨deep, bent⟩ := inner c mem
    have far (n : Nat) (x : Int) (_ : p.size ≤ x ∧ x + p.size < n) :
        p.fold n x = p.size ∧ ∀ y, p.view n x y = none := by
      simp only [Potential.fold, Potential.view]; grind
    refine ⟨mem_board.2 (by omega), ?_⟩
    simp [charge, bent, weight, Potential.weight, Potential.floor, far w c.1 (by omega),
      far h c.2 (by omega), lines.2.2.1, Potential.viewWeight, View.reverse, sum_const]
  case rest =>
    intro c mem
    have on := mem_board.1 mem
    obtain ⟨i, j, ne, eq⟩ := covers.two c on
    have := p.floor_le lines.2.1 large (covers.stays (c := c) (k := i) (by simp [eq, pair])) on
      (covers.stays (c := c) (k := j) (by simp [eq, pair])) (knightMove_iff.2 ⟨i, rfl⟩)
      (knightMove_iff.2 ⟨j, rfl⟩) (mt next_inj.1 ne)
    simp only [eq, charge_pair _ _ ne, bends_pair c ne, weight]
    omega
  rw [sum_add, sum_mul, total] at slack
  have floors := sum_floors lines large
  have := Int.mul_le_mul_of_nonneg_left cheap (Int.natCast_nonneg p.scale)
  have : l.length + constant ≤ deficit p / p.scale :=
    Int.le_ediv_of_mul_le (by omega) (by grind)
  unfold innerTurns; omega

end Knight.Fields
