import Knight.Fields.Moves

/-!
# A complete search of a window

Each cell of a window holds the set of pairs that are still open to it, as the bits of a number. A
pair is struck out only when a neighbour cannot agree with it. A *judge* says where to branch and
when a branch is done, and only the second needs a proof.
-/

namespace Knight.Fields

/-- Bit `i` stands for entry `i` of `allPairs`. -/
abbrev PairSet := Nat

def those (wanted : Codes → Bool) : PairSet :=
  allPairs.foldr (fun m set => 2 * set + (wanted m).toNat) 0

def Has (set : PairSet) (m : Codes) : Prop := set.testBit (allPairs.findIdx (same m))

theorem has_those {wanted : Codes → Bool} {m : Codes} (two : IsPair m) :
    Has (those wanted) m ↔ wanted m := by
  have listed := two.listed
  unfold Has those
  generalize allPairs = l at listed
  induction l with
  | nil => simp at listed
  | cons a l ih =>
    by_cases eq : m = a
    · cases found : wanted a <;> simp [List.findIdx_cons, Bool.cond_eq_ite, eq, found]
    · have half (n : Nat) (b : Bool) : (2 * n + b.toNat) / 2 = n := by cases b <;> simp <;> omega
      simpa [List.findIdx_cons, Bool.cond_eq_ite, eq, Nat.testBit_succ, half] using
        ih (by simpa [eq] using listed)

theorem has_and {a b : PairSet} {m : Codes} : Has (a &&& b) m ↔ Has a m ∧ Has b m := by simp [Has]

theorem not_has_zero (m : Codes) : ¬Has 0 m := by simp [Has]

def anyPair : PairSet := those fun _ => true

def others (set : PairSet) : PairSet := anyPair ^^^ set

def straight : PairSet := those (!bends ·)

def holding : Vector PairSet 8 := .ofFn fun k => those (· k)

def lying : Vector PairSet 4 := .ofFn fun direction => those (same · (line direction))

/-- The two sets share no pair. -/
@[inline] def apart (a b : PairSet) : Bool := a &&& b == 0

def isSingle (set : PairSet) : Bool := apart set (set - 1)

def firstOf (set : PairSet) : PairSet := set ^^^ (set &&& (set - 1))

section

variable {set : PairSet} {m : Codes}

theorem has_any (two : IsPair m) : Has anyPair m := (has_those two).2 rfl

theorem has_others (two : IsPair m) : Has (others set) m ↔ ¬Has set m := by
  have := has_any two
  simp_all [Has, others]

theorem has_straight (two : IsPair m) : Has straight m ↔ ¬bends m := by
  simp [straight, has_those two]

theorem has_holding (two : IsPair m) (k : Code) : Has holding[k] m ↔ m k := by
  simp [holding, has_those two]

theorem has_lying (two : IsPair m) (d : Fin 4) : Has lying[d] m ↔ m = line d := by
  simp [lying, has_those two]

theorem Has.not_apart {other : PairSet} (has : Has set m) (far : apart set other) : ¬Has other m :=
  fun also => not_has_zero m (beq_iff_eq.1 far ▸ has_and.2 ⟨has, also⟩)

/-- Whether the move is used, if all the pairs agree on that. -/
@[inline] def usage (set : PairSet) (k : Code) : Option Bool :=
  if apart set holding[k] then some false
  else if apart set (others holding[k]) then some true
  else none

theorem Has.usage_eq (has : Has set m) (two : IsPair m) {k : Code} {used : Bool}
    (known : usage set k = some used) : m k = used := by
  have one := has.not_apart (other := holding[k])
  have other := has.not_apart (other := others holding[k])
  rw [has_others two] at other
  rw [has_holding two] at one other
  unfold usage at known
  grind

end

/-- A rectangle of cells. Its *places* number them row by row. -/
structure Window where
  (left bottom : Int)
  (width height : Nat)

namespace Window

variable (W : Window)

abbrev Contains (c : Cell) : Prop :=
  W.left ≤ c.1 ∧ c.1 < W.left + W.width ∧ W.bottom ≤ c.2 ∧ c.2 < W.bottom + W.height

def area : Nat := W.width * W.height

def cell (p : Nat) : Cell := (W.left + (p % W.width : Nat), W.bottom + (p / W.width : Nat))

def place (c : Cell) : Nat := (c.1 - W.left).toNat + W.width * (c.2 - W.bottom).toNat

variable {W}

theorem contains_cell {p : Nat} (inside : p < W.area) : W.Contains (W.cell p) := by
  have := Nat.mod_lt p (Nat.pos_of_lt_mul_right inside)
  have := Nat.div_lt_of_lt_mul inside
  simp only [Contains, cell]
  generalize p % W.width = x, p / W.width = y at *
  omega

theorem cell_inj (p q : Nat) (eq : W.cell p = W.cell q) : p = q := by
  simp only [cell, Prod.mk.injEq, Int.add_right_inj, Int.natCast_inj] at eq
  rw [← Nat.mod_add_div p W.width, eq.1, eq.2, Nat.mod_add_div]

theorem cell_place {c : Cell} (inside : W.Contains c) : W.cell (W.place c) = c := by
  have less : (c.1 - W.left).toNat < W.width := by omega
  rw [cell, place, Nat.add_mul_mod_self_left, Nat.add_mul_div_left _ _ (by omega),
    Nat.mod_eq_of_lt less, Nat.div_eq_of_lt less]
  ext <;> simp only <;> omega

theorem place_lt {c : Cell} (inside : W.Contains c) : W.place c < W.area := by
  have := Nat.mul_le_mul_left W.width (show (c.2 - W.bottom).toNat + 1 ≤ W.height by omega)
  rw [Nat.mul_succ] at this
  unfold place area; omega

variable (W)

def links (p : Nat) : List (Code × Nat) :=
  (codes.filter fun k => W.Contains (next (W.cell p) k)).map fun k =>
    (k, W.place (next (W.cell p) k))

def linkTable : Array (List (Code × Nat)) := .ofFn (n := W.area) (W.links ·)

/-- `J` gives each cell of the window two moves, which may leave it. -/
structure Filled (J : Moves) : Prop where
  agrees : Agrees J
  two : ∀ c, W.Contains c → IsPair (J c)

/-- The pairs of `J` are all still open. -/
def Fits (J : Moves) (sets : Array PairSet) : Prop :=
  ∀ p < W.area, Has (sets.getD p anyPair) (J (W.cell p))

/-- A *demand* keeps only some pairs at one place. -/
def Meets (J : Moves) (demands : List (Nat × PairSet)) : Prop :=
  ∀ d ∈ demands, d.1 < W.area ∧ Has d.2 (J (W.cell d.1))

end Window

structure State where
  sets : Array PairSet
  /-- The places that have lost the pairs that were `expected` there. No proof relies on this. -/
  strays : List Nat

def State.at (s : State) (p : Nat) : PairSet := s.sets.getD p anyPair

def demandsOf (set : PairSet) (links : List (Code × Nat)) (rest : List (Nat × PairSet)) :
    List (Nat × PairSet) :=
  links.foldl (init := rest) fun rest (k, q) =>
    match usage set k with
    | some true => (q, holding[k + 4]) :: rest
    | some false => (q, others holding[k + 4]) :: rest
    | none => rest

variable (links : Array (List (Code × Nat))) (expected : Array PairSet)

/-- Meets the demands and those that follow from them, or finds that this is impossible. -/
def spread : Nat → Array PairSet → List Nat → List (Nat × PairSet) → Option State
  | fuel + 1, sets, strays, (p, kept) :: rest =>
    let before := sets.getD p anyPair
    let after := before &&& kept
    if after = before then spread fuel sets strays rest
    else if after = 0 then none
    else
      let isLost := apart after (expected.getD p 0) && !apart before (expected.getD p 0)
      spread fuel (sets.setIfInBounds p after) (if isLost then p :: strays else strays)
        (demandsOf after (links.getD p []) rest)
  | _, sets, strays, _ => some ⟨sets, strays⟩

inductive Verdict
  | done
  | stuck
  | split (place : Nat) (half : PairSet)

/-- More steps than any window needs. -/
def plenty : Nat := 100000000

/-- Whether every branch is impossible or done. -/
def search (area : Nat) (judge : State → Verdict) : Nat → State → List (Nat × PairSet) → Bool
  | 0, _, _ => false
  | fuel + 1, s, demands =>
    match spread links expected plenty s.sets s.strays demands with
    | none => true
    | some s =>
      match judge s with
      | .done => true
      | .stuck => false
      | .split p half =>
        p < area && search area judge fuel s [(p, half)] &&
          search area judge fuel s [(p, others half)]

def Window.settles (W : Window) (start : Cell → PairSet) (judge : State → Verdict) : Bool :=
  search links expected W.area judge plenty ⟨.replicate W.area anyPair, []⟩
    ((List.range W.area).map fun p => (p, start (W.cell p)))

variable {W : Window} {J : Moves} {expected}

theorem meets_demandsOf (filled : W.Filled J) {p : Nat} {set : PairSet}
    {rest : List (Nat × PairSet)}
    (inside : p < W.area) (has : Has set (J (W.cell p))) (meets : W.Meets J rest) :
    W.Meets J (demandsOf set (W.linkTable.getD p []) rest) := by
  rw [show W.linkTable.getD p [] = W.links p by simp [Window.linkTable, inside]]
  refine List.foldlRecOn _ _ meets fun rest meets link mem => ?_
  obtain ⟨k, kept, rfl⟩ := List.mem_map.1 mem
  have near : W.Contains (next (W.cell p) k) := of_decide_eq_true (List.mem_filter.1 kept).2
  have two := filled.two _ near
  have known := @has.usage_eq _ _ (filled.two _ (W.contains_cell inside)) k
  dsimp only
  split
  case h_3 => exact meets
  all_goals
    refine List.forall_mem_cons.2 ⟨⟨W.place_lt near, ?_⟩, meets⟩
    simp only [W.cell_place near, has_others two, has_holding two, filled.agrees _ _]
    simp [known ‹_›]

theorem spread_sound (filled : W.Filled J) (fuel : Nat) (sets : Array PairSet) (strays : List Nat)
    (demands : List (Nat × PairSet)) (fits : W.Fits J sets) (meets : W.Meets J demands) :
    ∃ s, spread W.linkTable expected fuel sets strays demands = some s ∧ W.Fits J s.sets := by
  fun_induction spread W.linkTable expected fuel sets strays demands with
  | case1 _ _ _ _ _ _ _ _ _ ih => exact ih fits (List.forall_mem_cons.1 meets).2
  | case2 _ _ _ p _ _ _ after _ empty =>
    have first := (List.forall_mem_cons.1 meets).1
    have has : Has after (J (W.cell p)) := has_and.2 ⟨fits p first.1, first.2⟩
    exact (not_has_zero _ (empty ▸ has)).elim
  | case3 _ _ _ p _ _ _ after _ _ _ ih =>
    obtain ⟨first, rest⟩ := List.forall_mem_cons.1 meets
    have has : Has after (J (W.cell p)) := has_and.2 ⟨fits p first.1, first.2⟩
    refine ih (fun q inside => ?_) (meets_demandsOf filled first.1 has rest)
    have := fits q inside
    clear_value after
    simp only [Array.getD_eq_getD_getElem?] at this ⊢
    grind
  | case4 => exact ⟨_, rfl, fits⟩

/-- The search reaches a state that fits `J`, and the judge calls that one done. -/
theorem Window.settles_sound {start : Cell → PairSet} {judge : State → Verdict}
    (settles : W.settles W.linkTable expected start judge) (filled : W.Filled J)
    (starts : ∀ c, W.Contains c → Has (start c) (J c)) :
    ∃ s, W.Fits J s.sets ∧ judge s = .done := by
  have two (p) (inside : p < W.area) := filled.two _ (W.contains_cell inside)
  suffices ∀ fuel s demands, search W.linkTable expected W.area judge fuel s demands →
      W.Fits J s.sets → W.Meets J demands → ∃ s, W.Fits J s.sets ∧ judge s = .done from
    this _ _ _ settles (fun p inside => by simpa [inside] using has_any (two p inside))
      (List.forall_mem_map.2 fun p mem =>
        ⟨List.mem_range.1 mem, starts _ (W.contains_cell (List.mem_range.1 mem))⟩)
  intro fuel
  induction fuel with
  | zero => simp [search]
  | succ fuel ih =>
    intro s demands ok fits meets
    obtain ⟨s, eq, fits⟩ :=
      spread_sound (expected := expected) filled plenty _ s.strays _ fits meets
    simp only [search, eq] at ok
    split at ok
    · exact ⟨s, fits, ‹_›⟩
    · contradiction
    next p half _ =>
      simp only [Bool.and_eq_true, decide_eq_true_eq] at ok
      obtain ⟨⟨inside, one⟩, other⟩ := ok
      by_cases has : Has half (J (W.cell p))
      · exact ih _ _ one fits (List.forall_mem_singleton.2 ⟨inside, has⟩)
      · exact ih _ _ other fits
          (List.forall_mem_singleton.2 ⟨inside, (has_others (two p inside)).2 has⟩)

end Knight.Fields
