import Knight.Dispatch
import Knight.Family.EvenSizes
import Knight.LeastTurns

/-!
# The program `lean-check`

It finds certificates, and prints what their claims prove. `announce` is the only place that
prints a statement, and it takes a `Proved`.
-/

open Knight
open System (FilePath)

def usage := "Verify certificates about knight's tours with checkers that are proved sound in Lean.

Usage: lean-check PATH...

Arguments:
  PATH...  Certificate files, or folders to search for certificate.json

Exit status:
  0  every claim was verified
  1  a certificate was rejected
  2  bad usage, or input that cannot be read
  3  no theorem here covers some claim, so it is neither verified nor rejected"

/-- Percent-encoded, so that a name cannot pass for a statement. -/
def plainPath (path : FilePath) : String :=
  String.join <| path.toString.toUTF8.toList.map fun byte =>
    let c := Char.ofUInt8 byte
    if c.isAlphanum || "/._-+".contains c then c.toString
    else s!"%{(byte.toNat / 16).digitChar}{(byte.toNat % 16).digitChar}"

/-- There is no path for what follows from several certificates together. -/
def announce (path : Option FilePath) (proved : Proved) : IO Unit :=
  IO.println s!"verified: {proved.statement.words}{path.elim "" (s!" [{plainPath ·}]")}"

/-- Prints a fault, and gives its exit status. -/
def complain (path : FilePath) (fault : Fault) : IO Nat := do
  let (status, label, words) := match fault with
    | .rejected why => (1, "rejected", why)
    | .unreadable why => (2, "error", why)
    | .notCovered what => (3, "not covered", s!"no theorem here applies to {what}")
  IO.eprintln s!"{label}: {plainPath path}: {words}"
  pure status

/-- What a certificate proves, and its claims that are not covered. Any other fault withholds all. -/
def checkCertificate (path : FilePath) : CheckIO (List Proved × List Fault) := do
  let mut (proved, leftOut) := (([] : List Proved), ([] : List Fault))
  for (claim, number) in (← Read.claims (← Read.bytesOf path)).zipIdx 1 do
    match ← observing (checkClaim (path.parent.getD ".") claim) with
    | .ok more => proved := proved ++ more.filter (!·.statement matches .atLeast _ _ _ 0)
    | .error (.notCovered what) => leftOut := leftOut ++ [.notCovered s!"{what} (claim {number})"]
    | .error fault => throw (fault.within s!"claim {number}")
  if proved.isEmpty && leftOut.isEmpty then reject "the certificate proves nothing"
  pure (proved, leftOut)

/-- The certificates under a folder, in the order of their names. It follows links, leaves out
hidden folders, and enters no folder twice. -/
partial def search (folder : FilePath) : StateT (Std.HashSet FilePath) IO (Array FilePath) := do
  let resolved ← IO.FS.realPath folder
  if ← modifyGet (·.containsThenInsert resolved) then return #[]
  let names := ((← folder.readDir).map (·.fileName)).qsort (· < ·)
  let inner ← names.filterM fun name : String =>
    return !name.startsWith "." && (← (folder / name).isDir)
  let own := (names.filter (· == "certificate.json")).map fun name : String => folder / name
  return own ++ (← inner.flatMapM fun name : String => search (folder / name))

def certificates (path : FilePath) : CheckIO (Array FilePath) := do
  unless ← path.isDir do return #[path]
  let found ← Read.orUnreadable ((search path).run' ∅)
  if found.isEmpty then unreadable "found no certificate.json"
  pure found

def main (arguments : List String) : IO UInt32 := do
  if arguments = ["-h"] || arguments = ["--help"] then
    IO.println usage
    return 0
  if arguments.isEmpty || arguments.any (·.startsWith "-") then
    IO.eprintln usage
    return 2
  let mut statuses := []
  let mut known := []
  for argument in arguments do
    match ← (certificates argument).run with
    | .error fault => statuses := (← complain argument fault) :: statuses
    | .ok paths =>
      for path in paths do
        match ← (checkCertificate path).run with
        | .error fault => statuses := (← complain path fault) :: statuses
        | .ok (proved, leftOut) =>
          proved.forM (announce path)
          known := proved ++ known
          statuses := (← leftOut.mapM (complain path)) ++ statuses
  (Family.evenSizes known.reverse ++ leastTurns known).forM (announce none)
  pure (statuses.min?.getD 0).toUInt32
