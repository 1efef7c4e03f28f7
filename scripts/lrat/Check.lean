import Std.Tactic.BVDecide.LRAT

/-!
Runs Lean's verified LRAT checker on a DIMACS file and a proof:

    lean --run Check.lean FORMULA.cnf PROOF.lrat

`LRAT.check_sound` is the theorem that a formula it accepts has no model. Only the reading of the
DIMACS file, below, is ours.
-/

open Std.Sat Std.Tactic.BVDecide

/-- Lean numbers variables from 0, and its checker adds the 1 back. -/
def readDimacs (text : String) : Except String (CNF Nat) := do
  let mut clauses : Array (CNF.Clause Nat) := #[]
  let mut clause : CNF.Clause Nat := []
  for line in text.splitOn "\n" do
    if line.startsWith "c" || line.startsWith "p" then continue
    for word in line.splitOn " " do
      if word.isEmpty then continue
      let some (literal : Int) := word.toInt? | throw s!"`{word}` is no literal"
      if literal == 0 then
        clauses := clauses.push clause.reverse
        clause := []
      else
        clause := (literal.natAbs - 1, decide (literal > 0)) :: clause
  if !clause.isEmpty then throw "the last clause has no end"
  return ⟨clauses⟩

def main (arguments : List String) : IO UInt32 := do
  let [cnfPath, lratPath] := arguments
    | IO.eprintln "usage: FORMULA.cnf PROOF.lrat"; return 2
  let cnf : CNF Nat ← IO.ofExcept (readDimacs (← IO.FS.readFile cnfPath))
  let proof : Array LRAT.IntAction ← LRAT.loadLRATProof lratPath
  if LRAT.check proof cnf then
    IO.println "s VERIFIED UNSAT"
    return 0
  IO.println "s NOT VERIFIED"
  return 1
