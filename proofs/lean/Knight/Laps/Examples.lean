import Knight.Laps.Read
import Knight.LeastTurns

/-!
# The theorems about laps are not empty

Each search keeps one input and drops another. The hypotheses of `Setting.sound` are too costly for
Lean's interpreter: `proofs/formula` meets them, and `tests/forgeries/laps` has bounds that are one
turn too high, for which the walkers find a lap.
-/

namespace Knight.Laps.Examples

open Fields

/-! ## `Span.layer_sound`: a cell that a move reaches goes straight on, or turns for 1 -/

def anyPair : Options := fun _ => allPairs.map fun m => (pack m, (bends m).toNat)

def span : Span := ⟨[((0, 0), pack (4 ≤ ·))], [(0, 0)], [((2, 1), bit 5)]⟩

def ways (allowance : Nat) : List (List UInt8) :=
  ((span.layer anyPair).steps allowance (.improve ∅ ⟨#[bit 5]⟩ 0)).map (·.pairs.toList)

#guard (span.layer anyPair).complete && ways 0 == [[pack (line 1)]] && (ways 1).length == 4

/-! ## `Chart.Valid` -/

def chart : Chart := .of ⟨1, 3, fun _ _ _ => 0, fun _ _ _ => 0⟩

#guard chart.check.isOk && !{ chart with entry := chart.entry + 1 }.check.isOk

/-! ## `withCell_holds`: two cells that share both their moves close a loop -/

def opened : List Path := (withCell (some (2, 0)) (some (4, 0)) true true []).getD []

#guard opened = [⟨2, 4, 0⟩] ∧ withCell (some (3, 0)) (some (5, 0)) false false opened = none
#guard withCell (some (3, 0)) (some (6, 0)) false true opened = some [⟨4, 6, 0⟩]

/-! ## `Course.hasLap_sound`: a walker on a cycle of three nodes, whose arcs have a slack of 1 -/

def onward : Course := .visit {
  second := false, cells := [], new := [], behind := fun _ => 0, ahead := fun _ => 0
  arcs := fun node => [⟨node, (node + 1) % 3, 1, .empty⟩]
  flipped := fun node => [⟨node, (node + 2) % 3, 1, .empty⟩] }

def round : Course := .seq onward (.loop onward)

#guard round.hasLap 3 [0] [0] = some true ∧ round.hasLap 2 [0] [0] = some false

/-! ## `Trend.leastTurns_sound`: a bound and a family that meet from 10, and a tour for 8 -/

def trends : List Trend :=
  [⟨false, .twoFactor, 8, 2, 3⟩, ⟨true, .closed, 10, 2, 3⟩, ⟨true, .closed, 8, 0, 3⟩]

#guard Trend.Meet trends .closed 8 10 2 [3] [] ∧ ¬Trend.Meet trends .closed 6 10 2 [3] []

end Knight.Laps.Examples
