import Knight.Laps.Chart
import Knight.Laps.Sweep

/-!
# The scan of a corner

It lists, for each layer of a leg, steps among which is the one that a rival takes. This is step 3
of `models/formula.md`, and `scan_sound` is its Lemma 2.
-/

namespace Knight.Laps

open Fields Kernel
open Motion (shift)

/-- The layers, if each is complete. -/
def buildLayers (count : Nat) (layer : Nat → Layer) : Option (Memo layer) :=
  let layers := Memo.over (List.range count) layer
  if ∀ s < count, (layers.get s).complete then some layers else none

def Plan.cells (plan : Plan) : List Cell :=
  (Std.HashSet.ofList (plan.spans.toList.flatMap (·.touched))).toList

/-- The states at the end of a plan, and its steps that lead there. -/
def Plan.run (plan : Plan) (options : Options) (allowance : Nat) :
    Option (Least ByteArray × Stages) := do
  let options := Memo.over plan.cells options
  let layers ← buildLayers plan.spans.size fun s => (plan.span s).layer options.get
  let (reached, stages) := sweep (fun s => (layers.get s).steps allowance) (.improve ∅ .empty 0)
    plan.spans.size
  pure (reached, dropDeadEnds allowance (fun _ => 0) stages plan.spans.size)

/-- Only the options that some step of an earlier scan gives to their cell. -/
def Plan.narrow (plan : Plan) (L : Layout) (stages : Stages) (options : Options) : Options := fun c =>
  let s := plan.rank L c
  if s < plan.spans.size ∧ c ∈ (plan.span s).cells then
    let place := (plan.span s).cells.idxOf c
    let given := Std.HashSet.ofList ((stages.getD s []).map (·.pairs.get! place))
    (options c).filter (given.contains ·.1)
  else options c

/-- The steps of each stage of a leg. -/
def scan (chart : Chart) (F : Moves) (period allowance : Nat) : Option (Array (List Step)) := do
  let L := chart.layout
  let (_, inner) ← chart.inner.run (options L F) allowance
  let (exits, corner) ← chart.main.run (chart.inner.narrow L inner (options L F)) allowance
  let layers ← buildLayers period fun x : Nat =>
    let span := sideSpan L L.size
    span.layer (Memo.over span.touched (stripOptions L ((shift (x, 0)).pull F))).get
  let pass (start : Least ByteArray) := sweep (fun x => (layers.get x).steps allowance) start period
  let side := (pass (← Least.saturate (fun start => some (pass start).1) exits exits 10000)).2
  pure <| (Array.range (chart.corner + period)).map fun s =>
    if s < chart.corner then corner.getD (chart.entry + s) [] else side.getD (s - chart.corner) []

variable {L : Layout} {chart : Chart} {plan : Plan} {n allowance period : Nat} {most : Int}
    {F J : Moves}

theorem memo_eq {α β : Type} [DecidableEq α] [Hashable α] {f : α → β} (memo : Memo f) :
    memo.get = f :=
  funext memo.get_eq

theorem buildLayers_complete {count : Nat} {layer : Nat → Layer} {layers : Memo layer}
    (built : buildLayers count layer = some layers) : ∀ s < count, (layer s).complete := by
  simp only [buildLayers, Memo.get_eq, Option.ite_none_right_eq_some] at built
  exact built.1

/-- The slack before a layer. -/
noncomputable def Plan.clock (plan : Plan) (L : Layout) (n : Nat) (F J : Moves) (s : Nat) : Int :=
  slackOf L n F J (plan.rank L · < s)

/-- The cells that a pricing must get right. -/
abbrev Near (L : Layout) (n : Nat) (c : Cell) : Prop :=
  OnBoard (n - L.size) (n - L.size) c ∧ (c.1 < L.size ∨ c.2 < L.size)

theorem Plan.run_sound (valid : plan.Valid L) (rival : Rival L n most F J) (within : most ≤ allowance)
    {options : Options} (priced : ∀ c, Near L n c → Priced options J (L.slack n F J) c)
    {result : Least ByteArray × Stages} (ran : plan.run options allowance = some result) :
    (∀ last, last + 1 = plan.spans.size →
      result.1.Has (stateOf (plan.span last).after J) (plan.clock L n F J plan.spans.size)) ∧
    ∀ s < plan.spans.size, ∃ step ∈ result.2.getD s [],
      step.Taken (plan.span s) J (L.slack n F J) (plan.clock L n F J s) most := by
  have large := rival.large
  let state : Nat → ByteArray | 0 => .empty | s + 1 => stateOf (plan.span s).after J
  have source (s : Nat) (early : s < plan.spans.size) : stateOf (plan.span s).before J = state s := by
    cases s with
    | zero => rw [valid.1]; rfl
    | succ s => rw [← (valid.2 s (by omega)).1 early]
  let way : Passage := ⟨state, plan.clock L n F J,
    fun s step => s < plan.spans.size ∧ step.Taken (plan.span s) J (L.slack n F J)
    (plan.clock L n F J s) most, fun s step ⟨early, taken⟩ =>
      ⟨taken.source.trans (source s early), taken.target, taken.before, by
      obtain ⟨-, -, once, ranks, near⟩ := valid.2 s early
      refine Int.le_trans (Int.add_le_add_left taken.slack _) <|
        rival.slackOf_add (nodup_of_distinct once).1 (by omega) fun c mem => ?_
      have := ranks c mem
      have := near c (Span.cells_touched _ mem)
      omega⟩⟩
  simp only [Plan.run, Option.bind_eq_bind, Option.bind_eq_some_iff, Option.pure_def,
    Option.some.injEq] at ran
  obtain ⟨layers, built, rfl⟩ := ran
  have complete := buildLayers_complete built
  have followed (s : Nat) (early : s < plan.spans.size) :
      way.Followed (fun s => (layers.get s).steps allowance) s := fun reached has => by
    obtain ⟨-, once, -, -, near⟩ := valid.2 s early
    simp only [memo_eq] at complete ⊢
    refine (Span.layer_sound (complete s early) rival.follows.agrees
      (fun c mem => priced c (by have := near c mem; omega)) (before := plan.clock L n F J s)
        ?_ within
      (source s early ▸ has)).imp fun _ both => ⟨both.1, early, both.2⟩
    refine Int.le_trans (rival.slackOf_add (nodup_of_distinct once).1 (fun _ _ => trivial)
      fun c mem => ?_)
      (rival.slackOf_le fun _ => True)
    have := near c mem
    exact ⟨by omega, by omega, trivial⟩
  have starts : Least.Has (.improve ∅ .empty 0) (way.state 0) (way.clock 0) :=
    Least.has_improve.2 (.inr ⟨rfl, rival.slackOf_nonneg _⟩)
  constructor
  · intro last eq
    have := Passage.sweep_reaches starts followed
    rwa [show way.state plan.spans.size = stateOf (plan.span last).after J from eq ▸ rfl] at this
  · intro s early
    refine (Passage.dropDeadEnds_finds (way := way) ?_ (Nat.le_refl _)
      (fun s early => Passage.sweep_finds starts early fun u _ => followed u (by omega)) s early).imp
        fun _ both => ⟨both.1, both.2.2⟩
    exact Int.le_trans (by simpa [way, Plan.clock] using rival.slackOf_le _) within

theorem Plan.narrow_priced {stages : Stages} {options : Options} {slack : Cell → Int} {c : Cell}
    (found : ∀ s < plan.spans.size, ∃ step ∈ stages.getD s [],
      step.pairs = stateOf (whole (plan.span s).cells) J)
    (priced : Priced options J slack c) : Priced (plan.narrow L stages options) J slack c := by
  simp only [Priced, Plan.narrow]
  split
  case isFalse => exact priced
  next listed =>
  obtain ⟨step, mem, pairs⟩ := found _ listed.1
  refine priced.imp fun _ both => ⟨List.mem_filter.2 ⟨both.1, ?_⟩, both.2⟩
  simp only [Std.HashSet.contains_ofList, List.contains_iff_mem, List.mem_map]
  exact ⟨step, mem, pairs ▸ pair_get (by have := listed.2; grind)⟩

theorem pull_shift (J : Moves) (x : Int) (c : Cell) : (shift (x, 0)).pull J c = J (x + c.1, c.2) := by
  funext k; simp [Motion.pull]

theorem sideCut_shift (x u : Int) :
    stateOf (sideCut L u) ((shift (x, 0)).pull J) = stateOf (sideCut L (u + x)) J := by
  simp [stateOf, sideCut, pull_shift, Function.comp_def, Int.add_assoc, Int.add_left_comm]

/-- The step of a rival in the column number `x` of a side. -/
theorem side_step (valid : chart.Valid) (rival : Rival chart.layout n most F J)
    (within : most ≤ allowance) {x : Nat} (early : chart.corner + x < chart.length n) :
    let L := chart.layout
    let layer := (sideSpan L L.size).layer (stripOptions L ((shift (x, 0)).pull F))
    let clock := chart.main.clock L n F J (chart.entry + (chart.corner + x))
    layer.complete → ∀ reached : Least ByteArray, reached.Has (stateOf (sideCut L (L.size + x)) J)
      clock →
      ∃ step ∈ layer.steps allowance reached, step.Taken (sideSpan L (L.size + x)) J (L.slack n F J)
        clock most := by
  intro L layer clock complete reached has
  have large := rival.large
  have counts := valid.counts
  unfold Chart.length at early
  obtain ⟨once, near⟩ := valid.side
  obtain ⟨step, mem, taken⟩ :=
    Span.layer_sound complete ((shift (x, 0)).agrees_pull rival.follows.agrees)
    (fun c mem =>
      rival.side_priced x (near c mem).1 (by have := near c mem; simp only [OnBoard]; omega))
    (before := clock) (by
      rw [← sum_map _ (fun c : Cell => (x + c.1, c.2)) (chart.layout.slack n F J)]
      refine Int.le_trans (rival.slackOf_add (nodup_map (nodup_of_distinct once).1 (by simp))
        (fun _ _ => trivial) (List.forall_mem_map.2 fun c mem => ?_)) (rival.slackOf_le fun _ => True)
      have := near c mem
      simp only [L] at *
      rw [Plan.rank, if_pos (by simp only; omega)]
      exact ⟨by simp only [OnBoard]; omega, by simp only; omega, trivial⟩)
    within (reached := reached) (by rwa [sideSpan, sideCut_shift])
  refine ⟨step, mem, taken.source.trans (sideCut_shift ..), ?_, ?_, taken.before, taken.strain, ?_⟩
  · rw [taken.target, sideSpan, sideCut_shift, Int.add_right_comm]; rfl
  · simp [taken.pairs, sideSpan, stateOf, whole, column, pull_shift, Function.comp_def,
      Int.add_comm, L]
  · simpa only [sideSpan, column, sum_map, Int.add_comm] using taken.slack

theorem scan_sound (valid : chart.Valid) (rival : Rival chart.layout n most F J)
    (within : most ≤ allowance) (positive : 0 < period)
    (repeats : ∀ x : Nat, (shift ((x % period : Nat), 0)).pull F = (shift (x, 0)).pull F)
    {stages : Array (List Step)} (scanned : scan chart F period allowance = some stages) {s : Nat}
    (early : s < chart.length n) :
    ∃ step ∈ stages.getD (chart.stage period s) [], ∃ before,
      step.Taken (chart.span s) J (chart.layout.slack n F J) before most := by
  simp only [scan, Option.bind_eq_bind, Option.bind_eq_some_iff, Option.pure_def,
    Option.some.injEq] at scanned
  obtain ⟨inner, first, main, second, layers, built, all, saturated, rfl⟩ := scanned
  have counts := valid.counts
  have large := rival.large
  have priced (c : Cell) (near : Near chart.layout n c) := rival.priced near.1 near.2
  have inner := (Plan.run_sound valid.inner rival within priced first).2
  obtain ⟨exits, corner⟩ := Plan.run_sound valid.main rival within (fun c near => Plan.narrow_priced
    (fun s early => (inner s early).imp fun _ both => ⟨both.1, both.2.pairs⟩) (priced c near)) second
  by_cases inCorner : s < chart.corner
  · obtain ⟨step, mem, taken⟩ := corner (chart.entry + s) (by omega)
    refine ⟨step, ?_, _, by rwa [Chart.span, if_pos inCorner]⟩
    simpa [Chart.stage, inCorner, Array.getElem?_range, Nat.lt_add_right period inCorner] using mem
  obtain ⟨x, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_not_lt inCorner)
  let state (x : Nat) := stateOf (sideCut chart.layout (chart.layout.size + x)) J
  let clock (x : Nat) := chart.main.clock chart.layout n F J (chart.entry + (chart.corner + x))
  let way (base : Nat) : Passage := ⟨fun u => state (base + u), fun u => clock (base + u),
    fun u step => base + u ≤ x ∧
      step.Taken (sideSpan chart.layout (chart.layout.size + (base + u : Nat))) J
      (chart.layout.slack n F J) (clock (base + u)) most,
    fun u step ⟨le, taken⟩ =>
      ⟨taken.source, by simp [taken.target, state, sideSpan, Int.add_assoc], taken.before, by
      obtain ⟨once, ranks⟩ := valid.cells large (s := chart.corner + (base + u)) (by omega)
      rw [Chart.span_side] at once ranks
      exact Int.le_trans (Int.add_le_add_left taken.slack _) <|
        rival.slackOf_add once (by omega) fun c mem => by have := ranks c mem; omega⟩⟩
  have followed (q u : Nat) (small : u < period) (le : period * q + u ≤ x) :
      (way (period * q)).Followed (fun x => (layers.get x).steps allowance) u := fun reached has => by
    have complete := buildLayers_complete built u small
    have field := repeats (period * q + u)
    rw [Nat.mul_add_mod, Nat.mod_eq_of_lt small] at field
    simp only [memo_eq, field] at complete ⊢
    exact (side_step valid rival within (by omega) complete reached has).imp fun _ both =>
      ⟨both.1, le, both.2⟩
  obtain ⟨grows, closed⟩ := Least.saturate_sound (keys := fun q key => state (period * q) = key)
    (slack := fun q => clock (period * q)) (Next := fun q r => r = q + 1 ∧ period * q + period ≤ x)
      saturated
    (by
      rintro table _ q _ ⟨⟩ ⟨rfl, le⟩ ⟨_, rfl, has⟩
      exact ⟨_, rfl, Passage.sweep_reaches (way := way (period * q)) has fun u _ =>
        followed q u ‹_› (by omega)⟩)
    fun _ _ _ => .inl
  have caught (q : Nat) (le : period * q ≤ x) : ∃ key, state (period * q) = key ∧
    Least.Has all key (clock (period * q)) := by
    induction q with
    | zero =>
      have exits := exits (chart.entry + (chart.corner - 1)) (by omega)
      have last := valid.exits
      rw [Chart.span, if_pos (by omega)] at last
      exact grows 0 ⟨_, rfl, by simpa [last, counts.1, state, clock] using exits⟩
    | succ q ih => exact closed q _ ⟨rfl, le⟩ (ih (by rw [Nat.mul_succ] at le; omega))
  have parts := Nat.div_add_mod x period
  have small := Nat.mod_lt x positive
  obtain ⟨_, rfl, has⟩ := caught (x / period) (by omega)
  obtain ⟨step, mem, -, taken⟩ := Passage.sweep_finds (way := way (period * (x / period))) has small
    fun u _ => followed _ u (by omega) (by omega)
  rw [parts] at taken
  refine ⟨step, ?_, _, Chart.span_side x ▸ taken⟩
  simpa [Chart.stage, inCorner, Array.getElem?_range, small, Nat.not_lt.2 (Nat.le_add_right _ _)]
    using mem

end Knight.Laps
