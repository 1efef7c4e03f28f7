import Std.Data.HashMap.Basic
import Knight.Cycles
import Knight.Read.Json

/-! # The claim `all-sizes`, and its corner potential -/

namespace Knight

theorem Potential.allSizes_sound (p : Potential) {constant : Nat} (proves : p.Proves constant) :
    (Statement.allSizes (2 * p.size) constant).Holds := fun _ large _ _ attains => by
  obtain ⟨factor, -, rfl⟩ := attains.as_factor
  exact factor.bound p proves large

namespace Read

open Lean (Json)

/-- Reads entries `[a, b, weight]`, and gives `b, a` the opposite weight. -/
def layer {End : Type} [BEq End] [Hashable End] (read : Json → Check End) (isMove : End → End → Bool)
    (json : Json) : Check (Std.HashMap (End × End) Int) := do
  let entries ← json |> list fun entry => do
    let [a, b, weight] ← list pure entry | unreadable "expected two ends and a weight"
    pure (← read a, ← read b, ← int32 weight)
  entries.foldlM (init := ∅) fun weights (a, b, weight) => do
    unless isMove a b do reject "an entry is no knight's move within the size"
    if weights.contains (a, b) then reject "a move is listed twice"
    pure ((weights.insert (a, b) weight).insert (b, a) (-weight))

def cornerPotential (json : Json) : Check Potential := do
  onlyKeys json ["scale", "size", "side", "corner"]
  let scale ← field json "scale" int32
  if scale < 1 then reject "the scale must be at least 1"
  let size ← field json "size" (natIn 0 99)
  if size < 2 then reject "the size must be at least 2, the reach of a knight"
  let side ← field json "side" <| layer int fun d e =>
    OnBoard size size (d, e) ∧ ((d - e).natAbs = 1 ∨ (d - e).natAbs = 2)
  let corner ← field json "corner" <| layer cell fun a b =>
    OnBoard size size a ∧ OnBoard size size b ∧ KnightMove a b
  let depths := (List.range size).map Int.ofNat
  pure {
    scale := scale.toNat
    size
    side := depths.map fun d => [1, 2].map fun step => side.getD (d, d + step) 0
    corner := depths.map fun x => depths.map fun y => (steps.take 4).map fun (dx, dy) =>
      corner.getD ((x, y), (x + dx, y + dy)) 0 }

def allSizes (claim : Json) : Check (List Proved) := do
  onlyKeys claim ["kind", "constant", "potential"]
  let constant ← field claim "constant" (natIn 0 (2 ^ 32 - 1))
  let p ← field claim "potential" cornerPotential
  let ⟨proves⟩ ← require (p.Proves constant)
    s!"the floors of a side or of the corners are too low for 8n - {constant}"
  pure [⟨_, p.allSizes_sound proves⟩]

end Read

end Knight
