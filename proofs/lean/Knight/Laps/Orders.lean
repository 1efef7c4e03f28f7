import Knight.Laps.Course

/-!
# The order of the visits

Any orders are sound, and nothing is proved about these. They reach both ends of a chord at about
the same time, so that few paths wait.
-/

namespace Knight.Laps.Model

/-- An order for one walker, its time, and whether the walker is then on the side of some leg. -/
structure Entry where
  order : Order
  time : Int
  side : Option Int

variable (M : Model)

/-- The mean level of a layer's cells in the ring. -/
def meanLevel (leg : Int) (index : Nat) : Int :=
  let cells := (M.G.chart.span index).cells.filter (!M.isInner false ·)
  sum cells (fun c => level ((corner M.n leg).cell c)) / cells.length

def itinerary (second : Bool) : List Entry := Id.run do
  let chart := M.G.chart
  let (length, legs) := (chart.length M.n, if second then [4, 3, 2] else [0, 1, 2])
  let mut (entries, time) := (#[], (0 : Int))
  for (leg, number) in legs.zipIdx do
    let side (index : Nat) := if chart.corner ≤ index then some leg else none
    if number ≠ 0 then
      entries := entries.push ⟨.cross second, time, side (if second then length else 0)⟩
    let layers := (List.range length).filter fun s =>
      (leg = 0 ∨ leg = 2 ∧ second → chart.middle ≤ s) ∧
        (leg = 4 ∨ leg = 2 ∧ !second → s < chart.middle)
    for s in if second then layers.reverse else layers do
      time := max time (M.meanLevel leg s)
      entries := entries.push ⟨.step second, time, side (if second then s else s + 1)⟩
  return entries.toList

def orders : List Order := Id.run do
  let merged (one other : List Entry) := (one.merge other (·.time ≤ ·.time)).map (·.order)
  let (first, second) := (M.itinerary false, M.itinerary true)
  let mut (orders, done) := ([], (0, 0))
  for (one, other) in if M.width = 0 then [] else [((0 : Int), (3 : Int)), (1, 3), (1, 2)] do
    let times (entries : List Entry) (leg : Int) := (entries.filter (·.side = some leg)).map (·.time)
    let (early, late) := (times first one, times second other)
    -- The first time at which both walkers are some way along their sides, or as near as can be.
    let time := min (max (early.headD 0) (late.headD 0) + 8)
      (min (early.getLastD 0) (late.getLastD 0))
    let upTo (entries : List Entry) (leg : Int) :=
      entries.findIdx (·.side = some leg) + max 1 ((times entries leg).countP (· ≤ time))
    let (i, j) := (max done.1 (upTo first one), max done.2 (upTo second other))
    -- A column of the left or the right side adds 2 to the level.
    let columns (walker : Bool) (leg : Int) (done : List Entry) :=
      let rate := 1 + (leg % 2).toNat
      (List.range (M.width / rate)).map fun x =>
        ((done.getLast?.elim 0 (·.time) + rate * (x + 1 : Nat) : Int), walker)
    let band := (columns false one (first.take i)).merge (columns true other (second.take j))
      (·.1 ≤ ·.1)
    orders := orders ++ merged ((first.take i).drop done.1) ((second.take j).drop done.2) ++
      [.band (band.map (·.2))]
    done := (i, j)
  return orders ++ merged (first.drop done.1) (second.drop done.2)

end Knight.Laps.Model
