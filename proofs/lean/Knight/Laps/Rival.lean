import Knight.Fields.Layers
import Knight.Laps.Layer

/-!
# A rival, as each corner sees it

A rival follows a field, and its slack is within an allowance. Near a corner, the slacks of its
pairs are those of the quarter plane. This is step 2 of `models/formula.md`.
-/

namespace Knight.Laps

open Fields
open Motion (left right shift)

structure Rival (L : Layout) (n : Nat) (most : Int) (F J : Moves) : Prop where
  large : 2 * L.size + 10 ≤ n
  follows : Follows n n L.depth J F
  within : sum (board n n) (L.slack n F J) ≤ most

/-- From the coordinates of a corner to the board's. The corners are counted anticlockwise. -/
def corner (n : Nat) (leg : Int) : Motion :=
  if leg % 4 = 0 then shift (0, 0)
  else if leg % 4 = 1 then left (n - 1)
  else if leg % 4 = 2 then ⟨⟨false, true, true⟩, (n - 1, n - 1)⟩
  else right (n - 1)

def view (n : Nat) (leg : Int) (J : Moves) : Moves := (corner n leg).pull J

theorem leg_cases (leg : Int) : leg % 4 = 0 ∨ leg % 4 = 1 ∨ leg % 4 = 2 ∨ leg % 4 = 3 := by omega

theorem view_mod (n : Nat) (leg : Int) (J : Moves) : view n (leg % 4) J = view n leg J := by
  simp only [view, corner, Int.emod_emod]

@[simp] theorem view_zero (n : Nat) (J : Moves) : view n 0 J = J := by
  funext c k; simp [view, corner, Motion.pull]

theorem corner_cell (n : Nat) (leg : Int) (c : Cell) : (corner n leg).cell c =
    if leg % 4 = 0 then c else if leg % 4 = 1 then (n - 1 - c.2, c.1)
    else if leg % 4 = 2 then (n - 1 - c.1, n - 1 - c.2) else (c.2, n - 1 - c.1) := by
  rcases leg_cases leg with eq | eq | eq | eq <;>
    simp [corner, eq, Motion.cell, shift, left, right, Int.sub_eq_add_neg]

theorem corner_code (n : Nat) (leg : Int) :
    ∀ k, (corner n leg).code k = if leg % 4 = 0 then k
      else if leg % 4 = 1 then k + 6 else if leg % 4 = 2 then k + 4 else k + 2 := by
  rcases leg_cases leg with eq | eq | eq | eq <;> simp [corner, eq]
  decide

theorem turned_view (n : Nat) (leg : Int) (J : Moves) :
    turned n (view n (leg + 1) J) = view n leg J := by
  have round : ∀ k : Code, k + 2 + 6 = k ∧ k + 2 + 4 = k + 6 ∧ k + 2 + 2 = k + 4 := by decide
  funext c k
  simp only [turned, view, Motion.pull, corner_cell, corner_code, Int.add_emod leg 1 4]
  rcases leg_cases leg with eq | eq | eq | eq <;> simp [eq, round, Int.sub_sub_self]

/-- The pairs of a cell along the bottom of the quarter plane. -/
def stripOptions (L : Layout) (F : Moves) : Options := fun c =>
  let weight := Vector.ofFn (L.modelWeight F c)
  let floor := leastCharge L.scale (L.fixed F c) (weight[·])
  (pairsWith (L.fixed F c)).map fun m => (pack m, (charge L.scale (weight[·]) m - floor).toNat)

/-- The left side is the bottom side of the corner before. -/
def options (L : Layout) (F : Moves) : Options := fun c =>
  if c.2 < L.size then stripOptions L F c else
  (stripOptions L ((shift (-c.2 - L.size, 0)).pull ((right 0).pull F)) (L.size, c.1)).map
    fun option => (turn 6 option.1, option.2)

variable {L : Layout} {n : Nat} {most : Int} {F J : Moves} {c : Cell}

theorem slack_turned (c : Cell) :
    L.slack n (turned n F) (turned n J) (n - 1 - c.2, c.1) = L.slack n F J c := by
  simp only [Layout.slack, Layout.charge_turned, turned_four, Motion.left_cell, Int.sub_sub_self,
    show (c.1, c.2) = c from rfl]
  omega

/-- The slack of a region. -/
noncomputable def slackOf (L : Layout) (n : Nat) (F J : Moves) (region : Cell → Prop) : Int :=
  open Classical in sum (board n n) fun c => if region c then L.slack n F J c else 0

theorem slackOf_turned (region : Cell → Prop) :
    slackOf L n (turned n F) (turned n J) region = slackOf L n F J fun c =>
      region (n - 1 - c.2, c.1) := by
  rw [slackOf, ← (Layout.left_keeps n).sum_eq]
  simp only [Motion.left_cell, slack_turned, slackOf]
  exact sum_congr fun c _ => by split <;> simp_all

namespace Rival

variable (rival : Rival L n most F J)
include rival

theorem turned : Rival L n most (turned n F) (turned n J) :=
  ⟨rival.large, rival.follows.turned, by
    rw [← (Layout.left_keeps n).sum_eq]
    simpa only [Motion.left_cell, slack_turned] using rival.within⟩

theorem view (leg : Int) : Rival L n most (view n leg F) (view n leg J) := by
  have back {leg : Int} (later : Rival L n most (Laps.view n (leg + 1) F) (Laps.view n (leg + 1) J)) :
      Rival L n most (Laps.view n leg F) (Laps.view n leg J) := by
    simpa only [turned_view] using later.turned
  have last : Rival L n most (Laps.view n 4 F) (Laps.view n 4 J) := by
    rw [← view_mod, ← view_mod n 4 J]; simpa using rival
  rw [← view_mod, ← view_mod n leg J]
  rcases leg_cases leg with eq | eq | eq | eq <;> rw [eq]
  · simpa using rival
  · exact back (back (back last))
  · exact back (back last)
  · exact back last

theorem slack_nonneg (on : OnBoard n n c) : 0 ≤ L.slack n F J c :=
  Layout.slack_nonneg (by have := rival.large; omega) rival.follows on

theorem strip_priced (strip : OnBoard (n - L.size) L.size c) :
    Priced (stripOptions L F) J (L.slack n F J) c := by
  have large : 2 * L.size ≤ n := by have := rival.large; omega
  have nonneg := rival.slack_nonneg (c := c) (by omega)
  have eq : L.slack n F J c = charge L.scale (L.modelWeight F c) (J c) - L.floor F c := by
    simp only [Layout.slack, Layout.stripFloor, Motion.left_cell, Layout.weight_eq_model large strip]
    rw [if_pos strip, if_neg (by simp only [OnBoard]; omega), if_neg (by simp only [OnBoard]; omega),
      if_neg (by simp only [OnBoard]; omega)]
    omega
  refine ⟨_, List.mem_map.2 ⟨J c, mem_pairsWith (rival.follows.two c (by omega))
    (Layout.obeys_fixed large rival.follows strip), rfl⟩, ?_⟩
  simp only [Fin.getElem_fin, Vector.getElem_ofFn, Fin.eta]
  change ((charge L.scale (L.modelWeight F c) (J c) - L.floor F c).toNat : Int) ≤ _
  omega

/-- A cell of the side is priced by the field as seen from its column. -/
theorem side_priced (x : Nat) (beyond : L.size ≤ c.1)
    (strip : OnBoard (n - L.size) L.size (x + c.1, c.2)) :
    Priced (stripOptions L ((shift (x, 0)).pull F)) ((shift (x, 0)).pull J)
      (fun c => L.slack n F J (x + c.1, c.2)) c := by
  have same := Layout.model_shift (F := F) x beyond
  have priced := rival.strip_priced strip
  simp only [Priced, stripOptions, same.1, same.2] at priced
  rwa [Priced, show (shift (x, 0)).pull J c = J (x + c.1, c.2) by funext k; simp [Motion.pull]]

theorem priced (near : OnBoard (n - L.size) (n - L.size) c) (ring : c.1 < L.size ∨ c.2 < L.size) :
    Priced (options L F) J (L.slack n F J) c := by
  unfold Priced options
  split
  · exact rival.strip_priced (by omega)
  obtain ⟨x, far⟩ : ∃ x : Nat, (x + L.size : Int) = n - 1 - c.2 :=
    ⟨(n - 1 - c.2 - L.size).toNat, by omega⟩
  obtain ⟨price, mem, le⟩ := rival.turned.side_priced (c := (L.size, c.1)) x (Int.le_refl _)
    (by simp only [OnBoard]; omega)
  have field : (shift (x, 0)).pull (Fields.turned n F) =
      (shift (-c.2 - L.size, 0)).pull ((right 0).pull F) := by
    funext u k
    simp only [turned_eq_shift, Motion.pull, Motion.shift_cell, Motion.shift_code]
    congr 3 <;> omega
  simp only [far, slack_turned] at le
  refine ⟨price, List.mem_map.2 ⟨_, field ▸ mem, ?_⟩, le⟩
  have round : ∀ k : Code, k + 6 + 2 = k := by decide
  simp [turn, Motion.pull, Fields.turned, far, round, Int.sub_sub_self]

theorem slackOf_nonneg (region : Cell → Prop) : 0 ≤ slackOf L n F J region := by
  refine Int.le_trans (by simp [sum_const]) (sum_le (f := fun _ => 0) fun c mem => ?_)
  have := rival.slack_nonneg (mem_board.1 mem)
  split <;> omega

theorem slackOf_le (region : Cell → Prop) : slackOf L n F J region ≤ most := by
  refine Int.le_trans (sum_le fun c mem => ?_) rival.within
  have := rival.slack_nonneg (mem_board.1 mem)
  split <;> omega

theorem slackOf_add {old new : Cell → Prop} {cells : List Cell} (once : cells.Nodup)
    (grows : ∀ c, old c → new c) (added : ∀ c ∈ cells, OnBoard n n c ∧ ¬old c ∧ new c) :
    slackOf L n F J old + sum cells (L.slack n F J) ≤ slackOf L n F J new := by
  rw [sum_part once (nodup_board n n) fun c mem => mem_board.2 (added c mem).1, slackOf, ← sum_add]
  refine sum_le fun c mem => ?_
  have := rival.slack_nonneg (mem_board.1 mem)
  have := grows c
  have := added c
  grind

/-- The corner and the side after it, up to the next leg. -/
abbrev _root_.Knight.Laps.InLeg (L : Layout) (n : Nat) (c : Cell) : Prop :=
  c.1 < L.size ∧ c.2 < L.size + 2 ∨ c.1 + L.size + 2 < n ∧ c.2 < L.size

/-- The legs do not overlap. -/
theorem legs_le :
    let leg (i : Int) := slackOf L n (Laps.view n i F) (Laps.view n i J) (InLeg L n)
    leg 0 + leg 1 + leg 2 + leg 3 ≤ most := by
  intro leg
  have last := rival.view 3
  have back (i : Int) (region : Cell → Prop) : slackOf L n (Laps.view n i F) (Laps.view n i J)
    region =
      slackOf L n (Laps.view n (i + 1) F) (Laps.view n (i + 1) J) fun c =>
        region (n - 1 - c.2, c.1) := by
    rw [← slackOf_turned, turned_view, turned_view]
  have one := back 0
  have two := back 1
  have three := back 2
  simp only [Int.reduceAdd] at one two three
  simp only [leg, one, two, three]
  simp only [slackOf, ← sum_add]
  refine Int.le_trans (sum_le fun c mem => ?_) last.within
  have on := mem_board.1 mem
  have := last.slack_nonneg on
  have := rival.large
  clear one two three back
  grind

end Rival

end Knight.Laps
