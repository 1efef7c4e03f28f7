import Knight.Family.Search
import Knight.Family.Sound
import Knight.Read.Rectangle

/-! # The claim `family`, for turns -/

namespace Knight.Read

open Knight.Family
open Lean (Json)

def largestBase : Nat := 1000

/-- The width of each band, and their first columns. -/
def bands (size : Nat) (claim : Json) : Check (Nat × List Int) := do
  let starts ← match ← optional claim "band" nat, ← optional claim "bands" (list nat) with
    | some band, none => pure [band]
    | none, some bands => pure bands
    | _, _ => unreadable "a family has one of the keys `band` and `bands`"
  let period ← field claim "period" nat
  let width := period / starts.length
  if width = 0 ∨ starts.length > 1 ∧ (width < 2 ∨ width * starts.length ≠ period) then
    unreadable s!"a period of {period} does not make {starts.length} equal bands of at least 2 columns"
  let starts := starts.map Int.ofNat
  unless Apart width 0 size starts do
    unreadable "the bands must lie on the board in order, and not overlap"
  pure (width, starts)

def plan (width : Nat) (system : Family.System) : Check { plan : Plan // plan.proves system } := do
  let plan ← match Search.plan width system with
    | .ok plan => pure plan
    | .error .splits => reject "some member of the family has more than one cycle"
    | .error .unfinished => reject "the family is not proved: the argument does not end within its limits"
  let ⟨proves⟩ ← require (plan.proves system) "the family is not proved: the search gave a wrong plan"
  pure ⟨plan, proves⟩

def family (claim : Json) : Check (List Proved) := do
  onlyKeys claim
    ["kind", "problem", "band", "bands", "period", "value", "growth", "acceleration", "answer"]
  let ⟨shape, size, height⟩ ← field claim "problem" problem
  if size ≠ height then reject "the base of a family must be a square board"
  if size > largestBase then unreadable s!"the base of a family has at most {largestBase} columns"
  let claimed := [← field claim "value" int, ← field claim "growth" int,
    (← optional claim "acceleration" int).getD 0]
  let ⟨_, isFactor⟩ ← field claim "answer" (factor size size)
  let (width, bands) ← bands size claim
  let f : Family := ⟨size, Rectangle.factorOf isFactor, width, bands⟩
  let ⟨repeats⟩ ← require f.Repeats "a band does not repeat: the moves across its two edges differ"
  let (turns, growth, square) := f.cost
  let found := [turns, growth + square, 2 * square]
  let ⟨costs, _⟩ ← require (f.Costs turns.toNat growth.toNat square.toNat ∧ claimed = found)
    s!"the claimed value, growth and acceleration are {claimed}, not {found}"
  match shape with
  | .twoFactor => pure [⟨_, factors_sound repeats costs⟩]
  | .closed =>
    let ⟨straight⟩ ← require f.Straight "the family is not proved: the argument needs a cell to be \
      straight if its column and its row both lie in or between the bands"
    let ⟨_, forBase⟩ ← plan width f.baseSystem
    let ⟨_, forLater⟩ ← plan width f.laterSystem
    pure [⟨_, tours_sound straight costs forBase forLater⟩]

end Knight.Read
