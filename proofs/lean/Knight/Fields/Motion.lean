import Knight.Fields.Charge

/-!
# Shifts, turns and reflections of the plane

A motion carries moves to moves. So anything that is given for each cell and code, such as a
2-factor, a field or weights, can be *pulled* through it, to be seen from another place.
-/

namespace Knight.Fields

/-- Exchange the axes if `swap`, and then reverse those that are named. -/
structure Facing where
  (swap flipX flipY : Bool)
  deriving DecidableEq

def Facing.all : List Facing :=
  [false, true].flatMap fun s => [false, true].flatMap fun x => [false, true].map (⟨s, x, ·⟩)

theorem Facing.mem_all : ∀ f, f ∈ Facing.all := fun ⟨s, x, y⟩ => by revert s x y; decide

def Facing.code (f : Facing) (k : Code) : Code :=
  let k := if f.swap then 1 - k else k
  let k := if f.flipX then 7 - k else k
  if f.flipY then 3 - k else k

def Facing.inverse (f : Facing) : Facing := if f.swap then ⟨true, f.flipY, f.flipX⟩ else f

structure Motion extends Facing where
  /-- The image of `(0, 0)`. -/
  origin : Cell

namespace Motion

def cell (g : Motion) (c : Cell) : Cell :=
  let x := if g.swap then c.2 else c.1
  let y := if g.swap then c.1 else c.2
  (g.origin.1 + if g.flipX then -x else x, g.origin.2 + if g.flipY then -y else y)

def pull {α : Type} (g : Motion) (J : Cell → Code → α) : Cell → Code → α :=
  fun c k => J (g.cell c) (g.code k)

def inverse (g : Motion) : Motion :=
  ⟨g.toFacing.inverse, cell ⟨g.toFacing.inverse, (0, 0)⟩ (-g.origin.1, -g.origin.2)⟩

def shift (origin : Cell) : Motion := ⟨⟨false, false, false⟩, origin⟩

/-- A quarter-turn to the left, and then a shift to the right. -/
def left (x : Int) : Motion := ⟨⟨true, true, false⟩, (x, 0)⟩

/-- The inverse of `left y`. -/
def right (y : Int) : Motion := ⟨⟨true, false, true⟩, (0, y)⟩

@[simp] theorem shift_cell (o c : Cell) : (shift o).cell c = (o.1 + c.1, o.2 + c.2) := rfl

@[simp] theorem left_cell (x : Int) (c : Cell) : (left x).cell c = (x - c.2, c.1) := by
  simp [left, cell, Int.sub_eq_add_neg]

@[simp] theorem right_cell (y : Int) (c : Cell) : (right y).cell c = (c.2, y - c.1) := by
  simp [right, cell, Int.sub_eq_add_neg]

@[simp] theorem shift_code (o : Cell) (k : Code) : (shift o).code k = k := rfl

@[simp] theorem left_code (x : Int) : ∀ k, (left x).code k = k + 6 := by
  simp only [left]; decide

@[simp] theorem right_code (y : Int) : ∀ k, (right y).code k = k + 2 := by
  simp only [right]; decide

variable (g : Motion)

@[simp] theorem inverse_cell (c : Cell) : g.inverse.cell (g.cell c) = c := by
  obtain ⟨⟨_ | _, _ | _, _ | _⟩, o⟩ := g <;> simp [inverse, Facing.inverse, cell, Prod.ext_iff] <;>
    omega

@[simp] theorem cell_inverse (c : Cell) : g.cell (g.inverse.cell c) = c := by
  obtain ⟨⟨_ | _, _ | _, _ | _⟩, o⟩ := g <;> simp [inverse, Facing.inverse, cell, Prod.ext_iff] <;>
    omega

theorem cell_inj (a b : Cell) (eq : g.cell a = g.cell b) : a = b := by
  simpa using congrArg g.inverse.cell eq

@[simp] theorem inverse_code (k : Code) : g.inverse.code (g.code k) = k := by
  obtain ⟨⟨s, x, y⟩, o⟩ := g
  simp only [inverse]; revert s x y k; decide

@[simp] theorem code_inverse (k : Code) : g.code (g.inverse.code k) = k := by
  obtain ⟨⟨s, x, y⟩, o⟩ := g
  simp only [inverse]; revert s x y k; decide

theorem code_back (k : Code) : g.code (k + 4) = g.code k + 4 := by
  obtain ⟨⟨s, x, y⟩, o⟩ := g
  simp only; revert s x y k; decide

theorem cell_next (c : Cell) (k : Code) : g.cell (next c k) = next (g.cell c) (g.code k) := by
  have step : ∀ s x y k, (dx (Facing.code ⟨s, x, y⟩ k), dy (Facing.code ⟨s, x, y⟩ k)) =
      cell ⟨⟨s, x, y⟩, (0, 0)⟩ (dx k, dy k) := by decide
  obtain ⟨⟨s, x, y⟩, o⟩ := g
  have := step s x y k
  cases s <;> cases x <;> cases y <;> simp [cell, next] at this ⊢ <;> omega

theorem pull_eq {J F : Moves} {c : Cell} :
    g.pull J c = g.pull F c ↔ J (g.cell c) = F (g.cell c) := by
  simp only [funext_iff, pull]
  exact ⟨fun eq k => by simpa using eq (g.inverse.code k), fun eq k => eq _⟩

@[simp] theorem inverse_pull (J : Moves) : g.inverse.pull (g.pull J) = J := by
  funext c k; simp [pull]

@[simp] theorem pull_inverse (J : Moves) : g.pull (g.inverse.pull J) = J := by
  funext c k; simp [pull]

theorem bends_pull (J : Moves) (c : Cell) : bends (g.pull J c) = bends (J (g.cell c)) := by
  rw [Bool.eq_iff_iff]
  simp only [bends_iff, pull, code_back]
  exact ⟨fun ⟨_, ne⟩ => ⟨_, ne⟩, fun ⟨k, ne⟩ => ⟨g.inverse.code k, by simpa using ne⟩⟩

theorem isPair_pull {J : Moves} {c : Cell} (two : IsPair (J (g.cell c))) : IsPair (g.pull J c) := by
  obtain ⟨i, j, ne, eq⟩ := two
  refine ⟨g.inverse.code i, g.inverse.code j, fun same => ne ?_, funext fun k => ?_⟩
  · simpa using congrArg g.code same
  · have := g.inverse_code
    have := g.code_inverse
    simp only [pull, eq, pair]; grind

theorem agrees_pull {J : Moves} (agrees : Agrees J) : Agrees (g.pull J) := fun c k => by
  simp only [pull, cell_next, code_back, agrees _ _]

theorem cancels_pull {weight : Weights} (cancels : Cancels weight) : Cancels (g.pull weight) :=
  fun c k => by simp only [pull, cell_next, code_back, cancels _ _]

theorem atMost_pull {J : Moves} {t : Nat} {R S : Cell → Prop} (few : AtMost J t R)
    (part : ∀ c, S c → R (g.cell c)) : AtMost (g.pull J) t S := fun l once all => by
  simpa using few (l.map g.cell) (nodup_map once g.cell_inj) (List.forall_mem_map.2 fun c mem =>
    ⟨part c (all c mem).1, g.bends_pull J c ▸ (all c mem).2⟩)

theorem charge_pull (scale : Int) (weight : Weights) (J : Moves) (c : Cell) :
    charge scale (g.pull weight c) (g.pull J c) =
      charge scale (weight (g.cell c)) (J (g.cell c)) := by
  have all : (codes.map g.code).Perm codes := by
    obtain ⟨⟨s, x, y⟩, o⟩ := g
    simp only; revert s x y; decide
  rw [charge, charge, bends_pull]
  congr 1
  rw [← sum_perm all fun k => if J (g.cell c) k then _ else _, sum_map]
  rfl

/-- The motion is a symmetry of the board. -/
def Keeps (w h : Nat) : Prop := ∀ c, OnBoard w h (g.cell c) ↔ OnBoard w h c

variable {g} {w h : Nat}

theorem Keeps.sum_eq (keeps : g.Keeps w h) (f : Cell → Int) :
    (sum (board w h) fun c => f (g.cell c)) = sum (board w h) f := by
  rw [← sum_map]
  refine sum_support (nodup_map (nodup_board w h) g.cell_inj) (nodup_board w h) fun c _ => ?_
  simp only [List.mem_map, mem_board]
  exact ⟨fun ⟨a, on, eq⟩ => eq ▸ (keeps a).2 on,
    fun on => ⟨g.inverse.cell c, (keeps _).1 (by simpa using on), by simp⟩⟩

theorem Keeps.covers (keeps : g.Keeps w h) {J : Moves} (covers : Covers w h J) :
    Covers w h (g.pull J) where
  agrees := g.agrees_pull covers.agrees
  two c on := g.isPair_pull (covers.two _ ((keeps c).2 on))
  inside c _ used := (keeps c).1 (covers.inside _ _ used)

theorem Keeps.turns_eq (keeps : g.Keeps w h) (J : Moves) : turns w h (g.pull J) = turns w h J := by
  have := keeps.sum_eq fun c => if bends (J c) then 1 else 0
  simp only [sum_count, Bool.decide_eq_true] at this
  simp only [turns, bends_pull]
  omega

end Motion

end Knight.Fields
