import Knight.Sums

/-!
# Corner potentials

A potential gives each move a weight at one end and the opposite weight at the other. Here the
weights near the four corners, and along the four sides, are mirror images, so a cell on any board
sees what one of finitely many *model cells* sees. `models/bounds.md` explains the argument.
-/

namespace Knight

structure Potential where
  /-- What one turn costs. -/
  scale : Nat
  /-- The width of a corner square, and the depth of a side. -/
  size : Nat
  /-- Entry `d`, `i` weighs a move from depth `d` to depth `d + 1 + i`. -/
  side : List (List Int)
  /-- Entry `x`, `y`, `i` weighs the move from `(x, y)` by `steps[i]`, for `i < 4`. -/
  corner : List (List (List Int))

def steps : List Cell := [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]

/-- Along one axis: the depths of a move's two ends, if both are near the same side. -/
abbrev View := Option (Int × Int)

def View.reverse (v : View) : View := v.map fun (d, e) => (e, d)

namespace Potential

variable (p : Potential)

def sideEntry : View → Int
  | some (d, e) => if d < e then (p.side.getD d.toNat []).getD (e - d - 1).toNat 0 else 0
  | none => 0

def cornerEntry : View → View → Int
  | some (x, x'), some (y, y') =>
    ((p.corner.getD x.toNat []).getD y.toNat []).getD (steps.idxOf (x' - x, y' - y)) 0
  | _, _ => 0

def entry (u v : View) : Int := p.sideEntry u + p.sideEntry v + p.cornerEntry u v

def viewWeight (u v : View) : Int := p.entry u v - p.entry u.reverse v.reverse

/-! ## The model cells: `(x, y)` with `x, y ≤ size`, where `size` stands for "far from the side" -/

def modelView (d : Nat) (step : Int) : View :=
  if d < p.size ∧ d + step < p.size then some (d, d + step) else none

def modelWeight (x y : Nat) (s : Cell) : Int := p.viewWeight (p.modelView x s.1) (p.modelView y s.2)

def modelSteps (x y : Nat) : List Cell := steps.filter fun s => 0 ≤ x + s.1 ∧ 0 ≤ y + s.2

def charges (x y : Nat) : List Int :=
  (modelSteps x y).flatMap fun s => ((modelSteps x y).filter (· ≠ s)).map fun t =>
    p.scale * (if IsTurn s (0, 0) t then 1 else 0) + (p.modelWeight x y s + p.modelWeight x y t)

/-- The least that a model cell is charged for any two moves. -/
def modelFloor (x y : Nat) : Int := (p.charges x y).min?.getD 0

/-- The finite check: the interior's floor is 0, each line across a side holds two turns, and the
four corners hold the rest. -/
abbrev Proves (constant : Nat) : Prop :=
  2 ≤ p.size ∧ p.modelFloor p.size p.size = 0 ∧
  2 * p.scale ≤ (sum (List.range p.size) fun x => p.modelFloor x p.size) ∧
  2 * p.scale ≤ sum (List.range p.size) (p.modelFloor p.size) ∧
  p.scale * (16 * p.size - constant - 1 : Int) <
    4 * sum (List.range p.size) fun x => sum (List.range p.size) fun y => p.modelFloor x y

/-! ## The potential on a board -/

def view (n : Nat) (x x' : Int) : View :=
  if x < p.size ∧ x' < p.size then some (x, x')
  else if n - 1 - x < p.size ∧ n - 1 - x' < p.size then some (n - 1 - x, n - 1 - x')
  else none

def weight (w h : Nat) (a b : Cell) : Int := p.viewWeight (p.view w a.1 b.1) (p.view h a.2 b.2)

/-- The model's coordinate for a column or a row. -/
def fold (n : Nat) (x : Int) : Nat := min p.size (min x (n - 1 - x)).toNat

/-- The model's step for a step from `x` to `x'`: the far half of the board is mirrored. -/
def foldStep (n : Nat) (x x' : Int) : Int := if 2 * x < n then x' - x else x - x'

def floor (w h : Nat) (c : Cell) : Int := p.modelFloor (p.fold w c.1) (p.fold h c.2)

theorem view_reverse (n : Nat) (x x' : Int) : (p.view n x x').reverse = p.view n x' x := by
  simp only [view, and_comm (a := x' < _), and_comm (a := n - 1 - x' < _)]
  repeat' split
  all_goals rfl

/-- The weights cancel on every move, across the seams too. -/
theorem weight_reverse (w h : Nat) (a b : Cell) : p.weight w h b a = -p.weight w h a b := by
  simp only [weight, viewWeight, view_reverse]
  omega

theorem view_fold {n : Nat} (large : 2 * p.size ≤ n) (x x' : Int) (_ : 0 ≤ x) (_ : x < n) :
    p.view n x x' = p.modelView (p.fold n x) (foldStep n x x') := by
  simp only [view, modelView, fold, foldStep]
  repeat' split
  all_goals first | rfl | omega | (congr 2 <;> omega)

theorem step_fold {w h : Nat} (wide : 2 ≤ p.size) {a b : Cell} (ha : OnBoard w h a)
    (hb : OnBoard w h b) (move : KnightMove a b) :
    (foldStep w a.1 b.1, foldStep h a.2 b.2) ∈ modelSteps (p.fold w a.1) (p.fold h a.2) := by
  have length (n : Nat) (x x' : Int) : (foldStep n x x').natAbs = (x' - x).natAbs := by
    unfold foldStep; omega
  have stays (n : Nat) (x x' : Int) (_ : 0 ≤ x ∧ x < n) (_ : 0 ≤ x' ∧ x' < n)
      (_ : (x' - x).natAbs ≤ 2) : 0 ≤ p.fold n x + foldStep n x x' := by
    unfold fold foldStep; omega
  have listed (s t : Int) (h : s.natAbs = 1 ∧ t.natAbs = 2 ∨ s.natAbs = 2 ∧ t.natAbs = 1) :
      (s, t) ∈ steps := by
    simp only [Int.natAbs_eq_iff] at h
    rcases h with ⟨rfl | rfl, rfl | rfl⟩ | ⟨rfl | rfl, rfl | rfl⟩ <;> decide
  refine List.mem_filter.2 ⟨listed _ _ (by simpa only [length] using move), decide_eq_true ?_⟩
  exact ⟨stays _ _ _ (by omega) (by omega) (by omega), stays _ _ _ (by omega) (by omega) (by omega)⟩

/-- Whichever two moves a cell has, it is charged at least its floor. -/
theorem floor_le {w h : Nat} (wide : 2 ≤ p.size) (large : 2 * p.size ≤ min w h) {a b c : Cell}
    (ha : OnBoard w h a) (hb : OnBoard w h b) (hc : OnBoard w h c)
    (back : KnightMove b a) (forth : KnightMove b c) (different : a ≠ c) :
    p.floor w h b ≤
      p.scale * (if IsTurn a b c then 1 else 0) + (p.weight w h b a + p.weight w h b c) := by
  have same (n : Nat) (x u v : Int) : foldStep n x v = foldStep n x u ↔ u = v := by
    unfold foldStep; omega
  have straight (n : Nat) (x u v : Int) :
      0 - foldStep n x u = foldStep n x v - 0 ↔ x - u = v - x := by
    unfold foldStep; omega
  unfold floor modelFloor
  apply least_le
  refine List.mem_flatMap.2 ⟨_, p.step_fold wide hb ha back, List.mem_map.2
    ⟨_, List.mem_filter.2 ⟨p.step_fold wide hb hc forth, decide_eq_true ?_⟩, ?_⟩⟩
  · simpa only [ne_eq, Prod.ext_iff, same] using different
  · simp only [IsTurn, straight, modelWeight, weight,
      p.view_fold (Nat.le_min.1 large).1 b.1 _ hb.1 hb.2.1,
      p.view_fold (Nat.le_min.1 large).2 b.2 _ hb.2.2.1 hb.2.2.2]

/-- A line of the board is two sides' depths with `m` far cells between them. -/
theorem sum_fold (m : Nat) (f : Nat → Int) :
    (sum (List.range (p.size + m + p.size)) fun x => f (p.fold (p.size + m + p.size) x)) =
      2 * sum (List.range p.size) f + m * f p.size := by
  have piece (k : Nat) (g h : Nat → Nat) (agree : ∀ i < k, g i = h i) :
      (sum (List.range k) fun i => f (g i)) = sum (List.range k) fun i => f (h i) :=
    sum_congr fun i hi => congrArg f (agree i (List.mem_range.1 hi))
  simp only [List.range_add, sum_append, sum_map]
  rw [piece p.size _ (fun i => i) (by unfold fold; omega),
    piece m _ (fun _ => p.size) (by unfold fold; omega),
    piece p.size (fun i => p.fold _ (p.size + m + i : Nat)) (fun i => p.size - 1 - i)
      (by unfold fold; omega),
    sum_reflect, sum_const, List.length_range]
  show sum _ f + _ + _ = _
  omega

/-- Whatever pays for all the floors of the board is at least `8n - constant` turns. -/
theorem bound {n constant turns : Nat} (proves : p.Proves constant) (large : 2 * p.size ≤ n)
    (pays : sum (board n n) (p.floor n n) ≤ p.scale * turns) : 8 * n ≤ turns + constant := by
  obtain ⟨m, rfl⟩ : ∃ m, n = p.size + m + p.size := ⟨n - 2 * p.size, by omega⟩
  obtain ⟨-, interior, bottom, left, corners⟩ := proves
  simp only [board, sum_flatMap, sum_map, floor, p.sum_fold m (p.modelFloor _)] at pays
  rw [p.sum_fold m fun x => 2 * sum (List.range p.size) (p.modelFloor x) + m * p.modelFloor x p.size]
    at pays
  simp only [sum_add, sum_mul, interior] at pays
  have := Int.mul_le_mul_of_nonneg_left bottom (Int.natCast_nonneg m)
  have := Int.mul_le_mul_of_nonneg_left left (Int.natCast_nonneg m)
  have : p.scale * (8 * m + 16 * p.size - constant - 1 : Int) < p.scale * turns := by grind
  have := Int.lt_of_mul_lt_mul_left this (by omega)
  omega

end Potential

end Knight
