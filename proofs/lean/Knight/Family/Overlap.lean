import Knight.Family.Bundle

/-!
# Where two bundles share points

Two arithmetic progressions meet in a third. This arithmetic only guides the search for a plan, so
nothing is proved about it.
-/

namespace Knight.Family

open Affine (fixed)

/-- What must be known of `s` before a rule applies. -/
inductive Need
  | atLeast (first : Nat)
  | remainder (modulus : Nat)

/-- The order of the values for all large `s`. -/
def Affine.eventuallyLe (a b : Affine) : Bool :=
  a.slope < b.slope || a.slope = b.slope && a.constant ≤ b.constant

def Affine.divided (a : Affine) (divisor : Int) : Except Need Affine :=
  if divisor ∣ a.slope then pure (a.over divisor)
  else throw (.remainder (divisor.natAbs / divisor.gcd a.slope))

/-- Asks for an `s` from which none of these is negative. -/
def notNegative (counts : List Affine) : Except Need Unit :=
  let first := counts.foldl (init := 0) fun first a => max first (-(a.constant / a.slope)).toNat
  if first = 0 then pure () else throw (.atLeast first)

/-- The points of an end lie along a row or a column. This is where they start on it. -/
def End.start (e : End) : Affine := if e.dx = 0 then e.y else e.x

def End.step (e : End) : Int := e.dx + e.dy

/-- Ends can share many points only if this is the same. Points move by whole widths of a band. -/
def End.track (e : End) (width : Int) : End :=
  if e.dx = 0 then ⟨e.kind, e.x, fixed (e.y.constant % width), 0, 1⟩
  else ⟨e.kind, fixed (e.x.constant % width), e.y, 1, 0⟩

/-- The same arcs, with the chosen end first and its points rising. -/
def Bundle.seenFrom (b : Bundle) (swap : Bool) : Bundle :=
  let b := if swap then b.swapped else b
  if b.one.step < 0 then b.reversed else b

/-- The `count` arcs of a bundle with the numbers `skip`, `skip + stride`, ... -/
structure Part where
  skip : Affine
  stride : Int
  count : Affine

/-- The number of arcs from its first to its last. -/
def Part.span (part : Part) : Affine := (part.count - fixed 1) * part.stride + fixed 1

/-- The numbers of arcs before a part, in its span and after it. -/
def Part.pieces (part : Part) (b : Bundle) : List Affine :=
  [part.skip, part.span, b.count - part.skip - part.span]

/-- The parts of two bundles at which their first ends, which rise along one track, have the same
points, if the number of those grows with `s`. -/
def shared (b c : Bundle) : Except Need (Option (Part × Part)) := do
  let last (b : Bundle) := b.one.start + (b.count - fixed 1) * b.one.step
  let last := if (last b).eventuallyLe (last c) then last b else last c
  let (early, late) := if b.one.start.eventuallyLe c.one.start then (b.one, c.one) else (c.one, b.one)
  let lead := late.start - early.start
  if last.slope ≤ late.start.slope || lead.constant % early.step.gcd late.step ≠ 0 then return none
  let step : Int := early.step.lcm late.step
  discard <| (last - late.start).divided step
  discard <| lead.divided early.step
  let some ahead := (List.range (step / late.step).toNat).find? fun (i : Nat) =>
    early.step ∣ lead.constant + i * late.step | return none
  let first := late.start + fixed (ahead * late.step)
  let count := (last - first).over step + fixed 1
  let part (e : End) : Part := ⟨(first - e.start).over e.step, step / e.step, count⟩
  return some (part b.one, part c.one)

/-- What to split off a bundle whose two ends share the points of `part`. If each arc leads a fixed
number `d` of places on, every `d`-th arc makes a path, which can then be collapsed. -/
def ownPart (b : Bundle) (part : Part) : Except Need Part := do
  let shift := b.other.start - b.one.start
  if b.one.step ≠ b.other.step || shift.slope ≠ 0 || shift.constant = 0 then return part
  let stride := shift.constant.natAbs / b.one.step
  return ⟨fixed 0, stride, (← (b.count - fixed 1).divided stride) + fixed 1⟩

end Knight.Family
