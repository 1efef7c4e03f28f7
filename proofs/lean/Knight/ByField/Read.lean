import Knight.ByField.Cases
import Knight.Fields.Read
import Knight.Read.Rectangle

/-! # Reading and checking the claim `by-field` -/

namespace Knight.ByField

open Fields Read
open Lean (Json)

def Ring.language (R : Ring) (shape : Shape) (bound : Int) : Language (R.question shape bound) where
  site name := (cellNamed name).filter R.has
  atom name := (moveNamed name).filter fun (a, b) => R.has a && R.has b
  ownRules _ _ := pure fun words facts => do
    let "cut" :: cells := words | reject "there is no such rule for a ring"
    let ⟨closed⟩ ← require (shape = .closed) "a 2-factor need not be connected"
    let cells ← cutCells cells
    unless cells.all R.has do reject "a cell of the cut is not in the ring"
    let ⟨checked⟩ ← require (R.cutRule cells facts)
      "the cut is empty or the whole ring, or a chord or a move that the clause omits leaves it"
    pure ⟨R.cut_sound closed checked⟩

def readForcing (json : Json) : Check Forcing := do
  onlyKeys json ["potential", "margin", "fields"]
  pure ⟨← field json "potential" cornerPotential, ← field json "margin" (natIn 0 12),
    ← field json "fields" (list readPattern)⟩

/-- The format asks this, though no proof needs it. -/
def keepsLines (P : Pattern) : Bool :=
  (board P.period P.period).all fun c => codes.all fun k => P.moves (next c k) k == P.moves c k

def strayWords (turns margin : Nat) : String :=
  s!"with {turns} turns and a margin of {margin}, a cell can leave a field"

/-- The finite checks of the forcing theorem. -/
def Forcing.check (forcing : Forcing) (constant : Int) :
    Check (PLift (forcing.Valid constant)) := do
  let ⟨lines⟩ ← requireLines forcing.potential
  let most := innerTurns forcing.potential constant
  if few : most ≤ 5 then
    let ⟨margin⟩ ← require (3 ≤ forcing.margin) "the margin must be at least 3"
    let ⟨distinct⟩ ← requireDistinct forcing.patterns
    let ⟨closed⟩ ← require (∀ f ∈ Facing.all, isClosed forcing.patterns f)
      "a turn or a reflection of a field is not listed"
    unless forcing.patterns.all keepsLines do reject "a line of a field must keep its direction"
    let ⟨rigid⟩ ← requireRigid forcing.patterns
    let ⟨grown⟩ ←
      require (grows forcing.patterns most forcing.margin) (strayWords most forcing.margin)
    pure ⟨lines, few, margin, distinct, fun f => closed f f.mem_all, rigid, grown⟩
  else unreadable "the potential leaves room for more than 5 turns in the interior"

def readNarrowing (json : Json) : Check Narrowing := do
  onlyKeys json ["turns", "margin", "depth", "corner"]
  pure ⟨← field json "turns" (natIn 0 5), ← field json "margin" (natIn 0 12),
    ← field json "depth" (natIn 0 255), ← field json "corner" (natIn 0 255)⟩

/-- Many cases share one narrowing, so each search for growth is made once. -/
abbrev Growths (patterns : List Pattern) :=
  Kernel.Memo fun (pair : Nat × Nat) => grows patterns pair.1 pair.2

def checkNarrowing (claim : Claim) (valid : claim.forcing.Valid claim.constant)
    (growths : Growths claim.forcing.patterns) (P : Pattern) (listed : P ∈ claim.forcing.patterns)
    (p : Balanced (claim.ring P none).sites) :
    ∀ narrowing, Check (PLift (claim.Narrows P narrowing))
  | none => pure ⟨fun _ rival => claim.suits_wide rival.1⟩
  | some N => do
    let ⟨fits, _⟩ ← require (N.Fits claim.w claim.h claim.most claim.forcing.depth ∧ 2 ≤ N.depth)
      "the narrowing does not fit the forcing and the board"
    let ⟨grown⟩ ← require (growths.get (N.turns, N.margin)) (strayWords N.turns N.margin)
    let ⟨dear⟩ ← require
      ((claim.ring P none).dearTurns p.1 claim.bound N.turns (N.Near claim.w claim.h ·))
      "a turn near the cross has too little slack"
    pure ⟨claim.narrowing_sound valid listed p.2 fits ((growths.get_eq _).symm.trans grown) dear⟩

def checkCase (claim : Claim) (valid : claim.forcing.Valid claim.constant)
    (growths : Growths claim.forcing.patterns) (folder : System.FilePath) (json : Json)
    (P : Pattern) (narrowing : Option Narrowing) : CheckIO (PLift (claim.Settles P)) := do
  let ⟨listed⟩ ← require (P ∈ claim.forcing.patterns) "the field is not in the list"
  let wide := claim.ring P none
  let ⟨p, cancels⟩ ← field json "potential" (balanced (wide.language claim.shape claim.bound))
  let base := p.base wide.sites
  let ⟨high⟩ ← require (4 ≤ claim.most → p.scale * (claim.bound - 4 - 1) < base)
    "the potential leaves room for an island"
  let floor := fun many => claim.potential_sound cancels (high many)
  let ⟨narrows⟩ ← checkNarrowing claim valid growths P listed ⟨p, cancels⟩ narrowing
  match ← optional json "refutation" pure with
  | some keys =>
    onlyKeys keys ["potentials", "formula", "cases", "finish"]
    let ⟨noRival⟩ ←
      refutation ((claim.ring P narrowing).language claim.shape claim.bound) folder keys
    pure ⟨floor, claim.refutation_sound narrows noRival⟩
  | none =>
    let ⟨enough⟩ ← require (p.scale * (claim.bound - 1) < base)
      "the potential does not prove the bound, and there is no refutation"
    pure ⟨floor, fun J rival _ =>
      Int.not_le.2 rival.2.1 (claim.potential_sound cancels enough J rival.1)⟩

def check (folder : System.FilePath) (json : Json) : CheckIO (List Proved) := do
  onlyKeys json ["kind", "problem", "bound", "forcing", "cases"]
  let ⟨shape, w, h⟩ ← field json "problem" fun json => do
    onlyKeys json ["type", "board", "leaper", "shape", "objective"]
    problem json
  if max w h > 2000 then unreadable "a side has more than 2000 cells"
  let forcing ← field json "forcing" readForcing
  let claim : Claim := ⟨shape, w, h, ← field json "bound" int, forcing⟩
  let ⟨valid⟩ ← claim.forcing.check claim.constant
  let ⟨large⟩ ← require (2 * claim.forcing.depth + 20 ≤ min claim.w claim.h)
    s!"a field is forced only if both sides are at least {2 * forcing.depth + 20}"
  let cases ← field json "cases" <| list fun case => do
    onlyKeys case ["field", "potential", "narrowing", "refutation"]
    pure (case, ← field case "field" readPattern, ← optional case "narrowing" readNarrowing)
  if cases.length > forcing.patterns.length then unreadable "there are more cases than fields"
  let growths : Growths claim.forcing.patterns :=
    .over (cases.filterMap fun case => case.2.2.map fun N => (N.turns, N.margin)).eraseDups _
  let served : List { P // claim.Settles P } ←
    cases.zipIdx.mapM fun ((case, P, narrowing), number) => within s!"case {number}" do
      let ⟨settles⟩ ← checkCase claim valid growths folder case P narrowing
      pure ⟨P, settles⟩
  let ⟨all⟩ ← require (claim.servesAll (served.map (·.1))) "a field has no case"
  pure [⟨_, claim.sound valid large all (List.forall_mem_map.2 fun P _ => P.2)⟩]

end Knight.ByField
