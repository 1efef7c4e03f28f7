import Std.Data.HashMap
import Knight.Family.Overlap
import Knight.Family.Plan

/-!
# The search for a plan

It chooses rules as section 5 of `models/families.md` says. Whatever holds for every `s` is done first,
and only then is the system divided into cases. Nothing here is trusted: a wrong plan proves nothing.
-/

namespace Knight.Family.Search

open Affine (fixed)

def largestModulus : Nat := 20160

/-- A unit is a bundle that is made or looked at. -/
def mostWork : Nat := 20000000

inductive Doubt
  /-- Some member has several cycles. -/
  | splits
  | unfinished

structure State where
  system : System := #[]
  steps : Array Step := #[]
  /-- For the point at an end of a single arc, the place of that arc. -/
  loose : Std.HashMap End Nat := {}
  /-- For each track, the growing bundles that end on it, and whether by their second end. -/
  tracks : Std.HashMap End (Array (Nat × Bool)) := {}
  /-- The bundles before this place are in `tracks`. -/
  listed : Nat := 0
  /-- The cases that the rules put off so far have asked for. -/
  first : Nat := 0
  modulus : Option Nat := none
  work : Nat := 0

abbrev M := EStateM Doubt State

def spend (work : Nat) : M Unit := do
  modify fun state => { state with work := state.work + work }
  if (← get).work > mostWork then throw .unfinished

def bundleAt (place : Nat) : M Bundle := return (← get).system.getD place gap

/-- Takes a step, and gives the place of the first bundle that it makes. -/
def take (step : Step) : M Nat := do
  let system ← modifyGet fun state => (state.system, { state with system := #[] })
  let place := system.size
  let some system := step.apply system | throw .unfinished
  spend (system.size - place)
  modify fun state => { state with system, steps := state.steps.push step }
  return place

def putOff : Need → M Unit
  | .atLeast first => modify fun state => { state with first := max state.first first }
  | .remainder m => modify fun state => { state with modulus := min (state.modulus.getD m) m }

/-- Turns a bundle as `Bundle.seenFrom` does. -/
def orient (place : Nat) (swap : Bool) : M Nat := do
  let place ← if swap then take (.change place .swap) else pure place
  if (← bundleAt place).one.step < 0 then take (.change place .reverse) else pure place

def deal (place : Nat) (hands : Int) : M Nat := do
  spend hands.toNat
  take (.change place (.deal hands.toNat))

/-- Splits a part off a bundle, and gives its place. -/
def isolate (place : Nat) (part : Part) : M Nat := do
  let mut place := place
  if part.skip ≠ fixed 0 then place := (← take (.change place (.cut part.skip))) + 1
  if part.span ≠ (← bundleAt place).count then place ← take (.change place (.cut part.span))
  if part.stride = 1 then pure place else deal place part.stride

/-- Joins a single arc to one that waits at either of its ends, or lets it wait. -/
def pair (place : Nat) (b : Bundle) : M Unit := do
  if b.one = b.other then return
  for (point, swap) in [(b.one, false), (b.other, true)] do
    if let some other := (← get).loose[point]? then
      let c ← bundleAt other
      modify fun state => { state with loose := (state.loose.erase c.one).erase c.other }
      discard <| take (.join (← orient place swap) (← orient other (c.one ≠ point)))
      return
  modify fun state => { state with loose := (state.loose.insert b.one place).insert b.other place }

def listTracks (width : Int) : M Unit := do
  let size := (← get).system.size
  for place in [(← get).listed:size] do
    let b ← bundleAt place
    if b.count.slope ≠ 0 then
      for (e, swap) in [(b.one, false), (b.other, true)] do
        modify fun state => { state with
          tracks := state.tracks.alter (e.track width) fun ends => (ends.getD #[]).push (place, swap) }
  modify fun state => { state with listed := size }

/-- The ends on a track, without those that are used up. -/
def onTrack (track : End) : M (Array (Nat × Bool)) := do
  let ends ← ((← get).tracks.getD track #[]).filterM fun (place, _) =>
    return (← bundleAt place).count.slope ≠ 0
  spend ends.size
  modify fun state => { state with tracks := state.tracks.insert track ends }
  return ends

/-- The parts to split off two bundles, or off one that meets itself. -/
def toSplit (mine theirs : Bundle) (same : Bool) : Except Need (Option (Part × Part)) := do
  let some (one, other) ← shared mine theirs | return none
  let one ← if same then ownPart mine one else pure one
  notNegative (one.pieces mine ++ if same then [] else other.pieces theirs)
  return (one, other)

/-- Applies a rule to a growing bundle, unless each that it has must be put off. -/
def useUp (width : Int) (place : Nat) (b : Bundle) : M Unit := do
  for swap in [false, true] do
    let mine := b.seenFrom swap
    if mine.other = mine.one.part (fixed 1) 1 then
      if let .error need := notNegative [b.count - fixed 1] then return ← putOff need
      return ← discard <| take (.change (← orient place swap) .collapse)
  listTracks width
  let mut needed := none
  for swap in [false, true] do
    let mine := b.seenFrom swap
    for (other, otherSwap) in ← onTrack (mine.one.track width) do
      if other = place ∧ otherSwap = swap then continue
      match toSplit mine ((← bundleAt other).seenFrom otherSwap) (other = place) with
      | .error (.atLeast first) => needed := some (.atLeast first)
      | .error need => needed := needed.or need
      | .ok none => continue
      | .ok (some (part, theirs)) =>
        -- If the two ends are all the same points, the arcs close in ones or twos.
        if other = place ∧ part.count = mine.count then throw .splits
        let taken ← isolate (← orient place swap) part
        if other ≠ place then discard <| take (.join taken (← isolate (← orient other otherSwap) theirs))
        return
  needed.forM putOff

/-- Takes every step that holds for all `s`. -/
def reduce (width : Int) : M Unit := do
  let mut place := 0
  while place < (← get).system.size do
    let b ← bundleAt place
    if b.count.slope ≠ 0 then useUp width place b
    else if b.count.constant > 1 then discard <| deal place b.count.constant
    else if b.count.constant = 1 then
      if b.one.step = 0 ∧ b.other.step = 0 then pair place b
      else discard <| take (.change place .single)
    place := place + 1

/-- A plan for a system whose `s` moves `t` in steps of `stride`. -/
partial def settle (width : Int) (stride : Nat) (system : System) : M Plan := do
  spend system.size
  modify fun state => { system, work := state.work }
  reduce width
  let { system, steps, first, modulus, .. } ← modifyGet fun state => (state, { work := state.work })
  let system := system.closeGaps
  if Plan.done.proves system then return .steps steps.toList .done
  if system.all (·.count.slope = 0) || system.any fun b => b.one = b.other then throw .splits
  let some modulus := if first > 0 then some 1 else modulus | throw .unfinished
  if stride * modulus > largestModulus then throw .unfinished
  spend first
  let each ← (Array.range (first + modulus)).mapM fun j =>
    settle width (stride * modulus) (system.narrow (case first modulus j))
  return .steps steps.toList (.cases first modulus (each.getD · .done))

def plan (width : Int) (system : System) : Except Doubt Plan :=
  match settle width 1 system |>.run {} with
  | .ok plan _ => .ok plan
  | .error doubt _ => .error doubt

end Knight.Family.Search
