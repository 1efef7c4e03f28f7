import Knight.Laps.Chart

/-!
# The graph of a case

A rival is a *lap* of a graph. Distances in the graph bound its slack from below, which removes most
arcs, and what is left shows how deep a rival can turn. This is step 4 of `models/formula.md`.
-/

namespace Knight.Laps

open Fields

structure Arc where
  (source target slack : Nat)
  pairs : ByteArray

structure Graph where
  chart : Chart
  period : Nat
  allowance : Nat
  /-- Above every node. No proof needs that. -/
  nodes : Nat
  /-- By stage, and then by leg. -/
  arcs : Array (List Arc)

def Graph.at (G : Graph) (leg : Int) (stage : Nat) : List Arc :=
  G.arcs.getD (4 * stage + (leg % 4).toNat) []

/-- The nodes of `J` before each layer of each leg, and its slack since some fixed place. -/
structure Lap (G : Graph) (n : Nat) (J : Moves) where
  node : Int → Nat → Nat
  clock : Int → Nat → Int
  arc : ∀ leg, ∀ s < G.chart.length n, ∃ arc ∈ G.at leg (G.chart.stage G.period s),
    arc.source = node leg s ∧ arc.target = node leg (s + 1) ∧
      clock leg s + arc.slack ≤ clock leg (s + 1) ∧
      arc.pairs = stateOf (whole (G.chart.span s).cells) (view n leg J)
  joint : ∀ leg, node leg (G.chart.length n) = node (leg + 1) 0 ∧
    clock leg (G.chart.length n) = clock (leg + 1) 0
  round : ∀ leg s, node (leg + 4) s = node leg s ∧ clock (leg + 4) s ≤ clock leg s + G.allowance

namespace Graph

variable (G : Graph)

def relax (forwards : Bool) (arcs : List Arc) (state : Array Nat × Bool) : Array Nat × Bool :=
  go arcs state.1 state.2
where go : List Arc → Array Nat → Bool → Array Nat × Bool
  | [], distances, changed => (distances, changed)
  | arc :: rest, distances, changed =>
    let far := if forwards then arc.target else arc.source
    let distance := distances.getD (if forwards then arc.source else arc.target) 0 + arc.slack
    if distance < distances.getD far 0 then go rest (distances.setIfInBounds far distance) true
    else go rest distances changed

/-- The least slack since the cut before a stage, or until it. Nothing is proved about this. -/
def search (forwards : Bool) (leg : Int) (stage : Nat) : Array Nat := Id.run do
  let mut distances := Array.replicate G.nodes (G.allowance + 1)
  for arc in G.at leg stage do distances := distances.setIfInBounds arc.source 0
  let along (stages : List Nat) := if forwards then stages else stages.reverse
  let pass (leg : Int) (stages : List Nat) (distances : Array Nat) :=
    (along stages).foldl (fun state stage => relax forwards (G.at leg stage) state) (distances, false)
  let corner := List.range G.chart.corner
  let side := List.range' G.chart.corner G.period
  for turn in [0:1000] do
    let here := if forwards then leg + turn else leg - turn
    let mut quiet := true
    for stages in if forwards then [corner, side] else [side, corner] do
      for _ in [0:if stages = side then 1000 else 1] do
        let (after, changed) := pass here stages distances
        distances := after
        if changed then quiet := false else break
    if quiet ∧ 1 ≤ turn then break
  return distances

/-- No arc lets `height` rise by more than its slack. -/
abbrev Gentle (height : Nat → Int) : Prop :=
  ∀ arcs ∈ G.arcs.toList, ∀ arc ∈ arcs, height arc.target ≤ height arc.source + arc.slack

abbrev signed (forwards : Bool) (distances : Array Nat) (node : Nat) : Int :=
  if forwards then distances.getD node 0 else -distances.getD node 0

/-- The result of the search if it passes a check, and otherwise 0 everywhere. -/
def distances (forwards : Bool) (leg : Int) (stage : Nat) : Array Nat :=
  let found := G.search forwards leg stage
  if G.Gentle (signed forwards found) ∧ ∀ arc ∈ G.at leg stage, found.getD arc.source 0 = 0
  then found else #[]

/-- Without the arcs that are too far from the start of a leg. -/
def pruneAt (leg : Int) : Graph :=
  let since := G.distances true leg 0
  let before := G.distances false leg 0
  { G with arcs := G.arcs.map <| List.filter fun arc =>
      since.getD arc.source 0 + arc.slack + before.getD arc.target 0 ≤ G.allowance }

def prune : Graph := (((G.pruneAt 0).pruneAt 1).pruneAt 2).pruneAt 3

/-- Every arc leaves the cells of this depth or more straight. -/
def isQuiet (depth : Nat) : Bool :=
  (List.range G.arcs.size).all fun i =>
    (G.chart.span (i / 4)).cells.zipIdx.all fun (c, place) =>
      c.1 < depth || c.2 < depth || (G.arcs.getD i []).all fun arc =>
        !bends (has (arc.pairs.get! place))

variable {G}

theorem distances_gentle (forwards : Bool) (leg : Int) (stage : Nat) :
    G.Gentle (signed forwards (G.distances forwards leg stage)) ∧
      ∀ arc ∈ G.at leg stage, (G.distances forwards leg stage).getD arc.source 0 = 0 := by
  simp only [distances]
  split
  · assumption
  · simp [Gentle, signed]

theorem listed_of_at {leg : Int} {stage : Nat} {arc : Arc} (mem : arc ∈ G.at leg stage) :
    4 * stage + (leg % 4).toNat < G.arcs.size ∧ G.at leg stage ∈ G.arcs.toList := by
  simp only [Graph.at, Array.getD] at *
  split at mem <;> simp_all

end Graph

namespace Lap

variable {G : Graph} {n : Nat} {J : Moves} (lap : Lap G n J)

/-- One place of a lap is no later than another. -/
abbrev Before (i : Int) (s : Nat) (j : Int) (u : Nat) : Prop := i < j ∨ i = j ∧ s ≤ u

theorem rise_le {height : Nat → Int} (gentle : G.Gentle height) {i j : Int} {s u : Nat}
    (first : s ≤ G.chart.length n) (last : u ≤ G.chart.length n) (order : Before i s j u) :
    height (lap.node j u) - height (lap.node i s) ≤ lap.clock j u - lap.clock i s := by
  have along (i : Int) (s u : Nat) (le : s ≤ u) (last : u ≤ G.chart.length n) :
      height (lap.node i u) - height (lap.node i s) ≤ lap.clock i u - lap.clock i s := by
    induction le with
    | refl => omega
    | @step u _ ih =>
      obtain ⟨arc, mem, source, target, _, -⟩ := lap.arc i u last
      have := gentle _ (Graph.listed_of_at mem).2 arc mem
      rw [source, target] at this
      have := ih (by omega)
      simp only [Nat.succ_eq_add_one]; omega
  obtain ⟨legs, rfl⟩ : ∃ legs : Nat, j = i + legs := ⟨(j - i).toNat, by omega⟩
  induction legs generalizing u with
  | zero => simpa using along i s u (by omega) last
  | succ legs ih =>
    have earlier := ih (Nat.le_refl _) (by omega)
    have := along (i + legs + 1) 0 u (by omega) last
    rw [(lap.joint _).1, (lap.joint _).2] at earlier
    rw [Int.natCast_succ, ← Int.add_assoc]; omega

variable {i j : Int} {s u : Nat}

theorem distance_zero (forwards : Bool) {anchor : Int} (same : i % 4 = anchor % 4)
    (early : s < G.chart.length n) :
    (G.distances forwards anchor (G.chart.stage G.period s)).getD (lap.node i s) 0 = 0 := by
  obtain ⟨arc, mem, source, -⟩ := lap.arc i s early
  exact source ▸ (Graph.distances_gentle ..).2 arc (by rwa [Graph.at, ← same])

theorem since_le {anchor : Int} (same : i % 4 = anchor % 4) (early : s < G.chart.length n)
    (last : u ≤ G.chart.length n) (order : Before i s j u) :
    (G.distances true anchor (G.chart.stage G.period s)).getD (lap.node j u)
      0 ≤ lap.clock j u - lap.clock i s := by
  have := lap.rise_le (Graph.distances_gentle true anchor (G.chart.stage G.period s)).1 (by omega)
    last order
  simpa only [Graph.signed, if_true, lap.distance_zero true same early, Int.natCast_zero,
    Int.sub_zero] using this

theorem until_le {anchor : Int} (same : i % 4 = anchor % 4) (early : s < G.chart.length n)
    (last : u ≤ G.chart.length n) (order : Before j u i s) :
    (G.distances false anchor (G.chart.stage G.period s)).getD (lap.node j u)
      0 ≤ lap.clock i s - lap.clock j u := by
  have := lap.rise_le (Graph.distances_gentle false anchor (G.chart.stage G.period s)).1 last
    (by omega) order
  simp only [Graph.signed, Bool.false_eq_true, if_false, lap.distance_zero false same early] at this
  omega

def pruneAt (anchor : Int) : Lap (G.pruneAt anchor) n J where
  node := lap.node
  clock := lap.clock
  joint := lap.joint
  round := lap.round
  arc leg s (early : s < G.chart.length n) := by
    obtain ⟨arc, mem, all⟩ := lap.arc leg s early
    refine ⟨arc, ?_, all⟩
    have since := lap.since_le (i := leg - (leg - anchor) % 4) (s := 0) (j := leg) (u := s)
      (anchor := anchor)
      (by omega) (by omega) (by omega) (by omega)
    have before := lap.until_le (i := leg - (leg - anchor) % 4 + 4) (s := 0) (j := leg) (u := s + 1)
      (anchor := anchor) (by omega) (by omega) (by omega) (by omega)
    have round := (lap.round (leg - (leg - anchor) % 4) 0).2
    rw [show G.chart.stage G.period 0 = 0 by unfold Chart.stage; split <;> simp <;> omega]
      at since before
    have listed := (Graph.listed_of_at mem).1
    simp only [Graph.at, Graph.pruneAt, Array.getD_eq_getD_getElem? (xs := G.arcs),
      Array.getD_eq_getD_getElem? (xs := G.arcs.map _), Array.getElem?_map,
      Array.getElem?_eq_getElem listed, Option.map_some, Option.getD_some] at mem ⊢
    exact List.mem_filter.2 ⟨mem, decide_eq_true (by rw [all.1, all.2.1]; omega)⟩

def prune : Lap G.prune n J := (((lap.pruneAt 0).pruneAt 1).pruneAt 2).pruneAt 3

include lap in
/-- From a quiet depth on, `J` is straight up to the depth of the field. -/
theorem straight (valid : G.chart.Valid) (large : 2 * G.chart.layout.size + 10 ≤ n) {depth : Nat}
    (quiet : G.isQuiet depth) {c : Cell} (deep : Deep n n depth c)
    (ring : ¬Deep n n G.chart.layout.depth c) :
    ¬bends (J c) := by
  have size : G.chart.layout.size = G.chart.layout.depth + 2 := rfl
  obtain ⟨leg, u, rfl, inLeg, far, near⟩ : ∃ leg u, (corner n leg).cell u = c ∧
    InLeg G.chart.layout n u ∧
      (depth ≤ u.1 ∧ depth ≤ u.2) ∧ (u.1 < G.chart.layout.depth ∨ u.2 < G.chart.layout.depth) := by
    let Fits (u : Cell) := InLeg G.chart.layout n u ∧ (depth ≤ u.1 ∧ depth ≤ u.2) ∧
      (u.1 < G.chart.layout.depth ∨ u.2 < G.chart.layout.depth)
    rcases (by simp only [Fits, InLeg, Deep] at *; omega : Fits c ∨ Fits (c.2, n - 1 - c.1) ∨
      Fits (n - 1 - c.1, n - 1 - c.2) ∨ Fits (n - 1 - c.2, c.1)) with fits | fits | fits | fits
    · exact ⟨0, _, by simp [corner], fits⟩
    · exact ⟨1, _, by simp [corner, Int.sub_sub_self], fits⟩
    · exact ⟨2, _, by simp [corner, Motion.cell, ← Int.sub_eq_add_neg, Int.sub_sub_self], fits⟩
    · exact ⟨3, _, by simp [corner, Int.sub_sub_self], fits⟩
  obtain ⟨s, early, mem⟩ := valid.in_layer (by omega) inLeg near
  obtain ⟨place, found⟩ := List.getElem?_of_mem mem
  obtain ⟨arc, mem, -, -, -, pairs⟩ := lap.arc leg s early
  obtain ⟨v, listed, also⟩ : ∃ v, (G.chart.span (G.chart.stage G.period s)).cells[place]? = some v ∧
      depth ≤ v.1 ∧ depth ≤ v.2 := by
    unfold Chart.stage
    split
    · exact ⟨u, found, far⟩
    next side =>
    rw [Chart.span, if_neg side] at found
    simp only [Chart.span_side, sideSpan, column, List.getElem?_map,
      Option.map_eq_some_iff] at found ⊢
    obtain ⟨y, found, rfl⟩ := found
    exact ⟨_, ⟨y, found, rfl⟩, by simp only at far near ⊢; omega⟩
  simp only [Graph.isQuiet, List.all_eq_true, List.mem_range] at quiet
  have quiet := quiet _ (Graph.listed_of_at mem).1 (v, place) (List.mem_zipIdx_iff_getElem?.2 (by
    rwa [show (4 * G.chart.stage G.period s + (leg % 4).toNat) / 4 = G.chart.stage G.period s by
      omega]))
  simp only [Bool.or_eq_true, decide_eq_true_eq, List.all_eq_true] at quiet
  have quiet := quiet.resolve_left (by omega) arc mem
  simpa [pairs, pair_get found, view, Motion.bends_pull] using quiet

end Lap

end Knight.Laps
