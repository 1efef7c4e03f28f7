import Knight.ByField.Island
import Knight.Fields.Patterns
import Knight.Fields.Search

/-!
# The search that shows that a field grows

A field holds on a 4 × 4 seed, and fails at the target `(0, 0)`, above the seed's top right. A
search shows that the window round them then has too many turns, or an island. It branches only on
*strays*, the cells that are known not to follow the field. This is step 3 of
`models/search-by-field.md`.
-/

namespace Knight.ByField

open Fields

abbrev IsSeed (c : Cell) : Prop := -3 ≤ c.1 ∧ c.1 ≤ 0 ∧ -4 ≤ c.2 ∧ c.2 < 0

abbrev growthWindow (margin : Nat) : Window :=
  ⟨-3 - margin, -4 - margin, 4 + 2 * margin, 5 + 2 * margin⟩

/-- The square of twice the distance from the middle of the seed. -/
def remoteness (c : Cell) : Nat := (2 * c.1 + 3).natAbs ^ 2 + (2 * c.2 + 5).natAbs ^ 2

def once (l : List Nat) : List Nat := l.foldr List.insert []

@[simp] theorem mem_once {l : List Nat} {a : Nat} : a ∈ once l ↔ a ∈ l := by
  induction l <;> simp_all [once]

theorem nodup_once (l : List Nat) : (once l).Nodup := by
  induction l with
  | nil => exact .nil
  | cons a l ih => simp only [once, List.foldr_cons, List.insert] at *; split <;> simp_all

/-- A window and a field, with tables by place. -/
structure Setting where
  window : Window
  pattern : Pattern
  most : Nat
  /-- A number for each line of the field that passes through the seed. -/
  labels : Array (Option Nat)
  remote : Array Nat
  expected : Array PairSet
  expected_eq :
    expected = .ofFn (n := window.area) fun p => lying[pattern.direction (window.cell p)]

namespace Setting

def of (P : Pattern) (most margin : Nat) : Setting :=
  let W := growthWindow margin
  let lineOf (c : Cell) : Int :=
    let k : Code := (P.direction c).castLE (by decide)
    4 * (c.1 * dy k - c.2 * dx k) + k.val
  let seedLines := (board 4 4).map fun c => lineOf (c.1 - 3, c.2 - 4)
  ⟨W, P, most, .ofFn (n := W.area) fun p => seedLines.idxOf? (lineOf (W.cell p)),
    .ofFn (n := W.area) fun p => remoteness (W.cell p), _, rfl⟩

variable (S : Setting)

def label (p : Nat) : Option Nat := S.labels.getD p none

/-- From each cell with a label, the field leads to the seed through cells with that label. -/
def leadsToSeed : Bool :=
  (List.range S.window.area).all fun p =>
    let c := S.window.cell p
    (S.label p).isNone || IsSeed c || codes.any fun k =>
      S.pattern.moves c k && S.window.Contains (next c k) && remoteness (next c k) < remoteness c &&
        S.label (S.window.place (next c k)) == S.label p &&
        S.pattern.direction (next c k) == S.pattern.direction c

/-- The strays can all take the field's moves, and every other cell can keep its own. -/
def canMend (s : State) (strays : List Nat) : Bool :=
  let cells := strays.map S.window.cell
  strays.all fun p => codes.all fun k =>
    let c := S.window.cell p
    if next c k ∈ cells then S.pattern.moves (next c k) (k + 4) == S.pattern.moves c k
    else usage (s.at p) k == some (S.pattern.moves c k)

/-- Any choice is sound. This one meets the turns soonest. -/
def branch (s : State) (strays : List Nat) : Option (Nat × PairSet) := do
  let order (p : Nat) := S.remote.getD p 0 + if apart (s.at p) straight then 1000000 else 0
  let p :: rest := strays.filter (fun p => !isSingle (s.at p)) | none
  let p := rest.foldl (fun best p => if order p ≤ order best then p else best) p
  let set := s.at p
  let direction : Code := (S.pattern.direction (S.window.cell p)).castLE (by decide)
  let halves := straight :: [0, 4, 1, 5, 2, 6, 3, 7].map fun (k : Code) => holding[direction ^^^ k]
  (p, (halves.find? fun half => !apart set half && !apart set (others half)).getD (firstOf set))

def strays (s : State) : List Nat :=
  s.strays.filter fun p => p < S.window.area && apart (s.at p) (S.expected.getD p 0)

def turning (s : State) (strays : List Nat) : List Nat :=
  once (strays.filter fun p => apart (s.at p) straight)

/-- The lines through the seed that have a stray, and so a turn, but no turn that is known yet. -/
def hidden (strays turning : List Nat) : List Nat :=
  let seen := turning.filterMap S.label
  once ((strays.filterMap S.label).filter (!seen.contains ·))

def judge (s : State) : Verdict :=
  let strays := S.strays s
  let turning := turning s strays
  if S.most < turning.length + (S.hidden strays turning).length then .done
  else match S.branch s strays with
    | some (p, half) => .split p half
    | none => if 4 ≤ turning.length ∧ S.canMend s strays then .done else .stuck

def start (c : Cell) : PairSet :=
  if c = (0, 0) then others lying[S.pattern.direction c]
  else if IsSeed c then lying[S.pattern.direction c] else anyPair

end Setting

/-- The finite check Growth(`most`, `margin`). -/
def grows (patterns : List Pattern) (most margin : Nat) : Bool :=
  let links := (growthWindow margin).linkTable
  patterns.all fun P =>
    let S := Setting.of P most margin
    S.leadsToSeed && S.window.settles links S.expected S.start S.judge

namespace Setting

variable {S : Setting} {J : Moves} {s : State}

/-- `p` is a place of the window, where `J` turns. -/
abbrev Turns (S : Setting) (J : Moves) (p : Nat) : Prop :=
  p < S.window.area ∧ bends (J (S.window.cell p))

/-- A line leaves the seed straight, so it has a turn if it has a stray. -/
theorem turn_on_line (leads : S.leadsToSeed) (filled : S.window.Filled J)
    (seed : ∀ c, IsSeed c → J c = S.pattern.moves c) {l : Nat} (p : Nat)
    (inside : p < S.window.area) (labelled : S.label p = some l)
    (stray : J (S.window.cell p) ≠ S.pattern.moves (S.window.cell p)) :
    ∃ q, S.Turns J q ∧ S.label q = some l := by
  induction far : remoteness (S.window.cell p) using Nat.strongRecOn generalizing p with | _ r ih =>
  have step := List.all_eq_true.1 leads p (List.mem_range.2 inside)
  simp only [labelled, Option.isNone_some, Bool.false_or, Bool.or_eq_true, decide_eq_true_eq,
    List.any_eq_true, Bool.and_eq_true, beq_iff_eq] at step
  obtain ⟨k, -, ⟨⟨⟨along, near⟩, closer⟩, label⟩, direction⟩ :=
    step.resolve_left (mt (seed _) stray)
  by_cases bent : bends (J (S.window.cell p))
  · exact ⟨p, ⟨inside, bent⟩, labelled⟩
  refine ih _ (far ▸ closer) _ (Window.place_lt near) label ?_ (by rw [Window.cell_place near])
  rw [Window.cell_place near]
  refine fun follows => stray (eq_line (filled.two _ (Window.contains_cell inside)) bent ?_ along)
  rwa [← filled.agrees, follows, Pattern.moves, direction, line_back]

theorem count_le {t : Nat} (few : AtMost J t S.window.Contains) (lines : List Nat) :
    ∀ places : List Nat, places.Nodup → lines.Nodup → (∀ p ∈ places, S.Turns J p) →
      (∀ l ∈ lines, (∀ p ∈ places, S.label p ≠ some l) ∧ ∃ q, S.Turns J q ∧ S.label q = some l) →
      places.length + lines.length ≤ t := by
  induction lines with
  | nil =>
    intro places once _ all _
    simpa using few _ (nodup_map once S.window.cell_inj) (List.forall_mem_map.2 fun p mem =>
      ⟨Window.contains_cell (all p mem).1, (all p mem).2⟩)
  | cons l lines ih =>
    intro places once distinct all found
    obtain ⟨⟨fresh, q, turns, label⟩, found⟩ := List.forall_mem_cons.1 found
    rw [List.nodup_cons] at distinct
    have := ih (q :: places) (List.nodup_cons.2 ⟨(fresh q · label), once⟩) distinct.2
      (List.forall_mem_cons.2 ⟨turns, all⟩) fun m mem =>
        ⟨List.forall_mem_cons.2 ⟨by grind, (found m mem).1⟩, (found m mem).2⟩
    simp only [List.length_cons] at *; omega

theorem island_of_canMend (filled : S.window.Filled J) (fits : S.window.Fits J s.sets)
    {strays turning : List Nat} (inside : ∀ p ∈ strays, p < S.window.area)
    (can : S.canMend s strays) (once : turning.Nodup)
    (turns : ∀ p ∈ turning, p ∈ strays ∧ S.Turns J p) (many : 4 ≤ turning.length) :
    HasIsland J S.window.Contains := by
  simp only [canMend, List.all_eq_true] at can
  have member (p : Nat) (mem : p ∈ strays) := List.mem_map_of_mem (f := S.window.cell) mem
  have edge (c : Cell) (stray : c ∈ strays.map S.window.cell) (k : Code) : S.pattern.moves c k =
      if next c k ∈ strays.map S.window.cell then S.pattern.moves (next c k) (k + 4)
      else J c k := by
    obtain ⟨p, mem, rfl⟩ := List.mem_map.1 stray
    have can := can p mem k (mem_codes k)
    have := @(fits p (inside p mem)).usage_eq _ _
      (filled.two _ (Window.contains_cell (inside p mem))) k
    split at can <;> rw [beq_iff_eq] at can
    · rw [if_pos ‹_›, can]
    · rw [if_neg ‹_›, this can]
  have near : ∀ c ∈ strays.map S.window.cell, S.window.Contains c :=
    List.forall_mem_map.2 fun p mem => Window.contains_cell (inside p mem)
  generalize strays.map S.window.cell = cells at member edge near
  clear can
  refine ⟨fun c => if c ∈ cells then S.pattern.moves c else J c, fun c k => ?_, fun c => ?_,
    fun few => ?_⟩
  · have back := (edge (next c k) · (k + 4))
    simp only [next_back, back_back] at back
    by_cases here : c ∈ cells <;> by_cases there : next c k ∈ cells <;>
      simp only [here, there, if_true, if_false]
    · rw [back there, if_pos here]
    · rw [edge c here, if_neg there, filled.agrees]
    · rw [back there, if_neg here, filled.agrees]
    · exact filled.agrees c k
  · dsimp only
    split
    · exact .inr ⟨near c ‹_›, line_straight _⟩
    · exact .inl rfl
  · have := few _ (nodup_map once S.window.cell_inj) (List.forall_mem_map.2 fun p mem =>
      ⟨by simp only [if_pos (member p (turns p mem).1)]; exact (line_straight _).2,
        (turns p mem).2.2⟩)
    rw [List.length_map] at this; omega

theorem judge_sound (leads : S.leadsToSeed) (filled : S.window.Filled J)
    (seed : ∀ c, IsSeed c → J c = S.pattern.moves c) (few : AtMost J S.most S.window.Contains)
    (fits : S.window.Fits J s.sets) (done : S.judge s = .done) :
    4 ≤ S.most ∧ HasIsland J S.window.Contains := by
  have two (p) (inside : p < S.window.area) := filled.two _ (Window.contains_cell inside)
  have stray (p : Nat) (mem : p ∈ S.strays s) :
      p < S.window.area ∧ J (S.window.cell p) ≠ S.pattern.moves (S.window.cell p) := by
    simp only [strays, List.mem_filter, Bool.and_eq_true, decide_eq_true_eq] at mem
    obtain ⟨-, inside, lost⟩ := mem
    rw [show S.expected.getD p 0 = lying[S.pattern.direction (S.window.cell p)] by
      simp [S.expected_eq, inside]] at lost
    exact ⟨inside, mt (has_lying (two p inside) _).2 ((fits p inside).not_apart lost)⟩
  have turns (p : Nat) (mem : p ∈ turning s (S.strays s)) : p ∈ S.strays s ∧ S.Turns J p := by
    obtain ⟨mem, lost⟩ := List.mem_filter.1 (mem_once.1 mem)
    have inside := (stray p mem).1
    exact ⟨mem, inside, by simpa [has_straight (two p inside)] using (fits p inside).not_apart lost⟩
  have count := count_le few (S.hidden (S.strays s) (turning s (S.strays s)))
    (turning s (S.strays s))
    (nodup_once _) (nodup_once _) (fun p mem => (turns p mem).2) fun l mem => by
      obtain ⟨found, unseen⟩ := List.mem_filter.1 (mem_once.1 mem)
      obtain ⟨p, mem, label⟩ := List.mem_filterMap.1 found
      exact ⟨by simpa using unseen,
        turn_on_line leads filled seed p (stray p mem).1 label (stray p mem).2⟩
  simp only [judge, if_neg (Nat.not_lt.2 count)] at done
  split at done
  · contradiction
  split at done
  next island =>
    exact ⟨by omega, island_of_canMend filled fits (fun p mem => (stray p mem).1) island.2
      (nodup_once _) turns island.1⟩
  · contradiction

end Setting

theorem grows_sound {patterns : List Pattern} {most margin : Nat} {J F : Moves}
    (checked : grows patterns most margin) (listed : Listed patterns F)
    (filled : (growthWindow margin).Filled J) (few : AtMost J most (growthWindow margin).Contains)
    (seed : ∀ c, IsSeed c → J c = F c) (stray : J (0, 0) ≠ F (0, 0)) :
    4 ≤ most ∧ HasIsland J (growthWindow margin).Contains := by
  obtain ⟨P, mem, rfl⟩ := listed
  obtain ⟨leads, settles⟩ := Bool.and_eq_true_iff.1 (List.all_eq_true.1 checked P mem)
  obtain ⟨s, fits, done⟩ := Window.settles_sound (W := growthWindow margin) settles filled
    fun c near => by
      have two := filled.two c near
      unfold Setting.start
      split
      next target => exact (has_others two).2 (mt (has_lying two _).1 (target ▸ stray))
      split
      · exact (has_lying two _).2 (seed c ‹_›)
      · exact has_any two
  exact Setting.judge_sound leads filled seed few fits done

end Knight.ByField
