import Knight.Kernel.Lrat
import Knight.Read.Json

/-!
# The text and binary encodings of LRAT

Every number n is read as its **code** 2|n|, plus 1 if n is negative. That is also a literal.
-/

namespace Knight.Read.Lrat

open Kernel

def cutOff {α : Type} : Check α := reject "the proof is cut off in the middle of a step"

/-- The codes from `place` up to a 0, last first, and the place after them. -/
partial def binaryCodes (bytes : ByteArray) (place : Nat) (earlier : List Nat := [])
    (code shift : UInt64 := 0) : Check (List Nat × Nat) :=
  if inside : place < bytes.size then
    let code := code ||| (bytes[place] &&& 0x7f).toUInt64 <<< shift
    if bytes[place] ≥ 0x80 then
      if shift = 56 then reject "a number is too long"
      else binaryCodes bytes (place + 1) earlier code (shift + 7)
    else if code = 0 then pure (earlier, place + 1)
    else if code = 1 then reject "there is no number -0"
    else binaryCodes bytes (place + 1) (code.toNat :: earlier)
  else cutOff

/-- The end of the file reads as the end of a line. -/
@[inline] def charAt (bytes : ByteArray) (place : Nat) : Char :=
  if inside : place < bytes.size then .ofUInt8 bytes[place] else '\n'

@[specialize] partial def skip (bytes : ByteArray) (passed : Char → Bool) (place : Nat) : Nat :=
  if passed (charAt bytes place) then skip bytes passed (place + 1) else place

def skipBlanks (bytes : ByteArray) : Nat → Nat := skip bytes fun c => c.isWhitespace && c != '\n'

@[inline] def textCode (bytes : ByteArray) (place : Nat) : Check (Nat × Nat) := do
  let place := skipBlanks bytes place
  if charAt bytes place == '\n' then cutOff
  let sign := if charAt bytes place == '-' then 1 else 0
  let first := place + sign
  let after := skip bytes Char.isDigit first
  if after = first || !(charAt bytes after).isWhitespace then reject "expected a number"
  if after - first > 18 then reject "a number is too long"
  let number := bytes.foldl (fun number digit => 10 * number + (digit.toNat - 48)) 0 first after
  if number = 0 && sign = 1 then reject "there is no number -0"
  pure (2 * number + sign, after)

partial def textCodes (bytes : ByteArray) (place : Nat) (earlier : List Nat := []) :
    Check (List Nat × Nat) := do
  let (code, place) ← textCode bytes place
  if code = 0 then pure (earlier, place) else textCodes bytes place (code :: earlier)

def clauseId (code : Nat) : Check Nat :=
  if code = 0 || code % 2 = 1 then reject "an id is not positive" else pure (code / 2)

/-- Splits the hints, given last first, at the negative ones. -/
def stepOf (id : Nat) (clause : Clause) (hints : List Nat) (groups : List (Nat × List Nat)) :
    List Nat → Step
  | [] => ⟨id, clause, hints, groups⟩
  | code :: earlier =>
    if code % 2 = 0 then stepOf id clause (code / 2 :: hints) groups earlier
    else stepOf id clause [] ((code / 2, hints) :: groups) earlier

inductive Line
  | add (step : Step)
  | delete (ids : List Nat)

/-- The step that starts at `place`, and the place after it. -/
def binaryLine (bytes : ByteArray) (place : Nat) : Check (Line × Nat) := do
  unless charAt bytes place matches 'a' | 'd' do reject "a step starts with `a` or `d`"
  let (listed, after) ← binaryCodes bytes (place + 1)
  if charAt bytes place == 'd' then return (.delete (← listed.mapM clauseId), after)
  let (hints, after) ← binaryCodes bytes after
  let listed := listed.reverse
  pure (.add (stepOf (← clauseId (listed.headD 0)) listed.tail [] [] hints), after)

/-- A comment is read as a step that deletes nothing. -/
def textLine (bytes : ByteArray) (place : Nat) : Check (Line × Nat) := do
  if charAt bytes (skipBlanks bytes place) matches 'c' | '\n' then
    return (.delete [], skip bytes (· != '\n') place + 1)
  let (id, place) ← textCode bytes place
  let place := skipBlanks bytes place
  let (line, place) ←
    if charAt bytes place == 'd' then do
      let (ids, place) ← textCodes bytes (place + 1)
      pure (Line.delete (← ids.mapM clauseId), place)
    else do
      let (clause, place) ← textCodes bytes place
      let (hints, place) ← textCodes bytes place
      pure (.add (stepOf (← clauseId id) clause.reverse [] [] hints), place)
  let place := skipBlanks bytes place
  if charAt bytes place != '\n' then reject "the line goes on after the end of its step"
  pure (line, place + 1)

/-- Numbers the variables that a proof brings in from just above the declared ones, so that one
huge number does not make a huge table. -/
def renumber (declared : Nat) (clause : Clause) : StateT (Std.HashMap Nat Nat) Check Clause := do
  if clause.all (· / 2 ≤ declared) then return clause
  clause.mapM fun literal => do
    if literal / 2 ≤ declared then return literal
    if literal / 2 > 30000000 then unreadable "a variable is past the limit of 30000000"
    modifyGet fun numbers =>
      let number := numbers.getD (literal / 2) (declared + numbers.size + 1)
      (2 * number + literal % 2, numbers.insert (literal / 2) number)

variable {models : Assignment → Prop} {lemmas : List Clause}

partial def feed (binary : Bool) (bytes : ByteArray) (place count lastId : Nat)
    (numbers : Std.HashMap Nat Nat) (proof : Proof models lemmas) : Check (Proof models lemmas) :=
  if bytes.size ≤ place then pure proof else do
    let here (fault : Fault) := fault.within s!"{if binary then "step" else "line"} {count}"
    let (line, place) ←
      (if binary then binaryLine bytes place else textLine bytes place).mapError here
    match line with
    | .delete ids => feed binary bytes place (count + 1) lastId numbers (ids.foldl .delete proof)
    | .add step =>
      if step.id ≤ lastId then throw (here (.rejected "the ids must rise"))
      let (clause, numbers) ← (renumber proof.declared step.clause numbers).mapError here
      let proof ← (proof.add { step with clause }).mapError fun why => here (.rejected why)
      feed binary bytes place (count + 1) step.id numbers proof

/-- Runs a whole proof, from its input clauses to its lemmas. -/
def prove (declared : Nat) (inputs : List Clause)
    (justified : ∀ σ, models σ → ∀ clause ∈ inputs, Satisfies σ clause) (lemmas : List Clause)
    (bytes : ByteArray) : Check (PLift (∀ σ, models σ → ∀ lemma ∈ lemmas, Satisfies σ lemma)) := do
  let binary := charAt bytes 0 == 'a' || charAt bytes 0 == 'd'
  let proof : Proof models lemmas ←
    feed binary bytes 0 1 inputs.length ∅ (.start declared inputs justified)
  match done : proof.pending with
  | [] => pure ⟨proof.sound done⟩
  | [] :: _ => reject "the proof ends without adding the empty clause"
  | lemma :: _ => reject s!"the proof does not establish lemma {lemmas.idxOf lemma + 1}"

end Knight.Read.Lrat
