import Knight.Fields.Bound
import Knight.Read.AllSizes

/-! # Reading and checking the claim `all-sizes-by-field` -/

namespace Knight.Fields

open Lean (Json)
open Read

def requireLines (p : Potential) : Check (PLift (HoldsLines p)) :=
  require _ "a line across a side holds fewer than 2 turns"

def readPattern (json : Json) : Check Pattern := do
  let rows ← array (array (natIn 0 255)) json
  if rows.size > 12 then unreadable "a pattern has more than 12 rows"
  if rows.isEmpty || rows.any (·.size ≠ rows.size) then reject "a pattern must be a square"
  if rows.any (·.any (4 ≤ ·)) then reject "a direction must be 0, 1, 2 or 3"
  pure ⟨rows.map (·.map (Fin.ofNat 4))⟩

def requireDistinct (patterns : List Pattern) : Check (PLift (Distinct patterns)) := do
  if patterns.length > 1000 then unreadable "there are more than 1000 fields"
  require _ "two fields share a 3 x 3 patch, or a shift of a field is not listed"

def requireRigid (patterns : List Pattern) : Check (PLift (isRigid patterns)) :=
  require _ "a window with at most one turn has a centre that follows none of the fields"

structure Case where
  pattern : Pattern
  side : Array Int
  corner : Array (Array Int)

def readCase (size : Nat) (json : Json) : Check Case := do
  onlyKeys json ["field", "side", "corner"]
  let side ← field json "side" (array int32)
  let corner ← field json "corner" (array (array int32))
  if corner.size ≠ size || (corner.push side).any (·.size ≠ 4 * size) then
    reject s!"the corner needs {size} rows, and each row and the side {4 * size} weights"
  pure ⟨← field json "field" readPattern, side, corner⟩

def layoutOf (scale depth : Nat) (cases : List Case) : Layout :=
  let byPatch := Std.HashMap.ofList (cases.map fun case => (patch case.pattern.moves, case))
  let entry (row : Option (Array Int)) (place : Int) (k : Code) :=
    (row.getD #[]).getD (4 * place.toNat + k) 0
  { scale, depth
    cornerEntry := fun patch c => entry (byPatch[patch]?.bind (·.corner[c.2.toNat]?)) c.1
    sideEntry := fun patch => entry (byPatch[patch]?.map (·.side)) }

def check (json : Json) : Check (List Proved) := do
  onlyKeys json ["kind", "constant", "potential", "scale", "cases"]
  let constant ← field json "constant" (natIn 0 (2 ^ 32 - 1))
  let potential ← field json "potential" cornerPotential
  let ⟨lines⟩ ← requireLines potential
  let ⟨few⟩ ← require (innerTurns potential (constant + 1) ≤ 1)
    "the potential leaves room for more than one turn in the interior"
  let scale ← field json "scale" int32
  if scale < 1 then reject "the scale must be at least 1"
  let cases ← field json "cases" (list (readCase (potential.size + 5)))
  let claim : Claim :=
    ⟨constant, potential, cases.map (·.pattern), layoutOf scale.toNat (potential.size + 3) cases⟩
  let ⟨distinct⟩ ← requireDistinct claim.patterns
  let ⟨closed⟩ ← require (isClosed claim.patterns (Motion.right 0).toFacing)
    "the quarter-turn of a field is not listed"
  let ⟨rigid⟩ ← requireRigid claim.patterns
  let ⟨sides⟩ ← require claim.linesPay "under some field, a line across a side lacks two turns"
  let ⟨corners⟩ ← require claim.cornersPay "under some field, the corners hold too few turns"
  pure [⟨_, Claim.Valid.sound (claim := claim)
    ⟨⟨distinct, closed, sides, corners⟩, lines, few, rfl, rigid⟩⟩]

end Knight.Fields
