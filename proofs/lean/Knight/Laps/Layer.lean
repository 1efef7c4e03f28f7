import Knight.Laps.Bytes
import Knight.Laps.Least

/-!
# One layer of a scan

From a state of the cut before some cells, to every way in which they can get their pairs within an
allowance. The search asks, one move at a time, whether it is used. The *outlook* of a cell is the
least slack among its pairs that agree with the answers so far, and the *strain* is the slack before
the layer plus all outlooks. For the answers that a rival gives, the strain stays within its slack.
-/

namespace Knight.Laps

open Fields

/-- The pairs that each cell may have, with their slacks. -/
abbrev Options := Cell → List (UInt8 × Nat)

/-- A cell's outlook, by those of its known moves that are used. -/
abbrev Outlooks := Array Nat

@[inline] def Outlooks.at (table : Outlooks) (used : UInt8) : Nat := table.getD used.toNat 0

def outlooks (options : Options) (slot : Cell × UInt8) : Outlooks :=
  (options slot.1).foldl (init := .replicate 256 (2 ^ 50)) fun table option =>
    table.modify (option.1 &&& slot.2).toNat (min option.2)

def outlook (options : Options) (J : Moves) (slot : Cell × UInt8) : Int :=
  (outlooks options slot).at (pack (J slot.1) &&& slot.2)

/-- The pair of `J` is among the options, with at most its true slack. -/
def Priced (options : Options) (J : Moves) (slack : Cell → Int) (c : Cell) : Prop :=
  ∃ price : Nat, (pack (J c), price) ∈ options c ∧ price ≤ slack c

/-- One end of a move: a cell's place in the cut, and its outlooks before and after it is asked. -/
structure Tip where
  place : Nat
  bit : UInt8
  (before after : Outlooks)

def tip (options : Options) (place : Nat) (slot : Cell × UInt8) (bit : UInt8) : Tip :=
  ⟨place, bit, outlooks options slot, outlooks options (slot.1, slot.2 ||| bit)⟩

/-- The questions about these moves, and what is known after them. Where a move leaves the cut's
cells, some other cell stands in for its far end and learns nothing. -/
def questions (options : Options) : List (Cell × Code) → Cut → List (Tip × Tip) × Cut
  | [], cut => ([], cut)
  | (c, k) :: moves, cut =>
    let i := cut.findIdx (·.1 == c)
    let j := (cut.findIdx? (·.1 == next c k)).getD (if i = 0 then 1 else 0)
    match cut[i]?, cut[j]? with
    | some near, some far =>
      if near.1 = c ∧ i ≠ j ∧ !has near.2 k then
        let back := if far.1 = next c k then bit (k + 4) else 0
        let rest := questions options moves
          ((cut.set i (near.1, near.2 ||| bit k)).set j (far.1, far.2 ||| back))
        ((tip options i near (bit k), tip options j far back) :: rest.1, rest.2)
      else questions options moves cut
    | _, _ => questions options moves cut

/-- Adds to `found` the answers that keep the strain within the allowance. -/
def answers (allowance : Nat) :
    List (Tip × Tip) → ByteArray → Nat → List (ByteArray × Nat) → List (ByteArray × Nat)
  | [], used, strain, found => (used, strain) :: found
  | (near, far) :: rest, used, strain, found =>
    let a := used.get! near.place
    let b := used.get! far.place
    let old := near.before.at a + far.before.at b
    let no := strain + near.after.at a + far.after.at b - old
    let yes := strain + near.after.at (a ||| near.bit) + far.after.at (b ||| far.bit) - old
    if yes ≤ allowance then
      let found := if no ≤ allowance then answers allowance rest used no found else found
      answers allowance rest
        ((used.set! near.place (a ||| near.bit)).set! far.place (b ||| far.bit)) yes found
    else if no ≤ allowance then answers allowance rest used no found else found

def gather (places : List Nat) (count : Nat) (used : ByteArray) : ByteArray :=
  places.foldl (fun bytes place => bytes.push (used.get! place)) (.emptyWithCapacity count)

def sumOutlooks (tables : List (Nat × Outlooks)) (used : ByteArray) : Nat :=
  tables.foldl (fun total entry => total + entry.2.at (used.get! entry.1)) 0

def tablesOf (options : Options) (cut part : Cut) : List (Nat × Outlooks) :=
  part.map fun slot => (cut.idxOf slot, outlooks options slot)

/-- A way through a layer. -/
structure Step where
  (source target pairs : ByteArray)
  /-- The least slack with which the source is reached. -/
  before : Nat
  (slack strain : Nat)

/-- Some cells, between two cuts. -/
structure Span where
  before : Cut
  cells : List Cell
  after : Cut

namespace Span

def fresh (span : Span) : Cut :=
  ((span.cells ++ span.after.map (·.1)).eraseDups.filter fun c => span.before.all (·.1 ≠ c)).map
    (·, 0)

def slots (span : Span) : Cut := span.before ++ span.fresh

/-- Every cell that the layer looks at. -/
def touched (span : Span) : List Cell := span.slots.map (·.1)

end Span

structure Layer where
  blank : ByteArray
  (opening closing : List (Nat × Outlooks))
  questions : List (Tip × Tip)
  (target pairs : List Nat)
  /-- The questions settle the cells and the cut after them. -/
  complete : Bool

def Span.layer (span : Span) (options : Options) : Layer :=
  let slots := span.slots
  let asked := questions options (span.cells.flatMap fun c => codes.map (c, ·)) slots
  { blank := stateOf span.fresh fun _ _ => false
    opening := tablesOf options slots slots
    closing := tablesOf options asked.2 (whole span.cells)
    questions := asked.1
    target := span.after.map asked.2.idxOf
    pairs := (whole span.cells).map asked.2.idxOf
    complete := span.after ⊆ asked.2 ∧ whole span.cells ⊆ asked.2 }

def Layer.steps (layer : Layer) (allowance : Nat) (reached : Least ByteArray) : List Step :=
  let (slots, cells) := (layer.target.length, layer.pairs.length)
  reached.toList.flatMap fun (source, before) =>
    let used := source ++ layer.blank
    (answers allowance layer.questions used (before + sumOutlooks layer.opening used) []).map
      fun (used, strain) =>
        { source, before, strain, slack := sumOutlooks layer.closing used
          target := gather layer.target slots used, pairs := gather layer.pairs cells used }

variable {options : Options} {J : Moves} {slack : Cell → Int} {allowance : Nat}

theorem Priced.outlook_le {slot : Cell × UInt8} (priced : Priced options J slack slot.1) :
    outlook options J slot ≤ slack slot.1 := by
  obtain ⟨price, mem, le⟩ := priced
  refine Int.le_trans (Int.ofNat_le.2 ?_) le
  refine foldl_reaches (P := fun table : Outlooks => table.at (pack (J slot.1) &&& slot.2) ≤ price)
    (fun table _ => ?_) mem (fun table => ?_) _ <;>
  simp only [Outlooks.at, Array.getD_eq_getD_getElem?, Array.getElem?_modify] <;>
  cases table[(pack (J slot.1) &&& slot.2).toNat]? <;> grind

theorem answers_keeps {asked : List (Tip × Tip)} {used : ByteArray} {strain : Nat}
    {found : List (ByteArray × Nat)} {answer : ByteArray × Nat} (mem : answer ∈ found) :
    answer ∈ answers allowance asked used strain found := by
  induction asked generalizing used strain found with
  | nil => exact .tail _ mem
  | cons _ _ ih => simp only [answers]; grind

theorem sum_set {α : Type} {l : List α} {i : Nat} {a : α} (found : l[i]? = some a) (b : α)
    (f : α → Int) : sum (l.set i b) f = sum l f - f a + f b := by
  induction l generalizing i with
  | nil => cases found
  | cons head rest ih => cases i <;> simp_all <;> omega

theorem set_same {α : Type} {l : List α} {i : Nat} {a : α} (found : l[i]? = some a) :
    l.set i a = l := by
  apply List.ext_getElem?; grind

theorem questions_sound (agrees : Agrees J) {before most : Int} (within : most ≤ allowance)
    (moves : List (Cell × Code)) (cut : Cut)
    (bounded : ∀ other : Cut, other.map (·.1) = cut.map (·.1) →
      before + sum other (outlook options J) ≤ most)
    (strain : Nat) (found : List (ByteArray × Nat))
    (low : strain ≤ before + sum cut (outlook options J)) (spent : 0 ≤ before) :
    ∃ last : Nat, last ≤ most ∧ (stateOf (questions options moves cut).2 J, last) ∈
      answers allowance (questions options moves cut).1 (stateOf cut J) strain found := by
  fun_induction questions options moves cut generalizing strain found
  case case1 => exact ⟨strain, Int.le_trans low (bounded _ rfl), .head _⟩
  case case3 ih => exact ih bounded _ _ low
  case case4 ih => exact ih bounded _ _ low
  case case2 c k moves cut i j near far atJ atI checks back rest ih =>
    obtain ⟨rfl, ne, -⟩ := checks
    clear_value i j
    have atJ' : (cut.set i (near.1, near.2 ||| bit k))[j]? = some far := by grind
    have cells : ((cut.set i (near.1, near.2 ||| bit k)).set j (far.1, far.2 ||| back)).map (·.1) =
        cut.map (·.1) := by
      rw [List.map_set, List.map_set, set_same (i := i) (by simp [atI]), set_same (by simp [atJ])]
    have fits := bounded _ cells
    have ih := ih fun other eq => bounded other (eq.trans cells)
    have positive :=
      sum_le (l := (cut.set i (near.1, near.2 ||| bit k)).set j (far.1, far.2 ||| back))
      (f := fun _ => 0) (g := outlook options J) fun _ _ => Int.natCast_nonneg _
    have learns : pack (J near.1) &&& (near.2 ||| bit k) =
        pack (J near.1) &&& near.2 ||| if J near.1 k then bit k else 0 :=
      byte_ext fun _ => by split <;> simp <;> grind
    have learnsBack : pack (J far.1) &&& (far.2 ||| back) =
        pack (J far.1) &&& far.2 ||| if J near.1 k then back else 0 := byte_ext fun _ => by
      have := agrees near.1 k
      simp only [back]; split <;> split <;> simp <;> grind
    rw [sum_const, sum_set atJ', sum_set atI] at positive
    rw [sum_set atJ', sum_set atI] at fits ih
    rw [stateOf_set, stateOf_set] at ih
    simp only [answers, tip, stateOf_get atI, stateOf_get atJ]
    generalize sum cut (outlook options J) = total at *
    simp only [outlook, learns, learnsBack] at fits ih positive
    cases used : J near.1 k <;>
      simp only [used, if_true, Bool.false_eq_true, if_false, UInt8.or_zero] at fits ih positive
    · rw [← stateOf_set, set_same atI, ← stateOf_set, set_same atJ] at ih
      rw [if_pos (c := _ - _ ≤ allowance) (t := answers _ _ (stateOf cut J) _ _) (by omega)]
      split
      · exact (ih _ found (by omega)).imp fun _ => And.imp_right answers_keeps
      · exact ih _ _ (by omega)
    · rw [if_pos (by omega)]
      exact ih _ _ (by omega)

theorem gather_eq {cut part : Cut} (inside : part ⊆ cut) (count : Nat) :
    gather (part.map cut.idxOf) count (stateOf cut J) = stateOf part J := by
  have each (start : ByteArray) : ((part.map cut.idxOf).foldl
      (fun bytes place => bytes.push ((stateOf cut J).get! place)) start).data =
        start.data ++ (stateOf part J).data := by
    induction part generalizing start with
    | nil => simp [stateOf]
    | cons slot rest ih =>
      rw [List.cons_subset] at inside
      rw [List.map_cons, List.foldl_cons, ih inside.2, stateOf_idxOf J inside.1]
      simp [stateOf]
  exact ByteArray.ext ((each _).trans (Array.empty_append))

theorem sumOutlooks_eq {cut part : Cut} (inside : part ⊆ cut) :
    sumOutlooks (tablesOf options cut part) (stateOf cut J) = sum part (outlook options J) := by
  have each (start : Nat) : (tablesOf options cut part).foldl
      (fun total entry => total + entry.2.at ((stateOf cut J).get! entry.1)) start =
        start + sum part (outlook options J) := by
    induction part generalizing start with
    | nil => simp [tablesOf]
    | cons slot rest ih =>
      rw [List.cons_subset] at inside
      rw [tablesOf, List.map_cons, List.foldl_cons, ← tablesOf, ih inside.2, stateOf_idxOf J inside.1]
      simp [outlook, Int.add_assoc]
  simpa [sumOutlooks] using each 0

/-- The step that `J` takes, after a slack of at most `before`, and with `most` in all. -/
structure Step.Taken (step : Step) (span : Span) (J : Moves) (slack : Cell → Int)
    (before most : Int) :
    Prop where
  source : step.source = stateOf span.before J
  target : step.target = stateOf span.after J
  pairs : step.pairs = stateOf (whole span.cells) J
  before : step.before ≤ before
  strain : step.strain ≤ most
  slack : step.slack ≤ sum span.cells slack

theorem Span.cells_touched (span : Span) : span.cells ⊆ span.touched := fun c mem => by
  simp only [touched, slots, fresh, List.map_append, List.mem_append, List.mem_map, List.mem_filter,
    List.mem_eraseDups, List.all_eq_true]
  by_cases old : ∃ slot ∈ span.before, slot.1 = c
  · exact .inl old
  · exact .inr ⟨_, ⟨c, ⟨.inl mem, by grind⟩, rfl⟩, rfl⟩

theorem Span.layer_sound {span : Span} (complete : (span.layer options).complete) (agrees : Agrees J)
    (priced : ∀ c ∈ span.touched, Priced options J slack c) {before most : Int}
    (bounded : before + sum span.touched slack ≤ most) (within : most ≤ allowance)
    {reached : Least ByteArray} (has : reached.Has (stateOf span.before J) before) :
    ∃ step ∈ (span.layer options).steps allowance reached, step.Taken span J slack before most := by
  obtain ⟨least, mem, le⟩ := has.listed
  obtain ⟨after, cells⟩ := of_decide_eq_true complete
  have cheap {cut : Cut} (part : cut.map (·.1) ⊆ span.touched) :
      sum cut (outlook options J) ≤ sum (cut.map (·.1)) slack := by
    rw [sum_map]
    exact sum_le fun _ mem => (priced _ (part (List.mem_map_of_mem mem))).outlook_le
  have start : stateOf span.before J ++ stateOf span.fresh (fun _ _ => false) =
    stateOf span.slots J :=
    ByteArray.ext (by simp [stateOf, slots, fresh])
  obtain ⟨strain, small, found⟩ := questions_sound (options := options) agrees within
    (span.cells.flatMap fun c => codes.map (c, ·)) span.slots (before := least)
    (fun other (eq : _ = span.touched) => by
      have := cheap (cut := other) (eq ▸ List.Subset.refl _)
      rw [eq] at this; omega)
    (least + sumOutlooks (tablesOf options span.slots span.slots) (stateOf span.slots J)) []
    (by rw [Int.natCast_add, sumOutlooks_eq (List.Subset.refl _)]; omega) (by omega)
  rw [← start] at found
  have own : (whole span.cells).map (·.1) = span.cells := by simp [whole, Function.comp_def]
  refine ⟨_, List.mem_flatMap.2 ⟨_, mem, List.mem_map_of_mem found⟩, rfl, gather_eq after _,
    gather_eq cells _, le, small, ?_⟩
  have := cheap (cut := whole span.cells) (own.symm ▸ span.cells_touched)
  rwa [own, ← sumOutlooks_eq cells] at this

end Knight.Laps
