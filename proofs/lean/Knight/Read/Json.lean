import Lean.Data.Json.Basic
import Knight.Statement

/-!
# Reading the parts of a claim

Nothing in `Knight/Read` is trusted: a reader can only hand data to a checker that is proved sound.
-/

namespace Knight

open Lean (Json)

/-- Why a claim gives no statement. -/
inductive Fault
  /-- It is understood, and not proved. -/
  | rejected (why : String)
  /-- It breaks the format or a limit. -/
  | unreadable (why : String)
  /-- It may be right, but no theorem here applies to `what`. -/
  | notCovered (what : String)

abbrev Check := Except Fault

/-- For a claim that names files. -/
abbrev CheckIO := ExceptT Fault IO

instance : MonadLift (Except String) Check := ⟨Except.mapError .unreadable⟩

variable {α : Type}

def reject (why : String) : Check α := throw (.rejected why)

def unreadable (why : String) : Check α := throw (.unreadable why)

def notCovered (what : String) : Check α := throw (.notCovered what)

/-- Decides `p`, and hands back its proof: `let ⟨proof⟩ ← require p "why not"`. -/
@[macro_inline] def require (p : Prop) [Decidable p] (why : String) : Check (PLift p) :=
  if holds : p then pure ⟨holds⟩ else reject why

/-- Says where a fault was found. -/
def Fault.within (place : String) : Fault → Fault
  | .rejected why => .rejected s!"{place}: {why}"
  | .unreadable why => .unreadable s!"{place}: {why}"
  | .notCovered what => .notCovered what

namespace Read

/-- Somebody else's word, made harmless for a message. -/
def shown (word : String) : String :=
  let plain (c : Char) := if c.isAlphanum || "-_.,:/".contains c then c else '?'
  s!"`{String.ofList ((word.toList.take 60).map plain)}`"

def entries : Json → Check (List (String × Json))
  | .obj pairs => pure pairs.toList
  | _ => unreadable "expected an object"

/-- Refuses an object that has any other key. -/
def onlyKeys (json : Json) (known : List String) : Check Unit := do
  for (key, _) in ← entries json do
    unless known.contains key do unreadable s!"unknown key {shown key}"

/-- The value of a key that may be left out, or `null`. -/
def optional (json : Json) (key : String) (read : Json → Check α) : Check (Option α) :=
  match json.getObjValD key with
  | .null => pure none
  | value => (some <$> read value).mapError (.within key)

def field (json : Json) (key : String) (read : Json → Check α) : Check α :=
  match json.getObjVal? key with
  | .ok value => (read value).mapError (.within key)
  | .error _ => unreadable s!"the key `{key}` is missing"

def string : Json → Check String
  | .str text => pure text
  | _ => unreadable "expected a string"

def intIn (least most : Int) : Json → Check Int
  | .num ⟨n, 0⟩ =>
    if least ≤ n ∧ n ≤ most then pure n else unreadable s!"expected {least} to {most}"
  | _ => unreadable "expected an integer"

def int : Json → Check Int := intIn (-2 ^ 63) (2 ^ 63 - 1)

def int32 : Json → Check Int := intIn (-2 ^ 31) (2 ^ 31 - 1)

def natIn (least most : Nat) (json : Json) : Check Nat := Int.toNat <$> intIn least most json

def nat : Json → Check Nat := natIn 0 (2 ^ 63 - 1)

def array (read : Json → Check α) : Json → Check (Array α)
  | .arr items => items.mapM read
  | _ => unreadable "expected a list"

def list (read : Json → Check α) (json : Json) : Check (List α) := Array.toList <$> array read json

def cell (json : Json) : Check Cell := do
  let [x, y] ← list int json | unreadable "expected two integers"
  pure (x, y)

/-- The problems that the definitions cover: the knight's turns on a whole rectangle. -/
structure Problem where
  shape : Shape
  w : Nat
  h : Nat

/-- The optional keys of a `cover`. -/
def restrictions := ["symmetry", "straight_depth", "start", "fixed", "end", "require", "forbid",
  "max_turns", "max_crossings", "rules", "cost"]

def problem (json : Json) : Check Problem := do
  let type ← field json "type" string
  if type ≠ "cover" then notCovered s!"a problem of the type {shown type}"
  for (key, value) in ← entries json do
    if ["type", "board", "leaper", "shape", "objective"].contains key then continue
    unless value.isNull && restrictions.contains key do
      notCovered s!"a problem with the key {shown key}"
  let (w, h) ← field json "board" fun board => do
    onlyKeys board ["width", "height", "holes"]
    if (← optional board "holes" (list cell)).getD [] ≠ [] then notCovered "a board with holes"
    pure (← field board "width" (natIn 1 100000000), ← field board "height" (natIn 1 100000000))
  if w * h > 100000000 then unreadable "the board has more than 100000000 cells"
  if (← field json "leaper" cell) ≠ (1, 2) then notCovered "a leaper other than the knight"
  if (← field json "objective" string) ≠ "turns" then notCovered "an objective other than turns"
  match ← field json "shape" string with
  | "closed" => pure ⟨.closed, w, h⟩
  | "two-factor" => pure ⟨.twoFactor, w, h⟩
  | other => notCovered s!"the shape {shown other}"

end Read

end Knight
