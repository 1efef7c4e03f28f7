import Knight.ByField.Read
import Knight.Laps.Claim
import Knight.Laps.Orders

/-! # Reading and checking the claims `by-laps` and `all-sizes-by-laps` -/

namespace Knight.Laps

open Fields Read Kernel
open Lean (Json)

def Chart.check (chart : Chart) : Check (PLift chart.Valid) := do
  let why := "the layers of a corner do not fit these weights"
  pure ⟨⟨(← require _ why).down, (← require _ why).down, (← require _ why).down,
    (← require _ why).down, (← require _ why).down, (← require _ why).down, (← require _ why).down,
      (← require _ why).down⟩⟩

/-- The least depth from which every arc follows its corner's field. -/
def Graph.quietDepth (G : Graph) (views : List Pattern) : Nat := Id.run do
  let mut depth : Nat := 2
  for (P, leg) in views.zipIdx do
    for stage in [0:G.chart.corner + G.period] do
      for (c, place) in (G.chart.span stage).cells.zipIdx do
        let own := pack (P.moves c)
        if depth ≤ min c.1 c.2 ∧ (G.at leg stage).any (·.pairs.get! place != own) then
          depth := (min c.1 c.2).toNat + 1
  return depth

/-- A search for an even number of cosets in the direction of the chords, and then for more of them,
ends soonest. -/
def searchRank (P : Pattern) : List Int :=
  let cosets : Int := (board P.period P.period).countP (P.direction · = 2) / P.period
  [if cosets = 0 then 1 else 0, cosets % 2, -cosets]

namespace Setting

variable (S : Setting)

abbrev Beaten := { job // S.Beats job }

def scanned (field period allowance : Nat) : Check S.Scanned :=
  match made : scan S.chart (S.field field).moves period allowance with
  | some stages => pure ⟨field, period, allowance, _, stages, made, rfl⟩
  | none => unreadable "a scan does not end"

def mapped (known : List S.Scanned) (case : Case) : Check (S.Mapped case) := do
  let scans ← case.views.mapM fun field =>
    (known.find? fun scan => scan.field = field ∧ case.allowance ≤ scan.allowance).elim
      (S.scanned field case.period case.allowance) pure
  let some first := scans.head? | reject "a case has no corner"
  let ⟨serve⟩ ← require (S.Serve (scans.getD · first) case)
    "the corners see fields of different periods"
  let G := S.graph (scans.getD · first) case
  let depth := G.quietDepth (case.views.map S.field)
  let ⟨quiet⟩ ← require (depth ≤ S.claim.layout.depth ∧ G.isQuiet depth)
    "the graph has no quiet depth"
  pure ⟨.of G, depth, ⟨rfl, rfl, rfl, quiet⟩, graph_sound serve⟩

/-- What the jobs ask of each field, worked out once. -/
structure Tables where
  fields : Memo S.field
  floors : Memo S.floor

variable {S} (tables : S.Tables)

def Tables.allowance (job : Job) : Int :=
  job.allowance S.claim.layout tables.floors.get (tables.fields.get job.field)

def Tables.case (job : Job) : Case :=
  job.case S.chart (tables.fields.get job.field) (tables.allowance job).toNat

def Tables.expectFit (job : Job) :
    Check (PLift (2 * S.claim.layout.size + 10 ≤ job.n ∧
      (S.field job.field).period ∣ job.width)) := do
  let ⟨fits⟩ ← require (2 * S.claim.layout.size + 10 ≤ job.n ∧
    (tables.fields.get job.field).period ∣ job.width)
    s!"a scan does not fit the size {job.n}"
  pure ⟨by simpa only [Memo.get_eq] using fits⟩

/-- The jobs of one case that the walkers beat, and the others. -/
def Tables.walk (known : List S.Scanned) (case : Case) (jobs : List Job) :
    Check (List S.Beaten × List Job) := do
  let mapped ← S.mapped known case
  List.partitionMap id <$> jobs.mapM fun job => do
    let ⟨large, period⟩ ← tables.expectFit job
    let ⟨own, enough⟩ ← require
      (case = job.case S.chart (tables.fields.get job.field) case.allowance ∧
      tables.allowance job ≤ case.allowance) "a job is not of its case"
    let model := mapped.model job
    match searched : model.hasLap model.orders with
    | none => unreadable s!"the walkers give up at the size {job.n}"
    | some true => pure (.inr job)
    | some false => pure <| .inl ⟨job, mapped.sound large period (by simpa only [memo_eq] using own)
        (by simpa only [Tables.allowance, memo_eq] using enough) searched⟩

/-- Jobs whose fields are alike, so that they share scans. -/
def Tables.beatAll (jobs : List Job) : Check (List S.Beaten) := do
  let cases := (jobs.groupByKey tables.case).toList
  let needs := cases.flatMap fun (case, _) => case.views.map (·, case)
  let known ← (needs.groupByKey (·.1)).toList.mapM fun (field, needs) =>
    S.scanned field (tables.fields.get field).period ((needs.map (·.2.allowance)).foldl max 0)
  cases.flatMapM fun (case, jobs) => do
    let (beaten, left) ← tables.walk known case jobs
    -- After a quarter-turn of the board, the chords of another direction are followed.
    let turned := left.map fun job => { job with field := case.views.getD 1 0 }
    let some first := turned.head? | pure beaten
    let (more, left) ← tables.walk known (tables.case first) turned
    let some job := left.head? | pure (beaten ++ more)
    reject s!"a lap is left for n = {job.n}{if job.width = 0 then "" else s!" + {job.width}t"}"

/-- For each field and board, the job of the image that is quickest to search. -/
def jobs (S : Setting) (all : List Sizes) : List Job :=
  let ranks := Std.HashMap.ofList <| S.claim.patterns.zipIdx.map fun (P, number) =>
    (patch P.moves, searchRank P ++ [(number : Int)])
  Std.HashSet.toList <| .ofList <| all.flatMap fun sizes => S.claim.patterns.flatMap fun P =>
    (sizes.boards S.claim.layout P.period).map fun (n, width) =>
      let images := Facing.all.map fun f => patch (image n f P)
      ⟨((images.mergeSort fun a b => ranks.getD a [] ≤ ranks.getD b []).headD 0), n, width,
        sizes.constant⟩

def beat (S : Setting) (jobs : List Job) : Check (List S.Beaten) := do
  let keys := S.claim.patterns.map (patch ·.moves)
  let tables : S.Tables := ⟨.over keys _, .over keys _⟩
  let (easy, hard) ← List.partitionMap id <$> jobs.mapM fun job => do
    let ⟨large, period⟩ ← tables.expectFit job
    if negative : tables.allowance job < 0 then
      pure <| Sum.inl (⟨job, beats_of_negative (by omega) period
        (by simpa only [Tables.allowance, memo_eq] using negative)⟩ : S.Beaten)
    else pure (Sum.inr job)
  -- Only one group's scans are in memory at a time.
  let groups := hard.groupByKey fun job => searchRank (tables.fields.get job.field)
  pure (easy ++ (← groups.values.flatMapM tables.beatAll))

end Setting

abbrev Sizes.Bounded (sizes : Sizes) (shape : Shape) : Prop :=
  ∀ t k, shape.Attains (sizes.first + sizes.step * t) (sizes.first + sizes.step * t) k →
    8 * (sizes.first + sizes.step * t : Nat) ≤ k + sizes.constant

def checkWeights (shape : Shape) (all : List Sizes) (json : Json) :
    Check (PLift (∀ sizes ∈ all, sizes.Bounded shape)) := do
  onlyKeys json ["potential", "margin", "scale", "cases"]
  let potential ← field json "potential" cornerPotential
  let margin ← field json "margin" (natIn 0 12)
  if potential.size + margin > 20 then unreadable "the field starts deeper than 20 cells"
  let scale ← field json "scale" int32
  if scale < 1 then reject "the scale must be at least 1"
  let cases ← field json "cases" (list (readCase (potential.size + margin + 2)))
  let forcing : ByField.Forcing := ⟨potential, margin, cases.map (·.pattern)⟩
  -- The least constant has the most rivals.
  let least := ((all.map (·.constant)).min?).getD 0
  let claim : Fields.Claim :=
    ⟨(least + 4).toNat, potential, forcing.patterns, layoutOf scale.toNat forcing.depth cases⟩
  if all.any fun sizes => sizes.first % 2 ≠ 0 ∨ sizes.step % 2 ≠ 0 then
    reject "laps are about boards of even size"
  let ⟨fits⟩ ← require (∀ sizes ∈ all, claim.constant ≤ least + 4 ∧ least ≤ sizes.constant ∧
    2 * forcing.depth + 20 ≤ sizes.first ∧ 0 < sizes.band)
    s!"the bound is too high, or a size is below {2 * forcing.depth + 20}"
  let ⟨valid⟩ ← forcing.check (least + 1)
  let ⟨sides⟩ ← require claim.linesPay "under some field, a line across a side lacks two turns"
  let ⟨corners⟩ ← require claim.cornersPay "under some field, the corners leave room for an island"
  let chart := Chart.of claim.layout
  let ⟨layers⟩ ← chart.check
  let S : Setting := ⟨shape, claim, chart, ⟨valid.distinct, valid.closed _, sides, corners⟩,
    valid.closed, layers, rfl⟩
  let beaten ← S.beat (S.jobs all)
  let done := Std.HashSet.ofList (beaten.map (·.1))
  let ⟨served⟩ ← require (∀ sizes ∈ all, sizes.areServed claim done.contains) "a field has no case"
  pure ⟨fun sizes mem => S.sound valid ⟨rfl, rfl⟩ (fits sizes mem) (fun _ listed => by
    rw [Std.HashSet.contains_ofList, List.contains_iff_mem] at listed
    obtain ⟨job, -, rfl⟩ := List.mem_map.1 listed
    exact job.2) (served sizes mem)⟩

def checkOneBoard (json : Json) : Check (List Proved) := do
  onlyKeys json ["kind", "problem", "bound", "band", "weights"]
  let ⟨shape, n, h⟩ ← field json "problem" fun json => do
    onlyKeys json ["type", "board", "leaper", "shape", "objective"]
    problem json
  if max n h > 2000 then unreadable "a side has more than 2000 cells"
  if n ≠ h then reject "laps are about square boards"
  let bound ← field json "bound" int32
  let sizes : Sizes := ⟨n, 0, ← field json "band" (natIn 1 120), 8 * n - bound⟩
  let ⟨bounded⟩ ← field json "weights" (checkWeights shape [sizes])
  pure [⟨.atLeast shape n n bound.toNat, fun k attains => by
    have := bounded sizes (.head _) 0 k attains
    simp only [sizes] at this; omega⟩]

def readSizes (json : Json) : Check Sizes := do
  onlyKeys json ["from", "step", "constant", "band"]
  pure ⟨← field json "from" (natIn 0 (2 ^ 32 - 1)), ← field json "step" (natIn 1 255),
    ← field json "band" (natIn 1 120), ← field json "constant" (intIn 0 255)⟩

def checkAllSizes (json : Json) : Check (List Proved) := do
  onlyKeys json ["kind", "shape", "bounds", "weights"]
  let shape ← match ← field json "shape" string with
    | "closed" => pure Shape.closed
    | "two-factor" => pure .twoFactor
    | _ => reject "laps are about closed tours and 2-factors"
  let all ← field json "bounds" (list readSizes)
  if all.isEmpty || 100 < all.length then unreadable "there must be from 1 to 100 bounds"
  let ⟨bounded⟩ ← field json "weights" (checkWeights shape all)
  pure <| all.attach.map fun ⟨sizes, mem⟩ =>
    ⟨.progression shape sizes.first sizes.step sizes.constant.toNat, fun t k attains => by
      have := bounded sizes mem t k attains
      omega⟩

end Knight.Laps
