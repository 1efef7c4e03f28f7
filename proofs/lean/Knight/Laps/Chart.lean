import Knight.Kernel.Tables
import Knight.Laps.Rival

/-!
# The layers of a leg

A chart says in which order the cells of a leg are scanned. It is the same for every field and
every board. The proofs use only what `Chart.Valid` says of it.
-/

namespace Knight.Laps

open Fields

/-- The layers of a scan through the lead-in and the corner. -/
structure Plan where
  spans : Array Span
  /-- The number of a cell's layer, before the side. -/
  ranks : Std.HashMap Cell Nat
  /-- The number of the layer that is the first column of the side. -/
  side : Nat

def Plan.span (plan : Plan) (s : Nat) : Span := plan.spans.getD s ⟨[], [], []⟩

def Plan.rank (plan : Plan) (L : Layout) (c : Cell) : Nat :=
  if L.size ≤ c.1 then plan.side + (c.1 - L.size).toNat else plan.ranks.getD c 0

def Plan.Valid (plan : Plan) (L : Layout) : Prop :=
  (plan.span 0).before = [] ∧ ∀ s < plan.spans.size,
    (s + 1 < plan.spans.size → (plan.span s).after = (plan.span (s + 1)).before) ∧
    Kernel.distinct (plan.span s).touched ∧ Kernel.distinct (plan.span s).cells ∧
    (∀ c ∈ (plan.span s).cells, plan.rank L c = s) ∧
    ∀ c ∈ (plan.span s).touched, s ≤ plan.rank L c ∧ OnBoard (L.size + 10) (L.size + 10) c ∧
      (c.1 < L.size ∨ c.2 < L.size)

instance (plan : Plan) (L : Layout) : Decidable (plan.Valid L) := by
  unfold Plan.Valid
  exact @instDecidableAnd _ _ _ (@Nat.decidableBallLT _ _ fun _ _ => inferInstance)

/-- The moves that reach the column `x` or the next from the left. -/
def sideCut (L : Layout) (x : Int) : Cut :=
  (board 2 L.depth).map fun c =>
    ((x + c.1, c.2), pack fun k => (next c k).1 < 0 ∧ 0 ≤ (next c k).2 ∧ (next c k).2 < L.depth)

/-- The last cut of a side, as the next corner sees it. -/
def entryCut (L : Layout) : Cut :=
  (sideCut L 0).map fun slot => ((slot.1.2, L.size + 1 - slot.1.1), turn 6 slot.2)

def column (L : Layout) (x : Int) : List Cell :=
  (List.range L.depth).reverse.map fun y : Nat => (x, y)

def sideSpan (L : Layout) (x : Int) : Span := ⟨sideCut L x, column L x, sideCut L (x + 1)⟩

structure Chart where
  layout : Layout
  /-- The first scan, which leaves out the cells nearest the sides. -/
  inner : Plan
  main : Plan
  /-- The number of layers in the lead-in. -/
  entry : Nat
  /-- The number of layers in the corner. -/
  corner : Nat
  /-- The layer of the corner before which the two walkers start, and end. -/
  middle : Nat

namespace Chart

variable (chart : Chart)

/-- The layer number `s` of a leg. -/
def span (s : Nat) : Span :=
  if s < chart.corner then chart.main.span (chart.entry + s)
  else sideSpan chart.layout (chart.layout.size + (s - chart.corner : Nat))

/-- The number of layers of a leg. -/
def length (n : Nat) : Nat := chart.corner + (n - 2 * chart.layout.size - 2)

/-- The layers of a side repeat. -/
def stage (period s : Nat) : Nat :=
  if s < chart.corner then s else chart.corner + (s - chart.corner) % period

structure Valid : Prop where
  inner : chart.inner.Valid chart.layout
  main : chart.main.Valid chart.layout
  counts : chart.main.spans.size = chart.entry + chart.corner ∧
    chart.main.side = chart.entry + chart.corner ∧ chart.middle < chart.corner
  enters : (chart.span 0).before = entryCut chart.layout
  exits : (chart.span (chart.corner - 1)).after = sideCut chart.layout chart.layout.size
  inside : ∀ s < chart.corner, ∀ c ∈ (chart.span s).cells,
    OnBoard chart.layout.size (chart.layout.size + 2) c
  covers : ∀ c ∈ board chart.layout.size (chart.layout.size + 2),
    c.1 < chart.layout.depth ∨ c.2 < chart.layout.depth → ∃ s < chart.corner, c ∈ (chart.span s).cells
  side : Kernel.distinct (sideSpan chart.layout chart.layout.size).touched ∧
    ∀ c ∈ (sideSpan chart.layout chart.layout.size).touched,
      chart.layout.size ≤ c.1 ∧ OnBoard (chart.layout.size + 3) chart.layout.size c

variable {chart} {s n : Nat} {c : Cell}

theorem stage_succ (period s : Nat) :
    chart.stage period (chart.stage period s + 1) = chart.stage period (s + 1) := by
  unfold stage
  by_cases early : s < chart.corner
  · simp only [if_pos early]
  rw [if_neg early, if_neg (by omega), if_neg (by omega), Nat.add_assoc, Nat.add_sub_cancel_left,
    Nat.mod_add_mod, show s + 1 - chart.corner = s - chart.corner + 1 by omega]

theorem span_side (x : Nat) :
    chart.span (chart.corner + x) = sideSpan chart.layout (chart.layout.size + x) := by
  rw [span, if_neg (by omega), Nat.add_sub_cancel_left]

theorem mem_column {L : Layout} {x : Int} : c ∈ column L x ↔ c.1 = x ∧ 0 ≤ c.2 ∧ c.2 < L.depth := by
  simp only [column, List.mem_map, List.mem_reverse, List.mem_range, Prod.ext_iff]
  exact ⟨by omega, fun _ => ⟨c.2.toNat, by omega⟩⟩

theorem nodup_column (L : Layout) (x : Int) : (column L x).Nodup :=
  nodup_map ((List.reverse_perm _).nodup_iff.2 List.nodup_range) (by simp; omega)

theorem Valid.chained (valid : chart.Valid) (s : Nat) :
    (chart.span s).after = (chart.span (s + 1)).before := by
  have counts := valid.counts
  rcases Nat.lt_trichotomy (s + 1) chart.corner with early | last | late
  · rw [span, span, if_pos early, if_pos (by omega)]
    exact (valid.main.2 _ (by omega)).1 (by omega)
  · rw [last, show s = chart.corner - 1 by omega, valid.exits]
    simp [span, sideSpan]
  · rw [span, span, if_neg (by omega), if_neg (by omega)]
    simp only [sideSpan]; congr 1; omega

/-- The cells of a layer, on a board that has it. -/
theorem Valid.cells (valid : chart.Valid) (large : 2 * chart.layout.size + 10 ≤ n)
    (early : s < chart.length n) :
    (chart.span s).cells.Nodup ∧ ∀ c ∈ (chart.span s).cells,
      0 ≤ c.1 ∧ 0 ≤ c.2 ∧ InLeg chart.layout n c ∧
        chart.main.rank chart.layout c = chart.entry + s := by
  have counts := valid.counts
  by_cases within : s < chart.corner
  · have inside := valid.inside s within
    obtain ⟨-, -, once, ranks, -⟩ := valid.main.2 (chart.entry + s) (by omega)
    rw [span, if_pos within] at *
    exact ⟨(Kernel.nodup_of_distinct once).1, fun c mem => by
      have := inside c mem; have := ranks c mem; omega⟩
  rw [span, if_neg within]
  refine ⟨nodup_column _ _, fun c mem => ?_⟩
  have := mem_column.1 mem
  have : chart.layout.size = chart.layout.depth + 2 := rfl
  rw [Plan.rank, if_pos (by omega)]
  unfold length at early; omega

/-- Every cell of a leg, short of the field's depth, is in a layer. -/
theorem Valid.in_layer (valid : chart.Valid) (on : 0 ≤ c.1 ∧ 0 ≤ c.2) (leg : InLeg chart.layout n c)
    (ring : c.1 < chart.layout.depth ∨ c.2 < chart.layout.depth) :
    ∃ s < chart.length n, c ∈ (chart.span s).cells := by
  have : chart.layout.size = chart.layout.depth + 2 := rfl
  unfold length
  by_cases within : c.1 < chart.layout.size
  · obtain ⟨s, early, mem⟩ := valid.covers c (mem_board.2 (by omega)) ring
    exact ⟨s, by omega, mem⟩
  refine ⟨chart.corner + (c.1 - chart.layout.size).toNat, by omega, ?_⟩
  rw [span_side]
  exact mem_column.2 (by omega)

end Chart

/-! ## The chart that is used. Nothing is proved about how it is made. -/

/-- The rows of the lead-in, and the columns of the side in the first scan. -/
def leadIn := 8

/-- At a lesser depth, turns cost little slack. -/
def outerDepth := 3

def chunks (size : Nat) (cells : List Cell) : List (List Cell) :=
  (List.range ((cells.length + size - 1) / size)).map fun i => (cells.drop (i * size)).take size

def sortedBy (key : Cell → List Int) (cells : List Cell) : List Cell :=
  cells.mergeSort fun a b => key a ≤ key b

/-- The deep cells come first, since few of their choices last. -/
def leadInLayers (L : Layout) (least : Nat) : List (List Cell) :=
  chunks 5 <| sortedBy (fun (x, y) => [-max x outerDepth, -y, -x]) <|
    (board (L.depth - least) leadIn).map fun (x, y) => (x + least, y + L.size + 2)

/-- Row by row down the left side, and then column by column along the bottom. -/
def cornerLayers (L : Layout) (least : Nat) : List (List Cell) :=
  chunks 20 <| sortedBy (fun (x, y) => [x - y - min x y, -min x y, y]) <|
    (board L.size (L.size + 2)).filter fun (x, y) => least ≤ min x y ∧ min x y < L.depth

/-- Each cut is the moves from earlier layers to later ones, unless `given` says otherwise. -/
def Plan.of (layers : List (List Cell)) (side : Nat) (given : List (Nat × Cut)) : Plan :=
  let ranks := Std.HashMap.ofList (layers.zipIdx.flatMap fun (cells, s) => cells.map (·, s))
  let cut (s : Nat) : Cut := (given.lookup s).getD <|
    ((layers.drop s).flatten.map fun c => (c, pack fun k => ranks[next c k]?.any (· < s))).filter
      (·.2 ≠ 0)
  ⟨(layers.zipIdx.map fun (cells, s) => ⟨cut s, cells, cut (s + 1)⟩).toArray, ranks, side⟩

def Chart.of (L : Layout) : Chart :=
  let inner := leadInLayers L outerDepth ++ cornerLayers L outerDepth
  let side := (List.range leadIn).map fun x : Nat => (column L (L.size + x)).filter fun c : Cell =>
    outerDepth ≤ c.2
  let (lead, corner) := (leadInLayers L 0, cornerLayers L 0)
  let exit := lead.length + corner.length
  let main := Plan.of (lead ++ corner ++ [column L L.size, column L (L.size + 1)]) exit
    [(lead.length, entryCut L), (exit, sideCut L L.size)]
  { layout := L, inner := .of (inner ++ side) inner.length []
    main := { main with spans := main.spans.take exit }
    entry := lead.length, corner := corner.length, middle := corner.findIdx (·.contains (0, 0)) }

end Knight.Laps
