import Knight.Fields.Patterns

/-!
# A potential for each field

Each field has a table of weights for a corner, and one for a side. Laid round a square board they
cancel, and each cell sees what a cell of the quarter plane sees. The board is four strips, each
from one corner up to the next, and an inner square. This is step 3 of `models/fields.md`.
-/

namespace Knight.Fields

open Motion (left right shift)

/-- The weights of the moves with codes below 4. Nothing is assumed about them. -/
structure Layout where
  scale : Nat
  /-- Cells of this depth or more follow the field. -/
  depth : Nat
  /-- By the patch of the field, and then the cell. -/
  cornerEntry : Nat → Cell → Code → Int
  /-- By the patch of the field as seen from the move's column, and then the row. -/
  sideEntry : Nat → Int → Code → Int

@[inline] def layer (inside : Cell → Bool) (entry : Weights) : Weights := fun c k =>
  if inside c && inside (next c k) then
    if k < 4 then entry c k else -entry (next c k) (k + 4)
  else 0

theorem layer_cancels (inside : Cell → Bool) (entry : Weights) : Cancels (layer inside entry) := by
  intro c k
  have : k + 4 < 4 ↔ ¬k < 4 := by revert k; decide
  simp only [layer, next_back, back_back, this]
  grind

/-- The board turned by a quarter to the left. -/
def turned (n : Nat) (F : Moves) : Moves := (right (n - 1)).pull F

theorem pull_turned (n : Nat) (F : Moves) : (left (n - 1)).pull (turned n F) = F := by
  have : ∀ k : Code, k + 6 + 2 = k := by decide
  funext c k
  simp [turned, Motion.pull, this, Int.sub_sub_self]

theorem turned_four (n : Nat) (F : Moves) : turned n (turned n (turned n (turned n F))) = F := by
  have : ∀ k : Code, k + 2 + 2 + 2 + 2 = k := by decide
  funext c k
  simp [turned, Motion.pull, this, Int.sub_sub_self]

theorem turned_eq_shift (n : Nat) (F : Moves) :
    turned n F = (shift (1 - n, 0)).pull ((right 0).pull F) := by
  funext c k
  simp only [turned, Motion.pull, Motion.right_cell, Motion.shift_cell, Motion.right_code,
    Motion.shift_code]
  congr 2 <;> omega

theorem Follows.turned {n : Nat} {d : Int} {J F : Moves} (follows : Follows n n d J F) :
    Follows n n d (turned n J) (turned n F) where
  toCovers := Motion.Keeps.covers (fun c => by simp only [Motion.right_cell, OnBoard]; omega)
    follows.toCovers
  deep c deep :=
    (Motion.pull_eq _).2 (follows.deep _ (by simp only [Motion.right_cell, Deep]; omega))

/-- The field as seen from each corner. -/
def views (n : Nat) (F : Moves) : List Moves :=
  [F, turned n F, turned n (turned n F), turned n (turned n (turned n F))]

namespace Layout

variable (L : Layout)

/-- The side of a corner square. No move from it gets within `depth` of a far side. -/
def size : Nat := L.depth + 2

def corner (F : Moves) : Weights :=
  layer (fun c => c.1 < L.size ∧ c.2 < L.size) fun c => L.cornerEntry (patch F) c

def side (F : Moves) : Weights :=
  layer (·.2 < L.size) fun c => L.sideEntry (patch ((shift (c.1, 0)).pull F)) c.2

/-! ## The quarter plane -/

def modelWeight (F : Moves) : Weights := fun c k =>
  L.corner F c k + L.side F c k + (left 0).pull (L.side ((right 0).pull F)) c k

def fixed (F : Moves) (c : Cell) (k : Code) : Option Bool :=
  let far := next c k
  if far.1 < 0 ∨ far.2 < 0 then some false
  else if L.depth ≤ c.1 ∧ L.depth ≤ c.2 then some (F c k)
  else if L.depth ≤ far.1 ∧ L.depth ≤ far.2 then some (F far (k + 4))
  else none

def floor (F : Moves) (c : Cell) : Int := leastCharge L.scale (L.fixed F c) (L.modelWeight F c)

def cornerFloor (F : Moves) : Int := sum (board L.size L.size) (L.floor F)

def lineFloor (F : Moves) : Int := sum (List.range L.size) fun y => L.floor F (L.size, y)

variable {L} {F J : Moves} {n : Nat} {c : Cell}

theorem corner_zero (far : L.size ≤ c.1 ∨ L.size ≤ c.2) (k : Code) : L.corner F c k = 0 := by
  simp only [corner, layer]; grind

theorem side_zero (far : L.size ≤ c.2) (k : Code) : L.side F c k = 0 := by
  simp only [side, layer]; grind

theorem side_shift (x : Int) (c : Cell) (k : Code) :
    L.side ((shift (x, 0)).pull F) c k = L.side F (x + c.1, c.2) k := by
  have (y : Int) : (shift (y, 0)).pull ((shift (x, 0)).pull F) = (shift (x + y, 0)).pull F := by
    funext c k; simp [Motion.pull, Int.add_assoc]
  simp only [side, layer, this, next, Int.add_assoc]
  rfl

/-- Beyond the corner, a shift along the side is a shift of the field. -/
theorem model_shift (x : Nat) (beyond : L.size ≤ c.1) :
    L.fixed F (x + c.1, c.2) = L.fixed ((shift (x, 0)).pull F) c ∧
      L.modelWeight F (x + c.1, c.2) = L.modelWeight ((shift (x, 0)).pull F) c := by
  constructor <;> funext k
  · have := step_short k
    simp only [fixed, next, Motion.pull, Motion.shift_cell, Motion.shift_code, size] at *
    grind
  · simp only [modelWeight, Motion.pull, Motion.left_cell]
    rw [corner_zero (.inl (by simp; omega)), corner_zero (.inl beyond),
      side_zero (c := (0 - c.2, _)) (by simp; omega), side_zero (c := (0 - c.2, _)) beyond,
      side_shift]

/-- Every line across a side is the first one, under a shift of the field. -/
theorem floor_shift (x : Nat) (y : Int) :
    L.floor F (L.size + x, y) = L.floor ((shift (x, 0)).pull F) (L.size, y) := by
  have same := model_shift (L := L) (F := F) (c := (L.size, y)) x (Int.le_refl _)
  rw [floor, Int.add_comm, same.1, same.2, floor]

/-! ## The board -/

variable (L) in
def weight (n : Nat) (F : Moves) : Weights :=
  let own (F : Moves) (rest : Weights) : Weights := fun c k =>
    L.corner F c k + L.side F c k + (left (n - 1)).pull rest c k
  own F <| own (turned n F) <| own (turned n (turned n F)) <|
    own (turned n (turned n (turned n F))) fun _ _ => 0

theorem weight_cancels : Cancels (L.weight n F) := by
  have step {F : Moves} {rest : Weights} (cancels : Cancels rest) :
      Cancels fun c k => L.corner F c k + L.side F c k + (left (n - 1)).pull rest c k := by
    intro c k
    simp only [corner, side, layer_cancels _ _ c k, Motion.cancels_pull _ cancels c k]
    omega
  exact step (step (step (step fun _ _ => rfl)))

theorem charge_turned (c : Cell) :
    charge L.scale (L.weight n (turned n F) (n - 1 - c.2, c.1)) (turned n J (n - 1 - c.2, c.1)) =
      charge L.scale (L.weight n F c) (J c) := by
  rw [← Motion.left_cell, ← Motion.charge_pull, pull_turned]
  have : ∀ k : Code, k + 6 + 6 + 6 + 6 = k := by decide
  congr 1; funext k
  simp only [weight, turned_four, Motion.pull, Motion.left_cell, Motion.left_code, this,
    Int.sub_sub_self, show (c.1, c.2) = c from rfl]
  omega

theorem weight_eq_model (large : 2 * L.size ≤ n) (strip : OnBoard (n - L.size) L.size c) :
    L.weight n F c = L.modelWeight F c := by
  funext k
  simp only [weight, modelWeight, Motion.pull, Motion.left_cell, Motion.left_code]
  simp (disch := simp only; omega) only [corner_zero, side_zero]
  rw [turned_eq_shift, side_shift, show 1 - n + (n - 1 - c.2) = 0 - c.2 by omega]
  simp only [Int.add_zero, Int.zero_add]

theorem obeys_fixed (large : 2 * L.size ≤ n) (follows : Follows n n L.depth J F)
    (strip : OnBoard (n - L.size) L.size c) (k : Code) (used : Bool)
    (known : L.fixed F c k = some used) : used = J c k := by
  have := step_short k
  have stays := follows.stays (c := c) (k := k)
  have near := fun deep => congrFun (follows.deep c deep) k
  have far := fun deep => congrFun (follows.deep (next c k) deep) (k + 4)
  rw [follows.agrees] at far
  simp only [fixed, next, size, Deep, OnBoard] at *
  grind

theorem floor_le (large : 2 * L.size ≤ n) (follows : Follows n n L.depth J F)
    (strip : OnBoard (n - L.size) L.size c) :
    L.floor F c ≤ charge L.scale (L.weight n F c) (J c) :=
  weight_eq_model large strip ▸
    leastCharge_le _ _ (follows.two c (by omega)) (obeys_fixed large follows strip)

/-- The floors of the strip along the bottom, and 0 elsewhere. -/
def stripFloor (L : Layout) (n : Nat) (F : Moves) (c : Cell) : Int :=
  if OnBoard (n - L.size) L.size c then L.floor F c else 0

theorem sum_stripFloor (large : 2 * L.size ≤ n)
    (lines : ∀ x : Nat, 2 * L.scale ≤ L.lineFloor ((shift (x, 0)).pull F)) :
    L.cornerFloor F + (n - 2 * L.size) * (2 * L.scale) ≤ sum (board n n) (L.stripFloor n F) := by
  have part := sum_part (nodup_board (n - L.size) L.size) (nodup_board n n)
    (fun c mem => by rw [mem_board] at *; omega) (L.floor F)
  simp only [mem_board] at part
  refine Int.le_trans ?_ (Int.le_of_eq part)
  have rest := sum_le fun x (_ : x ∈ List.range (n - 2 * L.size)) => lines x
  rw [sum_const, List.length_range, Int.natCast_sub large] at rest
  rw [show n - L.size = L.size + (n - 2 * L.size) by omega]
  simp only [cornerFloor, board, sum_flatMap, sum_map]
  rw [List.range_add, sum_append, sum_map]
  simp only [Int.natCast_add, floor_shift]
  exact Int.add_le_add_left rest _

theorem strips_le (large : 2 * L.size ≤ n) (follows : Follows n n L.depth J F)
    (on : OnBoard n n c) :
    let ρ := (left (n - 1)).cell
    L.stripFloor n F c + L.stripFloor n (turned n F) (ρ c) +
      L.stripFloor n (turned n (turned n F)) (ρ (ρ c)) +
      L.stripFloor n (turned n (turned n (turned n F))) (ρ (ρ (ρ c))) ≤
        charge L.scale (L.weight n F c) (J c) := by
  intro ρ
  have first := floor_le (c := c) large follows
  have second := floor_le (c := ρ c) large follows.turned
  have third := floor_le (c := ρ (ρ c)) large follows.turned.turned
  have fourth := floor_le (c := ρ (ρ (ρ c))) large follows.turned.turned.turned
  have inner (deep : Deep n n L.size c) : 0 ≤ charge L.scale (L.weight n F c) (J c) := by
    have zero : L.weight n F c = fun _ => 0 := by
      funext k
      simp only [weight, Motion.pull, Motion.left_cell]
      simp (disch := (try simp only); omega) only [corner_zero, side_zero, Int.add_zero]
    simp only [zero, charge, ite_self, sum_const]
    split <;> omega
  simp only [ρ, Motion.left_cell] at second third fourth ⊢
  rw [charge_turned c] at second
  rw [charge_turned (_, _), charge_turned c] at third
  rw [charge_turned (_, _), charge_turned (_, _), charge_turned c] at fourth
  simp only [stripFloor, OnBoard, Deep] at *
  grind

variable (L) in
/-- A cell's charge, less the floor that it has in its strip. -/
def slack (n : Nat) (F J : Moves) (c : Cell) : Int :=
  let ρ := (left (n - 1)).cell
  charge L.scale (L.weight n F c) (J c) + -1 *
    (L.stripFloor n F c + L.stripFloor n (turned n F) (ρ c) +
      L.stripFloor n (turned n (turned n F)) (ρ (ρ c)) +
      L.stripFloor n (turned n (turned n (turned n F))) (ρ (ρ (ρ c))))

theorem slack_nonneg (large : 2 * L.size ≤ n) (follows : Follows n n L.depth J F)
    (on : OnBoard n n c) : 0 ≤ L.slack n F J c := by
  have := strips_le large follows on
  simp only [slack] at *
  omega

theorem left_keeps (n : Nat) : (left (n - 1)).Keeps n n := fun c => by
  simp only [Motion.left_cell, OnBoard]; omega

/-- The turns pay for the four corners, the lines between them, and all slack. -/
theorem sum_slack (large : 2 * L.size ≤ n) (follows : Follows n n L.depth J F)
    (lines : ∀ G ∈ views n F, ∀ x : Nat, 2 * L.scale ≤ L.lineFloor ((shift (x, 0)).pull G)) :
    sum (views n F) L.cornerFloor + 4 * ((n - 2 * L.size) * (2 * L.scale)) +
      sum (board n n) (L.slack n F J) ≤ L.scale * turns n n J := by
  have keeps := left_keeps n
  unfold slack
  rw [sum_add, sum_mul, sum_charge follows.toCovers weight_cancels, sum_add, sum_add, sum_add,
    keeps.sum_eq fun c => L.stripFloor _ _ (Motion.cell _ (Motion.cell _ c)),
    keeps.sum_eq fun c => L.stripFloor _ _ (Motion.cell _ c),
    keeps.sum_eq fun c => L.stripFloor _ _ (Motion.cell _ c),
    keeps.sum_eq, keeps.sum_eq, keeps.sum_eq]
  have strips := sum_le fun G view => sum_stripFloor large (lines G view)
  simp only [views, sum_cons, sum_nil] at strips ⊢
  omega

theorem sum_slack_nonneg (large : 2 * L.size ≤ n) (follows : Follows n n L.depth J F) :
    0 ≤ sum (board n n) (L.slack n F J) := by
  simpa [sum_const] using sum_le fun c mem => slack_nonneg large follows (mem_board.1 mem)

end Layout

end Knight.Fields
