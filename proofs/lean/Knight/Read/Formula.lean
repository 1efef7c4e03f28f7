import Knight.Kernel.Rules
import Knight.Read.Json

/-!
# Formula files

Declarations, then clauses. A clause gets out of this file only with the proof that its rule gives.
A few conditions are tested only because the format asks them, so that both checkers agree.
-/

namespace Knight.Read

open Kernel Std

variable {Site Atom : Type} [DecidableEq Site] [Hashable Site] [DecidableEq Atom] [Hashable Atom]
  {S : Structure Site Atom} {Q : Question S}

/-- Given the words after a clause's 0, shows that its facts cannot be. -/
abbrev Rule (d : Declarations Q) :=
  (words : List String) → (facts : List (Fact Atom)) → Check (PLift (d.Refutes facts))

/-- What a problem adds to the format: its names, and the rules that are true of it alone. -/
structure Language (Q : Question S) where
  site : String → Option Site
  atom : String → Option Atom
  /-- It is called once, so it may prepare tables for the rule. -/
  ownRules : (d : Declarations Q) → d.Valid → Check (Rule d)

def Language.siteNamed (language : Language Q) (name : String) : Check Site :=
  (language.site name).elim (reject s!"the problem has no site {shown name}") pure

/-- Named, since the compiler would work out a large number at each use. -/
@[noinline] def twoTo63 : Int := 2 ^ 63

def fits64 (number : Int) : Bool := -twoTo63 ≤ number && number < twoTo63

def integer (word : String) : Check Int := do
  let digits := if word.startsWith '-' || word.startsWith '+' then word.drop 1 else word.toSlice
  if !digits.isEmpty && digits.utf8ByteSize < 40 && digits.all Char.isDigit then
    let size : Nat := digits.foldl (fun size c => 10 * size + (c.toNat - 48)) 0
    let number : Int := if word.startsWith '-' then -size else size
    if size < 1000000000 || fits64 number then return number
  reject s!"{shown word} is not an integer in the range allowed"

/-- Reads a number from 1 to `soFar`, and counts it from 0. -/
def declared (sort : String) (soFar : Nat) (word : String) : Check Nat := do
  let number ← integer word
  if 1 ≤ number ∧ number ≤ soFar then pure (number.toNat - 1)
  else reject s!"{sort} {number} is not declared"

def literal (variables : Nat) (number : Int) : Check Nat :=
  if number = 0 ∨ variables < number.natAbs then reject s!"variable {number.natAbs} is not declared"
  else pure (2 * number.natAbs + if number < 0 then 1 else 0)

/-- Each line that is not blank, after its number. -/
abbrev Lines := List (Nat × String.Slice)

def words (line : String.Slice) : List String :=
  ((line.split Char.isWhitespace).filterMap fun word =>
    if word.isEmpty then none else some word.copy).toList

def lines (bytes : ByteArray) : Check Lines := do
  let some text := String.fromUTF8? bytes | reject "this is not text"
  let (_, header) :: rest := ((text.split '\n').toList.zipIdx 1).filterMap fun (line, number) =>
      if line.all Char.isWhitespace then none else some (number, line)
    | reject "the file is empty"
  let ["destrier-formula", version] := words header
    | reject "the first line must be `destrier-formula 1`"
  if (← integer version) ≠ 1 then unreadable "this checker reads only version 1 of a formula"
  pure rest

structure Declaring (Q : Question S) extends Declarations Q where
  terms : HashSet (Nat × Site) := ∅
  summed : HashSet Nat := ∅
  atoms : HashSet Atom := ∅
  ordered : Bool := false

/-- A potential that balances. -/
abbrev Balanced (S : Structure Site Atom) := { p : Weights Site // p.Balanced S }

def slackTally (potentials : List (Balanced S)) (number unit : Int) : Check (Tally Q) := do
  let some p := if number < 0 then none else potentials[number.toNat]?
    | reject s!"there is no potential {number}"
  let ⟨positive⟩ ← require (0 < unit.toNat) "the unit must be at least 1"
  match bounded : Q.bound with
  | none => reject "a slack tally needs a `bound`"
  | some bound =>
    let tally := Tally.slack p.1 p.2 (.over S.sites _) unit.toNat positive bound bounded
    if fits64 tally.budget then pure tally else reject "the budget does not fit in 64 bits"

def declare (language : Language Q) (potentials : List (Balanced S)) (d : Declaring Q)
    (line : List String) : Check (Declaring Q) := do
  let node := declared "node" d.nodes.size
  if let keyword :: number :: _ := line then
    let soFar := [("tally", d.tallies.size), ("node", d.nodes.size), ("var", d.meanings.size)]
    if let some soFar := soFar.lookup keyword then
      if (← integer number) ≠ soFar + 1 then reject s!"expected {keyword} {soFar + 1}"
  match line with
  | ["tally", _, "slack", number, unit] =>
    if d.tallies.size = 256 then unreadable "there are more than 256 slack tallies"
    let tally ← slackTally potentials (← integer number) (← integer unit)
    pure { d with tallies := d.tallies.push tally }
  | ["node", _, "term", tally, name] =>
    let term := (← declared "tally" d.tallies.size tally, ← language.siteNamed name)
    if d.terms.contains term then reject s!"{shown name} already has a node in this tally"
    pure { d with nodes := d.nodes.push ⟨term.1, [term.2], none⟩, terms := d.terms.insert term }
  | ["node", _, "sum", a, b] =>
    let (a, b) := (← node a, ← node b)
    if d.summed.contains a || d.summed.contains b then reject "a node is already in a sum"
    let sum : Node Site := ⟨(d.node a).tally, (d.node a).terms ++ (d.node b).terms, some (a, b)⟩
    pure { d with nodes := d.nodes.push sum, summed := (d.summed.insert a).insert b }
  | ["var", _, "atom", name] =>
    let some atom := language.atom name | reject s!"the problem has no atom {shown name}"
    if d.atoms.contains atom then reject s!"{shown name} already has a variable"
    pure { d with meanings := d.meanings.push (.atom atom), atoms := d.atoms.insert atom }
  | ["var", _, "ge", n, value] =>
    let meaning := .atLeast (← node n) (← integer value)
    pure { d with meanings := d.meanings.push meaning }
  | "order" :: nodes =>
    if d.ordered then reject "there is a second `order` line"
    pure { d with order := ← nodes.mapM node, ordered := true }
  | _ => reject "this is no declaration for this problem"

/-- The declarations, and the lines after them. -/
def declarations (language : Language Q) (potentials : List (Balanced S)) (d : Declaring Q) :
    Lines → Check (Declarations Q × Lines)
  | [] => pure (d.toDeclarations, [])
  | (number, line) :: later => do
    let split := words line
    if split matches "c" :: _ | "end" :: _ then
      return (d.toDeclarations, (number, line) :: later)
    let d ← (declare language potentials d split).mapError (.within s!"line {number}")
    declarations language potentials d later

/-- The rules that suit every problem, and then the problem's own. -/
def rules (d : Declarations Q) (valid : d.Valid) (language : Language Q) (memo : Memo d.candidates)
    (own : Rule d) : Rule d := fun words facts => do
  let node := declared "node" d.nodes.size
  match words with
  | ["site", name] =>
    let site ← language.siteNamed name
    let ⟨checked⟩ ← require (d.siteRule memo site facts) s!"a state of {shown name} remains"
    pure ⟨d.site_sound checked⟩
  | ["sum", n] =>
    let n ← node n
    let ⟨checked⟩ ← require (d.sumRule n facts) s!"node {n + 1} is no sum, or can still add up"
    pure ⟨d.sum_sound valid checked⟩
  | ["budget", n] =>
    let n ← node n
    let ⟨checked⟩ ← require (d.budgetRule n facts) s!"node {n + 1} can still be within its budget"
    pure ⟨d.budget_sound valid checked⟩
  | ["overdrawn", t] =>
    let t ← declared "tally" d.tallies.size t
    let ⟨checked⟩ ← require (d.overdrawnRule t) s!"the budget of tally {t + 1} is not negative"
    pure ⟨d.overdrawn_sound checked⟩
  | _ => own words facts

/-- Clauses that every assignment in `models` satisfies. -/
structure Justified (models : Assignment → Prop) where
  clauses : List Clause
  hold : ∀ σ, models σ → ∀ clause ∈ clauses, Satisfies σ clause

def Justified.nil {models : Assignment → Prop} : Justified models := ⟨[], by simp⟩

def Justified.append {models : Assignment → Prop} (a b : Justified models) : Justified models :=
  ⟨a.clauses ++ b.clauses, fun σ model =>
    List.forall_mem_append.2 ⟨a.hold σ model, b.hold σ model⟩⟩

def clause {d : Declarations Q} (rule : Rule d) (earlier : Clause := []) :
    List String → Check (Justified d.Models)
  | [] => reject "the line ends too soon"
  | word :: rest => do
    let number ← integer word
    if number ≠ 0 then clause rule ((← literal d.meanings.size number) :: earlier) rest else
    let ⟨refuted⟩ ← rule rest (d.facts earlier)
    pure ⟨[earlier], fun _ model => by simpa using d.clause_sound refuted model⟩

/-- The clauses from here to the `end` line. `earlier` is last first. -/
def clauses {d : Declarations Q} (rule : Rule d) (earlier : Justified d.Models := .nil) :
    Lines → Check (Justified d.Models)
  | [] => reject "the file is cut off: it has no `end` line"
  | (number, line) :: later => do
    match words line with
    | "c" :: rest =>
      let next ← (clause rule [] rest).mapError (.within s!"line {number}")
      clauses rule (next.append earlier) later
    | ["end", count] =>
      if (← integer count) ≠ earlier.clauses.length then reject "`end` miscounts the clauses"
      if !later.isEmpty then reject "there is text after the `end` line"
      pure ⟨earlier.clauses.reverse, by simpa using earlier.hold⟩
    | _ => reject s!"line {number}: only a clause or `end` may stand here"

end Knight.Read
