import Knight.Laps.Graph
import Knight.Laps.Paths

/-!
# Two walkers on a course

A course is a program of visits to layers, changes of frame and loops. A rival *leads* from one
situation to another through it, and the table of positions never loses the rival. Nothing here
knows the board's geometry. This is the search of steps 5 and 6 of `models/formula.md`.
-/

namespace Knight.Laps

structure Position where
  nodes : Nat × Nat
  paths : List Path
  deriving DecidableEq, Hashable

def Arc.flip (arc : Arc) : Arc := { arc with source := arc.target, target := arc.source }

/-- One walker takes one arc. -/
structure Visit where
  second : Bool
  /-- By their sources: the arcs as the walker takes them, and the same arcs flipped. -/
  (arcs flipped : Nat → List Arc)
  cells : List RingCell
  /-- For each cell, its new moves. Any choice is sound. -/
  new : List UInt8
  /-- By the nodes: lower bounds on the slack before this visit, and on the slack after it. -/
  (behind ahead : Nat × Nat → Nat)

inductive Course
  | done
  | visit (visit : Visit)
  /-- The offsets rise. -/
  | shift (by_ : Frame)
  | seq (first second : Course)
  /-- Any number of passes, or none. -/
  | loop (body : Course)

/-- Where a rival has the walkers, its slack so far, and the true offsets. -/
structure Situation where
  nodes : Nat × Nat
  spent : Int
  frame : Frame

@[inline] def nodeOf (second : Bool) (nodes : Nat × Nat) : Nat := if second then nodes.2 else nodes.1

@[inline] def withNode (second : Bool) (nodes : Nat × Nat) (node : Nat) : Nat × Nat :=
  if second then (nodes.1, node) else (node, nodes.2)

structure Visit.Takes (visit : Visit) (W : World) (allowance : Nat) (s t : Situation) (arc : Arc) :
    Prop where
  forth : arc ∈ visit.arcs arc.source
  back : arc.flip ∈ visit.flipped arc.target
  source : arc.source = nodeOf visit.second s.nodes
  target : t.nodes = withNode visit.second s.nodes arc.target
  spends : s.spent + arc.slack ≤ t.spent
  frame : t.frame = s.frame
  cells : ∀ cell ∈ visit.cells, cell.Holds W s.frame arc.pairs
  behind : visit.behind s.nodes ≤ s.spent
  ahead : t.spent + visit.ahead t.nodes ≤ allowance

def Course.Leads (W : World) (allowance : Nat) : Course → Situation → Situation → Prop
  | done, s, t => t = s
  | visit v, s, t => ∃ arc, v.Takes W allowance s t arc
  | shift by_, s, t => t = { s with frame := s.frame.add by_ }
  | seq first second, s, t =>
    ∃ between, first.Leads W allowance s between ∧ second.Leads W allowance between t
  | loop body, s, t => ∃ (passes : Nat) (after : Nat → Situation), after 0 = s ∧ after passes = t ∧
    ∀ i < passes, body.Leads W allowance (after i) (after (i + 1))

def Course.reverse : Course → Course
  | done => done
  | visit v => visit ⟨v.second, v.flipped, v.arcs, v.cells.reverse, v.new.reverse.map (~~~·),
    v.ahead, v.behind⟩
  | shift by_ => shift by_.neg
  | seq first second => seq second.reverse first.reverse
  | loop body => loop body.reverse

/-- Adds what comes of a position and its slack, when the walker takes this arc. -/
@[inline] def Visit.take (visit : Visit) (allowance limit : Nat) (cells : List (RingCell × UInt8))
    (entry : Position × Nat) (after : Least Position) (arc : Arc) : Least Position :=
  let slack := entry.2 + arc.slack
  if limit < slack then after else
  let nodes := withNode visit.second entry.1.nodes arc.target
  if allowance < slack + visit.ahead nodes then after else
  match withCells arc.pairs cells entry.1.paths with
  | none => after
  | some paths => after.improve ⟨nodes, paths⟩ slack

/-- The positions after a visit that have a slack of at most `limit`. -/
def Visit.apply (visit : Visit) (allowance limit : Nat) (positions : Least Position) :
    Least Position :=
  let cells := visit.cells.zip visit.new
  positions.toList.foldl (init := .emptyWithCapacity positions.size) fun after entry =>
    (visit.arcs (nodeOf visit.second entry.1.nodes)).foldl (visit.take allowance limit cells entry)
      after

/-- The visit, knowing the least slack with which these positions come to it. -/
def Visit.logged (visit : Visit) (limit : Nat) (positions : Least Position) : Visit :=
  let log := Least.addAll ∅ positions.toList (·.1.nodes) (·.2)
  { visit with
    behind := fun nodes =>
      max (min (limit + 1) (log.getD nodes (limit + 1))) (visit.behind nodes) }

def mostPositions := 1000000

/-- The positions at the end of the course, and the course with its visits logged, if it `logs`. -/
def Course.walk (allowance limit : Nat) (logs : Bool) : Course → Least Position →
    Option (Least Position × Course)
  | done, positions => some (positions, done)
  | visit v, positions =>
    if mostPositions < positions.size then none
    else some (v.apply allowance limit positions,
      visit (if logs then v.logged limit positions else v))
  | shift by_, positions =>
    some (Least.addAll ∅ positions.toList
      (fun entry => ⟨entry.1.nodes, renamedPaths by_ entry.1.paths⟩) (·.2), shift by_)
  | seq first second, positions =>
    (first.walk allowance limit logs positions).bind fun (between, first) =>
    (second.walk allowance limit logs between).map fun (last, second) => (last, seq first second)
  | loop body, positions =>
    (Least.saturate (fun fresh => (body.walk allowance limit false fresh).map (·.1))
      positions positions 10000).bind fun all =>
    if logs
    then (body.walk allowance limit true all).map fun (_, body) => (all, loop body)
    else some (all, loop body)

def together (nodes : List Nat) : Least Position :=
  Least.addAll ∅ nodes (fun node => ⟨(node, node), []⟩) fun _ => 0

/-- Whether the walkers can go from one of the `starts` to one of the `goals`, or `none` if the search
gives up. Positions grow fast with the slack, so a first walk spends only half of it. The walk back
then knows, of all but a few nodes, that more than that half is still to come. -/
def Course.hasLap (course : Course) (allowance : Nat) (starts goals : List Nat) : Option Bool :=
  (course.walk allowance (allowance / 2) true (together starts)).bind fun (_, logged) =>
  (logged.reverse.walk allowance allowance false (together goals)).map fun (last, _) =>
    last.toList.any fun entry => entry.1.nodes.1 = entry.1.nodes.2

/-- Toggles each move of these cells in the set of those that wait for their other end. -/
def markCells (cells : List RingCell) (waiting : Std.HashSet Nat) :
    List UInt8 × Std.HashSet Nat := Id.run do
  let mut (all, waiting) := (#[], waiting)
  for cell in cells do
    let mut new : UInt8 := 0
    for k in Fields.codes do
      let some (name, _) := cell.moves.getD k none | continue
      if waiting.contains (opposite name) then waiting := waiting.erase (opposite name)
      else (new, waiting) := (new ||| bit k, waiting.insert name)
    all := all.push new
  return (all.toList, waiting)

/-- Says of each move whether it is new. -/
def Course.marked (waiting : Std.HashSet Nat) : Course → Course × Std.HashSet Nat
  | visit v => let marks := markCells v.cells waiting; (visit { v with new := marks.1 }, marks.2)
  | seq first second =>
    let first := first.marked waiting
    let second := second.marked first.2
    (seq first.1 second.1, second.2)
  | loop body => (loop (body.marked waiting).1, waiting)
  | other => (other, waiting)

variable {W : World} {allowance limit : Nat} {course : Course} {s t : Situation}
    {positions : Least Position}

theorem Course.Leads.marked (leads : course.Leads W allowance s t) (waiting : Std.HashSet Nat) :
    (course.marked waiting).1.Leads W allowance s t := by
  induction course generalizing s t waiting with
  | done | shift => exact leads
  | visit v => exact leads.imp fun _ takes => { takes with }
  | seq _ _ first second => exact leads.imp fun _ both => ⟨first both.1 _, second both.2 _⟩
  | loop _ body =>
    obtain ⟨passes, after, start, stop, each⟩ := leads
    exact ⟨passes, after, start, stop, fun i early => body (each i early) _⟩

theorem Course.Leads.spends (leads : course.Leads W allowance s t) : s.spent ≤ t.spent := by
  induction course generalizing s t with
  | done | shift => cases leads; exact Int.le_refl _
  | visit v => obtain ⟨_, takes⟩ := leads; have := takes.spends; omega
  | seq _ _ first second =>
    obtain ⟨_, one, other⟩ := leads; exact Int.le_trans (first one) (second other)
  | loop _ body =>
    obtain ⟨passes, after, rfl, rfl, each⟩ := leads
    induction passes with
    | zero => exact Int.le_refl _
    | succ i ih => exact Int.le_trans (ih fun j _ => each j (by omega)) (body (each i (by omega)))

def Situation.reverse (allowance : Nat) (s : Situation) : Situation :=
  { s with spent := allowance - s.spent }

theorem Course.Leads.reverse (leads : course.Leads W allowance s t) :
    course.reverse.Leads W allowance (t.reverse allowance) (s.reverse allowance) := by
  induction course generalizing s t with
  | done => cases leads; rfl
  | shift by_ =>
    cases leads
    simp [Course.reverse, Leads, Situation.reverse, Frame.add, Frame.neg, plus,
      Int.add_neg_cancel_right]
  | visit v =>
    obtain ⟨arc, forth, back, source, target, spends, frame, cells, behind, ahead⟩ := leads
    refine ⟨arc.flip, back, forth, ?_, ?_, ?_, frame.symm, fun cell mem => ?_, ?_, ?_⟩ <;>
      simp only [Situation.reverse, Arc.flip] <;> try omega
    · rw [target]; cases v.second <;> rfl
    · rw [target, source]; cases v.second <;> rfl
    · exact frame ▸ cells cell (List.mem_reverse.1 mem)
  | seq _ _ first second => obtain ⟨_, one, other⟩ := leads; exact ⟨_, second other, first one⟩
  | loop _ body =>
    obtain ⟨passes, after, rfl, rfl, each⟩ := leads
    refine ⟨passes, fun i => (after (passes - i)).reverse allowance, rfl, by simp, fun i early =>
      body ?_⟩
    rw [show passes - i = passes - (i + 1) + 1 by omega]
    exact each _ (by omega)

/-- The table has a position that is true of the situation. -/
abbrev Catches (W : World) (positions : Least Position) (s : Situation) : Prop :=
  ∃ position : Position, (position.nodes = s.nodes ∧ AllHold W s.frame position.paths) ∧
    positions.Has position s.spent

theorem Visit.Takes.apply {visit : Visit} {arc : Arc} (takes : visit.Takes W allowance s t arc)
    (within : t.spent ≤ limit) (caught : Catches W positions s) :
    Catches W (visit.apply allowance limit positions) t := by
  obtain ⟨position, ⟨nodes, hold⟩, has⟩ := caught
  obtain ⟨before, mem, le⟩ := has.listed
  obtain ⟨paths, eq, hold⟩ := withCells_holds (cells := visit.cells.zip visit.new) hold
    fun cell mem => takes.cells _ (List.of_mem_zip mem).1
  have spends := takes.spends
  have ahead := takes.ahead
  refine ⟨⟨t.nodes, paths⟩, ⟨rfl, takes.frame ▸ hold⟩, ?_⟩
  let P (table : Least Position) := table.Has ⟨t.nodes, paths⟩ t.spent
  have keeps (entry : Position × Nat) (table : Least Position) (arc : Arc) (has : P table) :
      P (visit.take allowance limit (visit.cells.zip visit.new) entry table arc) := by
    simp only [Visit.take]
    (repeat' split) <;> first | exact has | exact Least.has_improve.2 (.inl has)
  refine foldl_reaches (P := P)
    (fun _ entry => foldl_keeps (keeps entry) (visit.arcs (nodeOf visit.second entry.1.nodes))) mem
    (foldl_reaches (keeps _) (a := arc) (nodes ▸ takes.source ▸ takes.forth) fun table => ?_) _
  simp only [Visit.take, nodes, ← takes.target, eq]
  rw [if_neg (by omega), if_neg (by omega)]
  exact Least.has_improve.2 (.inr ⟨rfl, by omega⟩)

theorem Visit.Takes.logged {visit : Visit} {arc : Arc} (takes : visit.Takes W allowance s t arc)
    (caught : s.spent ≤ limit → Catches W positions s) :
    (visit.logged limit positions).Takes W allowance s t arc :=
  { takes with
    behind := by
      have old := takes.behind
      simp only [Visit.logged]
      by_cases within : s.spent ≤ limit
      case neg => omega
      obtain ⟨position, ⟨nodes, -⟩, has⟩ := caught within
      obtain ⟨before, mem, le⟩ := has.listed
      have := (Least.has_addAll (table := ∅) (keyOf := fun entry : Position × Nat => entry.1.nodes)
        (slack := (·.2)) |>.2 (.inr ⟨_, mem, nodes, le⟩)).getD_le (limit + 1)
      omega }

theorem Course.walk_sound {logs : Bool} {result : Least Position × Course}
    (walked : course.walk allowance limit logs positions = some result)
    (leads : course.Leads W allowance s t) (caught : s.spent ≤ limit → Catches W positions s) :
    (t.spent ≤ limit → Catches W result.1 t) ∧ result.2.Leads W allowance s t := by
  have spends := leads.spends
  induction course generalizing logs result positions s t with
  | done => cases walked; cases leads; exact ⟨caught, rfl⟩
  | shift by_ =>
    cases walked; cases leads
    refine ⟨fun within => ?_, rfl⟩
    obtain ⟨position, ⟨nodes, hold⟩, has⟩ := caught within
    obtain ⟨before, mem, le⟩ := has.listed
    exact ⟨⟨position.nodes, renamedPaths by_ position.paths⟩, ⟨nodes, renamedPaths_hold hold by_⟩,
      Least.has_addAll.2 (.inr ⟨_, mem, rfl, le⟩)⟩
  | visit v =>
    obtain ⟨-, ⟨⟩⟩ := Option.ite_none_left_eq_some.1 walked
    obtain ⟨arc, takes⟩ := leads
    refine ⟨fun within => takes.apply within (caught (by omega)), arc, ?_⟩
    split
    · exact takes.logged caught
    · exact takes
  | seq _ _ first second =>
    simp only [walk, Option.bind_eq_some_iff, Option.map_eq_some_iff] at walked
    obtain ⟨_, early, _, late, rfl⟩ := walked
    obtain ⟨between, one, other⟩ := leads
    obtain ⟨caught, one⟩ := first early one caught one.spends
    obtain ⟨caught, other⟩ := second late other caught other.spends
    exact ⟨caught, between, one, other⟩
  | loop body ih =>
    obtain ⟨all, saturated, walked⟩ := Option.bind_eq_some_iff.1 walked
    obtain ⟨passes, after, rfl, rfl, each⟩ := leads
    obtain ⟨grows, closed⟩ := Least.saturate_sound (slack := Situation.spent)
      (keys := fun s (position : Position) => position.nodes = s.nodes ∧
        AllHold W s.frame position.paths)
      (Next := fun s t => body.Leads W allowance s t ∧ t.spent ≤ limit) saturated
      (fun _ _ s t stepped next caught => by
        obtain ⟨_, walked, rfl⟩ := Option.map_eq_some_iff.1 stepped
        exact (ih walked next.1 (fun _ => caught) next.1.spends).1 next.2)
      fun _ _ _ => .inl
    have always (i : Nat) (le : i ≤ passes) (within : (after i).spent ≤ limit) :
      Catches W all (after i) := by
      induction i with
      | zero => exact grows _ (caught within)
      | succ i ih =>
        exact closed _ _ ⟨each i le, within⟩ (ih (by omega) (Int.le_trans (each i le).spends within))
    split at walked
    case isFalse => cases walked; exact ⟨always _ (Nat.le_refl _), passes, after, rfl, rfl, each⟩
    obtain ⟨_, again, rfl⟩ := Option.map_eq_some_iff.1 walked
    exact ⟨always _ (Nat.le_refl _), passes, after, rfl, rfl, fun i early =>
      (ih again (each i early) (always i (by omega)) (each i early).spends).2⟩

/-- If a rival leads the walkers from a start to a goal, the search does not say that there
is no lap. -/
theorem Course.hasLap_sound {starts goals : List Nat} {start goal : Nat}
    (leads : course.Leads W allowance s t)
    (leaves : s.nodes = (start, start) ∧ start ∈ starts ∧ s.spent = 0)
    (meets : t.nodes = (goal, goal) ∧ goal ∈ goals ∧ t.spent ≤ allowance) :
    course.hasLap allowance starts goals ≠ some false := by
  have begins {s : Situation} {nodes : List Nat} {node : Nat} (eq : s.nodes = (node, node))
    (mem : node ∈ nodes)
      (spent : 0 ≤ s.spent) : Catches W (together nodes) s :=
    ⟨⟨_, []⟩, ⟨eq.symm, nofun⟩, Least.has_addAll.2 (.inr ⟨node, mem, rfl, spent⟩)⟩
  simp only [hasLap, Ne, Option.bind_eq_some_iff, Option.map_eq_some_iff]
  rintro ⟨_, out, _, back, none⟩
  have logged := (walk_sound out leads fun _ => begins leaves.1 leaves.2.1 (by omega)).2
  obtain ⟨position, ⟨nodes, -⟩, has⟩ := (walk_sound back logged.reverse fun _ =>
    begins meets.1 meets.2.1 (by simp only [Situation.reverse]; omega)).1
      (by simp only [Situation.reverse]; omega)
  obtain ⟨_, mem, -⟩ := has.listed
  simpa [nodes, Situation.reverse, leaves.1] using List.any_eq_false.1 none _ mem

end Knight.Laps
