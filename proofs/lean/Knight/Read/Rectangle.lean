import Knight.Read.Refutation
import Knight.Rectangle.Symmetry
import Knight.Rectangle.Witness

/-! # The claims `witness`, `potential` and `refutation`, for the knight's turns on a rectangle -/

namespace Knight.Read

open Kernel Rectangle
open Lean (Json)

def step (c : Cell) (code : Nat) : Cell :=
  let (dx, dy) := steps.getD code (0, 0)
  (c.1 + dx, c.2 + dy)

/-- The two cells that an `answer` joins each cell to. -/
def answer (w h : Nat) (json : Json) : Check (Array (Array (Cell × Cell))) := do
  let rows ← array string json
  if rows.size ≠ h then reject s!"there are {rows.size} rows, but the board has {h}"
  rows.reverse.mapIdxM fun y row => do
    let row := (words row.toSlice).toArray
    if row.size ≠ w then reject s!"row {h - y} has {row.size} words, but the board has {w} columns"
    row.mapIdxM fun x word => do
      if let [a, b] := word.toList then
        if '0' ≤ a ∧ a < b ∧ b ≤ '7' then
          return (step (x, y) (a.toNat - 48), step (x, y) (b.toNat - 48))
      reject s!"cell {x},{y}: {shown word} is not two move codes in rising order"

/-- An `answer` that is a 2-factor, with the test that shows it. -/
def factor (w h : Nat) (json : Json) :
    Check { ends : (Cell → Cell) × (Cell → Cell) // (board w h).all (isFactorAt w h ends.1 ends.2) } := do
  let ends ← answer w h json
  let endsOf (c : Cell) := (ends.getD c.2.toNat #[]).getD c.1.toNat (c, c)
  let (one, other) := (fun c => (endsOf c).1, fun c => (endsOf c).2)
  let ⟨isFactor⟩ ← require ((board w h).all (isFactorAt w h one other))
    (let (x, y) := ((board w h).find? (!isFactorAt w h one other ·)).getD (0, 0)
     s!"a move of cell {x},{y} leaves the board, or is not listed at its other end")
  pure ⟨(one, other), isFactor⟩

def witness (claim : Json) : Check (List Proved) := do
  onlyKeys claim ["kind", "problem", "value", "answer"]
  let ⟨shape, w, h⟩ ← field claim "problem" problem
  let value ← field claim "value" int
  let ⟨(one, other), isFactor⟩ ← field claim "answer" (factor w h)
  let proved : Proved ← match shape with
    | .twoFactor => pure ⟨_, factor_sound isFactor⟩
    | .closed => do
      let mut (before, here, lap) := (one (0, 0), ((0, 0) : Cell), #[])
      for _ in [0:w * h] do
        (before, here, lap) := (here, if one here = before then other here else one here, lap.push here)
      let times := Std.HashMap.ofList lap.toList.zipIdx
      let ⟨checked⟩ ← require (isTour w h (lap.getD · (0, 0)) (times.getD · 0))
        "the moves make more than one cycle"
      pure ⟨_, tour_sound checked⟩
  if value < 0 ∨ proved.statement ≠ .witness shape w h value.toNat then
    reject s!"the answer does not have {value} turns"
  pure [proved]

/-- The numbers of a name such as `cell:3,4`, which has only one spelling. -/
def numbersAfter (sort name : String) : Option (List Nat) := do
  ((← name.dropPrefix? sort).split ',').toList.mapM fun digits => do
    guard (digits.all Char.isDigit && digits.utf8ByteSize < 10)
    guard (!digits.startsWith '0' || digits.utf8ByteSize = 1)
    digits.toNat?

/-- The cell of a name `cell:X,Y`. It may be off the board. -/
def cellNamed (name : String) : Option Cell := do
  let [x, y] ← numbersAfter "cell:" name | none
  pure (x, y)

/-- The move of a name `move:X,Y,C`. It may be off the board. -/
def moveNamed (name : String) : Option Move := do
  let [x, y, code] ← numbersAfter "move:" name | none
  if code < 4 then pure ((x, y), step (x, y) code) else none

/-- The cells `X,Y` of a cut, none of them twice. -/
def cutCells (words : List String) : Check (List Cell) := do
  let cells ← words.mapM fun word => do
    let [x, y] := word.splitOn "," | reject s!"{shown word} is not a cell X,Y"
    pure (← integer x, ← integer y)
  if distinct cells then pure cells else reject "a cell of the cut is repeated"

def motions (w h : Nat) : List (String × Motion w h) :=
  let half := Motion.flipX.andThen .flipY
  [("flip-x", .flipX), ("flip-y", .flipY), ("half-turn", half)] ++
    if square : w = h then
      let transpose := Motion.transpose square
      [("transpose", transpose), ("anti-transpose", transpose.andThen half),
        ("quarter-turn", transpose.andThen .flipX), ("three-quarter-turn", transpose.andThen .flipY)]
    else []

variable {w h : Nat} {shape : Shape} {bound : Option Int}

def mirror (d : Declarations (question shape w h bound)) (valid : d.Valid) (g : Motion w h) :
    Check { pairs // d.Mirrors pairs } := do
  let ⟨checked⟩ ← require (checkMotion g d)
    "the symmetry changes a value, or a node of the order has no image"
  pure ⟨_, motion_sound valid checked⟩

def ownRules (d : Declarations (question shape w h bound)) (valid : d.Valid) : Check (Rule d) :=
  let mirrors := (motions w h).map fun (name, g) => (name, Thunk.mk fun _ => mirror d valid g)
  pure fun words facts => do
    match words with
    | "cut" :: cells =>
      let ⟨closed⟩ ← require (shape = .closed) "a 2-factor need not be connected"
      let cells ← cutCells cells
      unless cells.all (OnBoard w h ·) do reject "a cell of the cut is not on the board"
      let ⟨checked⟩ ← require (cutRule w h cells facts)
        "the cut is empty or the whole board, or the clause omits a move that leaves it"
      pure ⟨cut_sound closed checked⟩
    | ["symmetry", name] =>
      let some mirror := mirrors.lookup name | reject s!"the board has no symmetry {shown name}"
      let ⟨pairs, mirrored⟩ ← mirror.get
      let ⟨checked⟩ ← require (d.comesAfter facts pairs) "the nodes need not come after their images"
      pure ⟨d.symmetry_sound valid mirrored checked⟩
    | _ => reject "this is no rule for this problem"

def language (shape : Shape) (w h : Nat) (bound : Option Int) :
    Language (question shape w h bound) where
  site name := (cellNamed name).filter (OnBoard w h ·)
  atom name := (moveNamed name).filter fun (a, b) => OnBoard w h a ∧ OnBoard w h b
  ownRules

def boundedProblem (claim : Json) : Check Problem := do
  let problem ← field claim "problem" problem
  if problem.w * problem.h > 250000 then unreadable "a lower bound is for at most 250000 cells"
  pure problem

def potentialClaim (claim : Json) : Check (List Proved) := do
  onlyKeys claim ["kind", "problem", "bound", "potential"]
  let ⟨shape, w, h⟩ ← boundedProblem claim
  let bound ← field claim "bound" int
  let ⟨noRival⟩ ← field claim "potential" (potential (language shape w h bound))
  pure [⟨_, conclusion_sound noRival⟩]

def refutationClaim (folder : System.FilePath) (claim : Json) : CheckIO (List Proved) := do
  onlyKeys claim ["kind", "problem", "bound", "potentials", "formula", "cases", "finish"]
  let ⟨shape, w, h⟩ ← boundedProblem claim
  let bound ← field claim "bound" fun json => if json.isNull then pure none else some <$> int json
  let ⟨noRival⟩ ← refutation (language shape w h bound) folder claim
  pure [⟨_, conclusion_sound noRival⟩]

end Knight.Read
