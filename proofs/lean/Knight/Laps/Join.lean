import Knight.Laps.Graph
import Knight.Laps.Scan

/-! # Four scans, joined into a graph of which a rival is a lap -/

namespace Knight.Laps

open Fields

/-- A scan whose states have numbers. Any numbering is sound. -/
structure Leg where
  numbers : Array (Std.HashMap ByteArray Nat)
  count : Nat
  /-- By stage, each with its strain. -/
  arcs : Array (List (Arc × Nat))
  /-- The steps of the first stage, whose sources belong to the leg before. -/
  entries : List Step

def numberIn (numbers : Array (Std.HashMap ByteArray Nat)) (stage : Nat) (state : ByteArray) : Nat :=
  (numbers.getD stage ∅).getD state 0

def numberStates (chart : Chart) (period : Nat) (stages : Array (List Step)) :
    Array (Std.HashMap ByteArray Nat) × Nat := Id.run do
  let mut (all, count) := (#[], 1)
  for stage in [0:stages.size] do
    let arrivals := (List.range stages.size).filter fun earlier =>
      chart.stage period (earlier + 1) = stage
    let mut numbers : Std.HashMap ByteArray Nat := ∅
    for earlier in arrivals do
      for step in stages.getD earlier [] do
        numbers := numbers.insertIfNew step.target (count + numbers.size)
    count := count + numbers.size
    all := all.push numbers
  return (all, count)

def Leg.of (chart : Chart) (period : Nat) (stages : Array (List Step)) : Leg :=
  let numbered := numberStates chart period stages
  { numbers := numbered.1, count := numbered.2, entries := stages.getD 0 []
    arcs := stages.mapIdx fun stage steps => steps.map fun step =>
      (⟨numberIn numbered.1 stage step.source,
        numberIn numbered.1 (chart.stage period (stage + 1)) step.target, step.slack, step.pairs⟩,
          step.strain) }

/-- The state in which a corner is entered, as the side before it sees it. -/
def fromBehind (state : ByteArray) : ByteArray := ⟨state.data.map (turn 2)⟩

/-- Every side ends before the stage `last`. The legs are given by their numbers from 0 to 3. -/
def join (chart : Chart) (period allowance last : Nat) (legs : Nat → Leg) : Graph where
  chart; period; allowance
  nodes := 4 * ((List.range 4).map (legs · |>.count)).foldl max 0
  arcs := (Array.range (4 * (chart.corner + period))).map fun i =>
    let leg := i % 4
    if i / 4 = 0 then
      let before := (leg + 3) % 4
      let (own, others) := ((legs leg).numbers, (legs before).numbers)
      (legs leg).entries.map fun step => ⟨4 * numberIn others last (fromBehind step.source) + before,
        4 * numberIn own (chart.stage period 1) step.target + leg, step.slack, step.pairs⟩
    else ((legs leg).arcs.getD (i / 4) []).filterMap fun (arc, strain) =>
      if strain ≤ allowance then
        some { arc with source := 4 * arc.source + leg, target := 4 * arc.target + leg }
      else none

variable {chart : Chart} {n period allowance : Nat} {F J : Moves}

theorem fromBehind_entry (valid : chart.Valid) (large : 2 * chart.layout.size + 10 ≤ n) (leg : Int) :
    fromBehind (stateOf (chart.span 0).before (view n (leg + 1) J)) =
      stateOf (chart.span (chart.length n)).before (view n leg J) := by
  rw [valid.enters, Chart.length, Chart.span_side, ← turned_view n leg]
  simp only [fromBehind, stateOf, entryCut, sideSpan, sideCut, List.map_toArray, List.map_map]
  congr 2
  refine List.map_congr_left fun c _ => byte_ext fun k => ?_
  have round : ∀ k : Code, k + 2 + 6 = k := by decide
  simp only [Function.comp_apply, turn, has_pack, has_and, round, turned, Motion.pull,
    Motion.right_cell, Motion.right_code]
  congr 3; omega

/-- The slack of the first layers of a leg. -/
def legClock (chart : Chart) (n : Nat) (F J : Moves) (s : Nat) : Int :=
  sum (List.range s) fun u => sum (chart.span u).cells (chart.layout.slack n F J)

theorem legClock_le {most : Int} (valid : chart.Valid) (rival : Rival chart.layout n most F J) :
    legClock chart n F J (chart.length n) ≤ slackOf chart.layout n F J (InLeg chart.layout n) := by
  have large := rival.large
  have each (s : Nat) (early : s ≤ chart.length n) : legClock chart n F J s ≤
      slackOf chart.layout n F J fun c => InLeg chart.layout n c ∧
        chart.main.rank chart.layout c < chart.entry + s := by
    induction s with
    | zero => exact rival.slackOf_nonneg _
    | succ s ih =>
      obtain ⟨once, ranks⟩ := valid.cells large early
      refine Int.le_trans ?_ (rival.slackOf_add once (old := fun c => InLeg chart.layout n c ∧
        chart.main.rank chart.layout c < chart.entry + s) (by omega) fun c mem => by
          have := ranks c mem; omega)
      simpa [legClock, List.range_succ] using ih (by omega)
  exact Int.le_trans (each _ (Nat.le_refl _))
    (by simpa using rival.slackOf_add (cells := []) .nil (fun _ => And.left) nofun)

/-- The leg lists the steps of this rival. -/
def Leg.Lists (leg : Leg) (chart : Chart) (period n : Nat) (most : Int) (F J : Moves) : Prop :=
  ∃ stages, leg = .of chart period stages ∧ ∀ s < chart.length n,
    ∃ step ∈ stages.getD (chart.stage period s) [],
    ∃ before, step.Taken (chart.span s) J (chart.layout.slack n F J) before most

theorem join_sound (valid : chart.Valid) (rival : Rival chart.layout n allowance F J)
    (positive : 0 < period) {legs : Nat → Leg}
    (lists : ∀ i < 4, (legs i).Lists chart period n allowance (view n i F) (view n i J)) :
    Nonempty (Lap (join chart period allowance (chart.stage period (chart.length n)) legs) n J) := by
  have counts := valid.counts
  have long : chart.length n ≠ 0 := by unfold Chart.length; omega
  let own (leg : Int) := legClock chart n (view n (leg % 4) F) (view n (leg % 4) J)
  let total (leg : Int) := own leg (chart.length n)
  have within : total 0 + total 1 + total 2 + total 3 ≤ allowance := by
    have each (leg : Int) := legClock_le valid (rival.view leg)
    exact Int.le_trans (Int.add_le_add (Int.add_le_add (Int.add_le_add (each 0) (each 1)) (each 2))
      (each 3))
      rival.legs_le
  have totals (leg : Int) : total leg = total (leg % 4) := by simp only [total, own, Int.emod_emod]
  let number (leg : Int) (s : Nat) (state : ByteArray) :=
    4 * numberIn (legs (leg % 4).toNat).numbers (chart.stage period s) state + (leg % 4).toNat
  let state (leg : Int) (s : Nat) := stateOf (chart.span s).before (view n (leg % 4) J)
  refine ⟨{
    node leg s := if s = 0 then number (leg + 3) (chart.length n) (fromBehind (state leg 0))
      else number leg s (state leg s)
    clock leg s :=
      leg / 4 * (total 0 + total 1 + total 2 + total 3) + (if 0 < leg % 4 then total 0 else 0) +
      (if 1 < leg % 4 then total 1 else 0) + (if 2 < leg % 4 then total 2 else 0) + own leg s
    arc := ?arc, joint := fun leg => ⟨?joint, ?clock⟩, round := fun leg s => ⟨?round, ?lap⟩ }⟩
  case joint =>
    simp only [join, if_neg long, if_true, state, view_mod, fromBehind_entry valid rival.large,
      number, show (leg + 1 + 3) % 4 = leg % 4 by omega]
  case clock =>
    have := totals leg
    change _ + total leg = _ + (0 : Int)
    rcases leg_cases leg with eq | eq | eq | eq <;> rw [eq] at this
    case inr.inr.inr => rw [show (leg + 1) / 4 = leg / 4 + 1 by omega, Int.add_mul]; omega
    all_goals rw [show (leg + 1) / 4 = leg / 4 by omega]; omega
  case round =>
    simp only [number, state, show (leg + 4 + 3) % 4 = (leg + 3) % 4 by omega, Int.add_emod_right]
  case lap =>
    simp only [own, Int.add_emod_right, show (leg + 4) / 4 = leg / 4 + 1 by omega, Int.add_mul, join]
    omega
  intro leg s (early : s < chart.length n)
  obtain ⟨stages, eq, steps⟩ := lists (leg % 4).toNat (by omega)
  obtain ⟨step, mem, _, taken⟩ := steps s early
  rw [Int.toNat_of_nonneg (by omega)] at taken
  have stage : chart.stage period s < chart.corner + period ∧ (chart.stage period s = 0 ↔ s = 0) := by
    have := Nat.mod_lt (s - chart.corner) positive
    unfold Chart.stage; split <;> omega
  refine ⟨⟨if s = 0 then number (leg + 3) (chart.length n) (fromBehind (state leg 0)) else
    number leg s (state leg s), number leg (s + 1) (state leg (s + 1)), step.slack, step.pairs⟩, ?_,
      rfl, rfl, ?_, view_mod n leg J ▸ taken.pairs⟩
  case refine_2 =>
    have := taken.slack
    simp only [own, legClock, List.range_succ, sum_append, sum_cons, sum_nil]
    omega
  simp only [Graph.at, join, Array.getD_eq_getD_getElem? (xs := Array.map _ _), Array.getElem?_map,
    Array.getElem?_range, if_pos
      (show 4 * chart.stage period s + (leg % 4).toNat < 4 * (chart.corner + period) by omega),
    Option.map_some, Option.getD_some,
    show (4 * chart.stage period s + (leg % 4).toNat) / 4 = chart.stage period s by omega,
    show (4 * chart.stage period s + (leg % 4).toNat) % 4 = (leg % 4).toNat by omega,
    stage.2, number, state, ← valid.chained, ← taken.target]
  split
  next first =>
    subst first
    rw [stage.2.2 rfl] at mem
    refine List.mem_map.2 ⟨step, eq ▸ mem, ?_⟩
    rw [taken.source, show ((leg + 3) % 4).toNat = ((leg % 4).toNat + 3) % 4 by omega]
  rw [← taken.source, eq]
  simp only [Leg.of, Array.getD_eq_getD_getElem?, Array.getElem?_mapIdx] at mem ⊢
  cases found : stages[chart.stage period s]? <;> rw [found] at mem
  · cases mem
  refine List.mem_filterMap.2 ⟨_, List.mem_map_of_mem mem, ?_⟩
  simp only [if_pos (Int.ofNat_le.1 taken.strain), Chart.stage_succ]

end Knight.Laps
