import Lean.Elab.Command
import Lean.Util.CollectAxioms
import Lean.Compiler.ImplementedByAttr
import Knight
import Main

/-!
# What the proofs rest on

Prints the axioms of each soundness theorem and of the whole program. It fails if any declaration
of this project uses another axiom than the standard three, as `sorry` and `native_decide` do, or
if it would run as something other than its definition. It fails too if anything outside `Main.lean`
uses `IO` for more than reading a file, since a reader that could print could print "verified".
-/

open Lean

def reading :=
  [``IO.Error, ``IO.FS.readBinFile, ``IO.FS.Metadata, ``IO.FS.FileType, ``IO.FS.instBEqFileType]

run_cmd do
  let env ← getEnv
  let mut lines := #[]
  for (module, data) in env.header.moduleNames.zip env.header.moduleData do
    unless module.getRoot ∈ [`Knight, `Main] do continue
    for constant in data.constants do
      let name := constant.name
      let axioms := (← collectAxioms name).qsort Name.lt
      unless axioms.all (· ∈ [``propext, ``Classical.choice, ``Quot.sound]) do
        throwError "{name} depends on the axioms {axioms}"
      if constant.isUnsafe || isExtern env name || (Compiler.getImplementedBy? env name).isSome then
        throwError "{name} is unsafe, or is replaced when it is compiled"
      for used in constant.getUsedConstantsAsSet do
        if module != `Main && used.getRoot == `IO && used != `IO && !reading.any (·.isPrefixOf used) then
          logError m!"{name} uses {used}"
      if name == ``main || name.toString.endsWith "sound" then
        lines := lines.push s!"{name} depends on the axioms {axioms.toList}"
  IO.println ("\n".intercalate lines.toList)
