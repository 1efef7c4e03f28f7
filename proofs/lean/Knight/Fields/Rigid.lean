import Knight.Fields.Patterns
import Knight.Fields.Search

/-!
# Straight regions are rigid

In a 10 × 10 window with at most one turn, a search shows that the central 4 × 4 cells follow a
listed field. Neighbouring windows share a 3 × 3 block, and so their field. This is step 2 of
`models/fields.md`.
-/

namespace Knight.Fields

/-- Its centre is the 4 × 4 board. -/
abbrev rigidWindow : Window := ⟨-3, -3, 10, 10⟩

def centre : List Nat := (board 4 4).map rigidWindow.place

def centreOf (P : Pattern) : List PairSet := (board 4 4).map fun c => lying[P.direction c]

def judgeCentre (known : List (List PairSet)) (s : State) : Verdict :=
  let branch (places : List Nat) :=
    (places.find? (fun p => !isSingle (s.at p))).map fun p => Verdict.split p (firstOf (s.at p))
  if known.contains (centre.map s.at) then .done
  else (branch centre <|> branch (List.range rigidWindow.area)).getD .stuck

/-- One search for each cell that may turn. -/
def isRigid (patterns : List Pattern) : Bool :=
  let known := patterns.map centreOf
  (List.range rigidWindow.area).all fun free =>
    rigidWindow.settles rigidWindow.linkTable #[]
      (fun c => if c = rigidWindow.cell free then anyPair else straight) (judgeCentre known)

variable {patterns : List Pattern} {J : Moves}

theorem centre_follows (rigid : isRigid patterns) (filled : rigidWindow.Filled J)
    (few : AtMost J 1 rigidWindow.Contains) :
    ∃ F, Listed patterns F ∧ ∀ c, OnBoard 4 4 c → J c = F c := by
  obtain ⟨free, inside, only⟩ : ∃ free, rigidWindow.Contains free ∧
      ∀ c, rigidWindow.Contains c → c ≠ free → ¬bends (J c) := by
    by_cases some : ∃ a, rigidWindow.Contains a ∧ bends (J a)
    · obtain ⟨a, turn⟩ := some
      refine ⟨a, turn.1, fun c inside ne bent => ?_⟩
      simpa using few [c, a] (by simpa) (List.forall_mem_cons.2
        ⟨⟨inside, bent⟩, List.forall_mem_singleton.2 turn⟩)
    · exact ⟨(0, 0), by decide, fun c inside _ bent => some ⟨c, inside, bent⟩⟩
  have settles := List.all_eq_true.1 rigid _ (List.mem_range.2 (Window.place_lt inside))
  obtain ⟨s, fits, done⟩ := Window.settles_sound settles filled fun c near => by
    rw [Window.cell_place inside]
    split
    · exact has_any (filled.two c near)
    · exact (has_straight (filled.two c near)).2 (only c near ‹_›)
  have known : (patterns.map centreOf).contains (centre.map s.at) := by
    refine Decidable.byContradiction fun unknown => ?_
    simp only [judgeCentre, if_neg unknown] at done
    generalize centre.find? _ = a, (List.range _).find? _ = b at done
    cases a <;> cases b <;> simp at done
  obtain ⟨P, mem, eq⟩ := List.mem_map.1 (List.contains_iff_mem.1 known)
  refine ⟨_, ⟨P, mem, rfl⟩, fun c on => ?_⟩
  have near : rigidWindow.Contains c := by simp only [Window.Contains]; omega
  rw [centreOf, centre, List.map_map, List.map_inj_left] at eq
  have has := fits _ (Window.place_lt near)
  rw [Window.cell_place near] at has
  exact (has_lying (filled.two c near) _).1 (eq c (mem_board.2 on) ▸ has)

/-- A rectangle with at most one turn follows one field, but for a margin of 3. -/
theorem rectangle_follows (distinct : Distinct patterns) (rigid : isRigid patterns) (W : Window)
    (large : 10 ≤ W.width ∧ 10 ≤ W.height) (filled : W.Filled J) (few : AtMost J 1 W.Contains) :
    ∃ F, Listed patterns F ∧ ∀ c : Cell,
      W.Contains (c.1 - 3, c.2 - 3) → W.Contains (c.1 + 3, c.2 + 3) → J c = F c := by
  let Holds (F : Moves) (x y : Nat) := ∀ c : Cell,
    OnBoard 4 4 (c.1 - (W.left + 3 + x), c.2 - (W.bottom + 3 + y)) → J c = F c
  have each (x y : Nat) (_ : x + 10 ≤ W.width) (_ : y + 10 ≤ W.height) :
      ∃ F, Listed patterns F ∧ Holds F x y := by
    let g := Motion.shift (W.left + 3 + x, W.bottom + 3 + y)
    have part (c : Cell) (near : rigidWindow.Contains c) : W.Contains (g.cell c) := by
      simp only [Window.Contains, g, Motion.shift_cell] at near ⊢; omega
    obtain ⟨F, listed, follows⟩ := centre_follows rigid
      ⟨g.agrees_pull filled.agrees, fun c near => g.isPair_pull (filled.two _ (part c near))⟩
      (g.atMost_pull few part)
    refine ⟨_, listed.pull g.inverse distinct.2, fun c on => ?_⟩
    have := follows _ on
    rw [← g.pull_inverse F, g.pull_eq] at this
    rwa [show g.cell _ = c by simp only [g, Motion.shift_cell]; ext <;> simp only <;> omega] at this
  obtain ⟨F, listed, first⟩ := each 0 0 (by omega) (by omega)
  have all (d : Nat) : ∀ x y, x + y = d → x + 10 ≤ W.width → y + 10 ≤ W.height → Holds F x y := by
    induction d with
    | zero => intro x y zero _ _; rwa [show x = 0 by omega, show y = 0 by omega]
    | succ d ih =>
      intro x y total wide high
      obtain ⟨G, also, here⟩ := each x y wide high
      have before := ih (x - 1) (d - (x - 1)) (by omega) (by omega) (by omega)
      rwa [listed.eq_of_block distinct also (W.left + 3 + x, W.bottom + 3 + y) fun c on =>
        (before _ (by simp only [OnBoard]; omega)).symm.trans
          (here _ (by simp only [OnBoard]; omega))]
  refine ⟨F, listed, fun c low high => ?_⟩
  simp only [Window.Contains] at low high
  exact all _ (c.1 - W.left - 6).toNat (c.2 - W.bottom - 6).toNat rfl (by omega) (by omega) c
    (by simp only [OnBoard]; omega)

end Knight.Fields
