import Knight.Read.Files
import Knight.Read.Formula
import Knight.Read.Lrat

/-! # Potentials and refutations, for any structure of atoms and sites -/

namespace Knight.Read

open Kernel
open Lean (Json)
open System (FilePath)

variable {Site Atom : Type} [DecidableEq Site] [Hashable Site] [DecidableEq Atom] [Hashable Atom]
  {S : Structure Site Atom} {Q : Question S}

def balanced (language : Language Q) (json : Json) : Check (Balanced S) := do
  onlyKeys json ["cap", "scale", "weights", "prices"]
  let scale ← field json "scale" int
  let named ← (← field json "weights" entries).mapM fun (name, weights) =>
    return (name, ← list int weights)
  if (← optional json "cap" string).isSome then reject "the problem has no caps"
  if !((← optional json "prices" entries).getD []).isEmpty then reject "the problem has no counts"
  if scale < 1 then reject "the scale must be at least 1"
  let table := Std.HashMap.ofList <| ← named.mapM fun (name, weights) => do
    let site ← language.siteNamed name
    if weights.length ≠ (S.scope site).length then
      reject s!"{shown name} has {weights.length} weights, but {(S.scope site).length} atoms"
    pure (site, weights)
  let p : Weights Site := ⟨scale.toNat, (table.getD · [])⟩
  match checked : unbalanced (p.entries S) with
  | none => pure ⟨p, Weights.balanced_sound checked⟩
  | some _ => reject "the potential does not balance"

/-- Shows by one potential that there is no rival. -/
def potential (language : Language Q) (json : Json) : Check (PLift (∀ r, ¬Q.Rival r)) := do
  let ⟨p, cancels⟩ ← balanced language json
  match bounded : Q.bound with
  | none => reject "a potential needs a `bound`"
  | some bound =>
    let ⟨enough⟩ ← require (p.scale * (bound - 1) < p.base S)
      s!"the bound is {bound}, but the potential proves only {-(-p.base S / p.scale)}"
    pure ⟨fun r rival => Int.not_le.2 (rival.2 bound bounded) (p.bound_sound cancels enough r)⟩

/-- The shared clauses, and then those of a case or of the finish. -/
def inputs {d : Declarations Q} (folder : FilePath) (rule : Rule d) (shared : Justified d.Models)
    (part : Json) : CheckIO (Justified d.Models) := do
  let some name ← optional part "clauses" string | pure shared
  shared.append <$> withFile folder name fun bytes => do clauses rule .nil (← lines bytes)

/-- The lemmas of one case. -/
def case {d : Declarations Q} (folder : FilePath) (rule : Rule d) (shared : Justified d.Models)
    (json : Json) : CheckIO (Justified d.Models) := do
  onlyKeys json ["clauses", "assume", "proof", "lemmas"]
  let literals (json : Json) := do (← list int json).mapM (literal d.meanings.size)
  let assumed := (← optional json "assume" literals).getD []
  let lemmas ← field json "lemmas" (list literals)
  let ⟨negated⟩ ← require (∀ lemma ∈ lemmas, ∀ literal ∈ assumed, negate literal ∈ lemma)
    "a lemma lacks the negation of an assumption"
  let given ← inputs folder rule shared json
  let ⟨proved⟩ ← withFile folder (← field json "proof" string) <|
    Lrat.prove (models := fun σ => d.Models σ ∧ assumed.all (makesTrue σ)) d.meanings.size
      (given.clauses ++ assumed.map ([·]))
      (fun σ ⟨model, all⟩ => List.forall_mem_append.2
        ⟨given.hold σ model, by simpa [Satisfies] using all⟩)
      lemmas
  pure ⟨lemmas, case_sound negated proved⟩

/-- Shows that there is no rival, from the keys `potentials`, `formula`, `cases` and `finish`. -/
def refutation (language : Language Q) (folder : FilePath) (json : Json) :
    CheckIO (PLift (∀ r, ¬Q.Rival r)) := do
  let listed := (← optional json "potentials" (list pure)).getD []
  if listed.length > 16 then unreadable "there are more than 16 potentials"
  let potentials ← listed.zipIdx.mapM fun (json, number) =>
    within s!"potential {number}" (balanced language json)
  let ⟨d, rule, shared⟩ : Σ d : Declarations Q, Rule d × Justified d.Models ←
    withFile folder (← field json "formula" string) fun bytes => do
      let (d, rest) ← declarations language potentials {} (← lines bytes)
      let ⟨checked⟩ ← require (d.nodes.all d.checkNode) "a sum mixes tallies, or repeats a term"
      let valid := d.valid_sound checked
      let rule := rules d valid language (.over S.sites _) (← language.ownRules d valid)
      pure ⟨d, rule, ← clauses rule .nil rest⟩
  let mut lemmas : Justified d.Models := .nil
  for (json, number) in ((← optional json "cases" (list pure)).getD []).zipIdx do
    lemmas := lemmas.append (← within s!"case {number}" (case folder rule shared json))
  let finish ← field json "finish" pure
  within "finish" do
    onlyKeys finish ["clauses", "proof"]
    let given := (← inputs folder rule shared finish).append lemmas
    let ⟨empty⟩ ← withFile folder (← field finish "proof" string) <|
      Lrat.prove d.meanings.size given.clauses given.hold [[]]
    pure ⟨d.refutation_sound fun σ model => empty σ model [] (by simp)⟩

end Knight.Read
