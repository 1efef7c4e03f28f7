import Knight.Laps.Walkers

/-!
# The visits of a model board

A visit is made from the model board alone. It is true of a larger board, on which each walker is
some whole periods further along its side.
-/

namespace Knight.Laps

open Fields

abbrev BySource := Std.HashMap Nat (List Arc)

def bySource (arcs : List Arc) : BySource :=
  arcs.foldl (fun table arc => table.insert arc.source (arc :: table.getD arc.source [])) ∅

/-- What the walkers look up in a graph. -/
structure Atlas where
  G : Graph
  /-- By the stage and the leg: the arcs, and the arcs flipped. -/
  arcs : Array (BySource × BySource)
  /-- The distances from the start and to it, and from the goal and to it. -/
  (fromStart toStart fromGoal toGoal : Array Nat)

def Atlas.of (G : Graph) : Atlas :=
  let middle := G.chart.stage G.period G.chart.middle
  ⟨G, G.arcs.map fun arcs => (bySource arcs, bySource (arcs.map Arc.flip)),
    G.distances true 0 middle, G.distances false 0 middle, G.distances true 2 middle,
      G.distances false 2 middle⟩

structure Model extends Atlas where
  shape : Shape
  /-- The boards are those of the sizes `n + width * t`, and are straight from this depth on. -/
  (n width depth : Nat)

/-- A place on a lap, and how much further along its leg it is than on the model board. -/
structure Spot where
  leg : Int
  (index shift : Nat)

/-- From a model's cell to the true one, on a board that is larger by `grown`. -/
def offset (grown leg shift : Int) : Cell :=
  if leg % 4 = 0 then (shift, 0) else if leg % 4 = 1 then (grown, shift)
  else if leg % 4 = 2 then (grown - shift, grown) else (0, grown - shift)

namespace Model

variable (M : Model)

/-- The stage and the cells of a layer. A side goes on for ever, both ways. -/
def layer (isSide : Bool) (index : Int) : Nat × List Cell :=
  let chart := M.G.chart
  if isSide then (chart.corner + ((index - chart.corner) % M.G.period).toNat,
    column chart.layout (chart.layout.size + (index - chart.corner)))
  else (index.toNat, (chart.span index.toNat).cells)

def isInner (isSide : Bool) (c : Cell) : Bool := M.depth ≤ c.2 && (isSide || M.depth ≤ c.1)

/-- While the two offsets are `equal`, the diagonal says which is named, so that both walkers give
a move one name. -/
def ringCells (second equal : Bool) (leg : Int) (isSide : Bool) (cells : List Cell) : List RingCell :=
  let g := corner M.n leg
  cells.zipIdx.filterMap fun (c, place) =>
    if M.shape = .closed ∧ !M.isInner isSide c then
      some ⟨place, .ofFn fun k : Code =>
        sight (fun c => if equal then c.1 < c.2 else second) (g.cell c) (g.code k)
          (M.isInner isSide (next c k))⟩
    else none

def visit (second equal : Bool) (leg : Int) (isSide : Bool) (index : Int) : Course :=
  let layer := M.layer isSide index
  let both := M.arcs.getD (4 * layer.1 + (leg % 4).toNat) (∅, ∅)
  let own := if second then both.swap else both
  .visit {
    second, arcs := (own.1.getD · []), flipped := (own.2.getD · []), new := []
    cells := M.ringCells second equal leg isSide layer.2
    behind := fun nodes => M.fromStart.getD nodes.1 0 + M.toStart.getD nodes.2 0
    ahead := fun nodes => M.toGoal.getD nodes.1 0 + M.fromGoal.getD nodes.2 0 }

/-- The true layer at `spot` is the model's at `index`. -/
abbrev Matches (isSide : Bool) (index : Int) (spot : Spot) : Prop :=
  spot.index = index + spot.shift ∧ M.G.period ∣ spot.shift ∧
    (isSide = true ↔ M.G.chart.corner ≤ spot.index) ∧ (spot.index < M.G.chart.corner → spot.shift = 0)

end Model

/-- A rival on a board that is larger than the model by `grown`. -/
structure Trip (M : Model) where
  W : World
  lap : Lap M.G W.n W.J
  grown : Nat
  size : W.n = M.n + grown
  shape : W.shape = M.shape
  depth : W.depth = M.depth ∧ M.depth ≤ M.G.chart.layout.depth
  atlas : M.toAtlas = .of M.G
  valid : M.G.chart.Valid
  large : 2 * M.G.chart.layout.size + 10 ≤ M.n

theorem mem_bySource {arcs : List Arc} {arc : Arc} (mem : arc ∈ arcs) :
    arc ∈ (bySource arcs).getD arc.source [] :=
  foldl_reaches (P := fun table : BySource => arc ∈ table.getD arc.source [])
    (fun _ _ => by simp only [Std.HashMap.getD_insert]; grind) mem (by simp) _

theorem corner_grown (n grown : Nat) (leg shift : Int) (c : Cell) :
    plus ((corner n leg).cell c) (offset grown leg shift) = (corner (n + grown) leg).cell
      (shift + c.1, c.2) := by
  rcases leg_cases leg with eq | eq | eq | eq <;> simp [corner_cell, offset, plus, eq] <;> omega

theorem corner_deep (n : Nat) (leg depth : Int) (c : Cell) :
    Deep n n depth ((corner n leg).cell c) ↔ Deep n n depth c := by
  rcases leg_cases leg with eq | eq | eq | eq <;> simp [corner_cell, Deep, eq] <;> omega

theorem Model.Matches.layer {M : Model} {isSide : Bool} {index : Int} {spot : Spot}
    (same : M.Matches isSide index spot) :
    M.G.chart.stage M.G.period spot.index = (M.layer isSide index).1 ∧
    (M.G.chart.span spot.index).cells = (M.layer isSide index).2.map
      (fun c : Cell => ((spot.shift + c.1, c.2) : Cell)) ∧
    (isSide → ∀ c ∈ (M.layer isSide index).2, M.G.chart.layout.size ≤ spot.shift + c.1) := by
  obtain ⟨eq, ⟨periods, whole⟩, side, still⟩ := same
  cases isSide
  · have early : spot.index < M.G.chart.corner := by simpa using side
    simp [Model.layer, Chart.stage, early, still early, show index = spot.index by omega]
  obtain ⟨x, column⟩ := Nat.exists_eq_add_of_le (side.1 rfl)
  simp only [Model.layer, if_true, column, Chart.span_side, Chart.stage,
    Nat.not_lt.2 (Nat.le_add_right _ _), if_false]
  refine ⟨?_, ?_, fun _ c mem => by have := Chart.mem_column.1 mem; omega⟩
  · rw [show index - M.G.chart.corner = x - M.G.period * periods by
      rw [← Int.natCast_mul, ← whole]; omega, Int.sub_mul_emod_self_left, ← Int.natCast_emod,
        Int.toNat_natCast, Nat.add_sub_cancel_left]
  · simp only [sideSpan, Laps.column, List.map_map]
    exact List.map_congr_left fun _ _ => by simp; omega

namespace Trip

variable {M : Model} (trip : Trip M)

def offset (spot : Spot) : Cell := Laps.offset trip.grown spot.leg spot.shift

def situation (a b : Spot) : Situation where
  nodes := (trip.lap.node a.leg a.index, trip.lap.node b.leg b.index)
  spent := trip.lap.clock a.leg a.index - trip.lap.clock 0 M.G.chart.middle +
    (trip.lap.clock 4 M.G.chart.middle - trip.lap.clock b.leg b.index)
  frame := ⟨trip.offset a, trip.offset b⟩

/-- Each walker is on its own half of the lap, and their offsets have one level. -/
abbrev Placed (a b : Spot) : Prop :=
  let middle := M.G.chart.middle
  (Lap.Before 0 middle a.leg a.index ∧ Lap.Before a.leg a.index 2 middle ∧
    Lap.Before 2 middle b.leg b.index ∧ Lap.Before b.leg b.index 4 middle) ∧
  (a.index ≤ M.G.chart.length trip.W.n ∧ b.index ≤ M.G.chart.length trip.W.n) ∧
  level (trip.offset a) = level (trip.offset b)

variable {trip} {a b spot : Spot} {isSide second equal : Bool} {index : Int}

theorem Placed.bounds (placed : trip.Placed a b) :
    let s := trip.situation a b
    (M.fromStart.getD s.nodes.1 0 + M.toStart.getD s.nodes.2 0 : Nat) ≤ s.spent ∧
      s.spent + (M.toGoal.getD s.nodes.1 0 + M.fromGoal.getD s.nodes.2 0 : Nat) ≤ M.G.allowance := by
  obtain ⟨order, ⟨first, second⟩, -⟩ := placed
  have early : M.G.chart.middle < M.G.chart.length trip.W.n :=
    Nat.lt_add_right _ trip.valid.counts.2.2
  have := trip.lap.since_le (anchor := 0) rfl early first order.1
  have := trip.lap.until_le (anchor := 2) rfl early first order.2.1
  have := trip.lap.since_le (anchor := 2) rfl early second order.2.2.1
  have := trip.lap.until_le (anchor := 0) (i := 4) rfl early second order.2.2.2
  have : trip.lap.clock 4 _ ≤ _ := (trip.lap.round 0 M.G.chart.middle).2
  simp only [situation, show M.fromStart = _ from congrArg Atlas.fromStart trip.atlas,
    show M.toStart = _ from congrArg Atlas.toStart trip.atlas,
      show M.toGoal = _ from congrArg Atlas.toGoal trip.atlas,
    show M.fromGoal = _ from congrArg Atlas.fromGoal trip.atlas, Atlas.of]
  omega

theorem ringCells_hold (same : M.Matches isSide index spot)
    (early : spot.index < M.G.chart.length trip.W.n) {frame : Frame}
    (own : frame.of second = trip.offset spot) (shared : equal → frame.first = frame.second)
    (aligned : level frame.first = level frame.second) :
    ∀ cell ∈ M.ringCells second equal spot.leg isSide (M.layer isSide index).2,
      cell.Holds trip.W frame (stateOf (whole (M.G.chart.span spot.index).cells)
        (view trip.W.n spot.leg trip.W.J)) := by
  intro cell mem
  obtain ⟨-, cells, beyond⟩ := same.layer
  obtain ⟨⟨c, place⟩, found, made⟩ := List.mem_filterMap.1 mem
  obtain ⟨⟨closed, ring⟩, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 made
  have listed : (M.G.chart.span spot.index).cells[place]? = some (spot.shift + c.1, c.2) := by
    rw [cells, List.getElem?_map, List.mem_zipIdx_iff_getElem?.1 found]; rfl
  have size := trip.size
  have large := trip.large
  have depth := trip.depth
  have : M.G.chart.layout.size = M.G.chart.layout.depth + 2 := rfl
  obtain ⟨left, low, inLeg, -⟩ :=
    (trip.valid.cells (by omega) early).2 _ (List.mem_of_getElem? listed)
  have beyond := (beyond · c (List.mem_of_getElem? (List.mem_zipIdx_iff_getElem?.1 found)))
  have still := same.2.2
  clear same
  simp only [InLeg] at left low inLeg
  let g := corner trip.W.n spot.leg
  have true_ : plus ((corner M.n spot.leg).cell c) (trip.offset spot) =
    g.cell (spot.shift + c.1, c.2) := by
    simp only [g, size, offset, corner_grown]
  have outer : ¬trip.W.Inner (g.cell (spot.shift + c.1, c.2)) := by
    rw [World.Inner, corner_deep]
    cases isSide <;> simp [Model.isInner, Deep] at ring still ⊢ <;> omega
  have on : OnBoard trip.W.n trip.W.n (g.cell (spot.shift + c.1, c.2)) := by
    have := (corner_deep trip.W.n spot.leg 0 (spot.shift + c.1, c.2)).2 (by simp only [Deep]; omega)
    simp only [g]; omega
  have pair := codes_of_pair (g.isPair_pull (trip.W.covers.two _ on))
  have longer {k : Code} {seen : Nat × Nat} {m : Nat} {a : Dart}
    (used : trip.W.J (g.cell (spot.shift + c.1, c.2)) (g.code k))
      (sighted : sight (fun c => if equal then c.1 < c.2 else second) ((corner M.n spot.leg).cell c)
        ((corner M.n spot.leg).code k) (M.isInner isSide (next c k)) = some seen)
      (arm : trip.W.Arm m a (g.cell (spot.shift + c.1, c.2), g.code k)) :
      trip.W.Arm (m + seen.2) a (trip.W.meaning frame seen.1) := by
    rw [show (corner M.n spot.leg).code k = g.code k by simp only [g, corner_code]] at sighted
    refine sight_sound sighted (offset := trip.offset spot) (fun _ => ?_) ?_ (true_ ▸ outer)
      (true_ ▸ used)
      (fun inner => ?_) (true_ ▸ arm)
    · cases equal
      · exact own
      · simp only [← own, Frame.of, shared, ite_self]
    · rw [← own]; cases second <;> simp [Frame.of, aligned]
    · have := step_short k
      rw [true_, ← Motion.cell_next, World.Inner, corner_deep]
      clear outer on
      cases isSide <;> simp [Model.isInner] at inner beyond <;>
        simp only [Deep, next] at inner ⊢ <;> omega
  intro one other isOne isOther
  simp only [pair_get listed, Array.getD_eq_getD_getElem?, Array.getElem?_ofFn, Fin.isLt, dite_true,
    Fin.eta, Option.getD_some] at isOne isOther
  refine longer ((pair _).2 (.inr rfl)) isOther (World.Arm.symm ?_)
  refine Nat.zero_add one.2 ▸ longer ((pair _).2 (.inl rfl)) isOne (World.Arm.symm ?_)
  refine ⟨[], Nat.le_refl _, World.armOn_cell (trip.shape ▸ closed) on (fun k used => ?_)
    (absurd · outer)⟩
  rw [← g.code_inverse k] at used ⊢
  exact ((pair _).1 used).imp (congrArg _) (congrArg _)

include trip in
theorem arc_listed {leg : Int} {stage : Nat} {arc : Arc} (mem : arc ∈ M.G.at leg stage) :
    let both := M.arcs.getD (4 * stage + (leg % 4).toNat) (∅, ∅)
    arc ∈ both.1.getD arc.source [] ∧ arc.flip ∈ both.2.getD arc.target [] := by
  have listed := (Graph.listed_of_at mem).1
  simp only [show M.arcs = _ from congrArg Atlas.arcs trip.atlas, Atlas.of, Graph.at,
    Array.getD_eq_getD_getElem?, Array.getElem?_map, Array.getElem?_eq_getElem listed,
      Option.map_some, Option.getD_some] at mem ⊢
  exact ⟨mem_bySource mem, mem_bySource (List.mem_map_of_mem (f := Arc.flip) mem)⟩

abbrev _root_.Knight.Laps.Spot.on (spot : Spot) (steps : Nat) : Spot :=
  { spot with index := spot.index + steps }

theorem first_visits (same : M.Matches isSide index a) (before : trip.Placed a b)
    (after : trip.Placed (a.on 1) b) (shared : equal → trip.offset a = trip.offset b) :
    (M.visit false equal a.leg isSide index).Leads trip.W M.G.allowance (trip.situation a b)
      (trip.situation (a.on 1) b) := by
  obtain ⟨arc, mem, source, target, slack, pairs⟩ := trip.lap.arc a.leg a.index after.2.1.1
  have listed := trip.arc_listed (same.layer.1 ▸ mem)
  exact ⟨arc, listed.1, listed.2, source, by rw [target]; rfl, by simp only [situation]; omega, rfl,
    pairs ▸ ringCells_hold same after.2.1.1 rfl shared before.2.2, before.bounds.1, after.bounds.2⟩

theorem second_visits (same : M.Matches isSide index b) (before : trip.Placed a (b.on 1))
    (after : trip.Placed a b) (shared : equal → trip.offset a = trip.offset b) :
    (M.visit true equal b.leg isSide index).Leads trip.W M.G.allowance (trip.situation a (b.on 1))
      (trip.situation a b) := by
  obtain ⟨arc, mem, source, target, slack, pairs⟩ := trip.lap.arc b.leg b.index before.2.1.2
  have listed := trip.arc_listed (same.layer.1 ▸ mem)
  exact ⟨arc.flip, listed.2, listed.1, target, by rw [Arc.flip, source]; rfl,
    by simp only [situation, Arc.flip]; omega, rfl,
    (pairs ▸ ringCells_hold same before.2.1.2 rfl shared before.2.2 :
      ∀ cell ∈ _, RingCell.Holds _ _ arc.pairs cell),
    before.bounds.1, after.bounds.2⟩

end Trip

end Knight.Laps
