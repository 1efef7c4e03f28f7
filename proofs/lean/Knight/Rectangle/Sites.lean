import Knight.Cycles
import Knight.Kernel.Rules

/-!
# The atoms and sites of a rectangle, and the rule `cut`

Each move is an atom. Each cell is a site, whose states are the pairs of moves that it may have.
-/

namespace Knight.Rectangle

open Kernel

/-- Its left end, and its right end. -/
abbrev Move := Cell × Cell

def move (a b : Cell) : Move := if a.1 < b.1 then (a, b) else (b, a)

variable (w h : Nat)

/-- In the order of the move codes. -/
def neighbours (c : Cell) : List Cell :=
  (steps.map fun step => (c.1 + step.1, c.2 + step.2)).filter (OnBoard w h ·)

/-- Each two neighbours, in one order. -/
def pairs (c : Cell) : List (Cell × Cell) :=
  let ends := neighbours w h c
  ends.flatMap fun a => (ends.filter fun b => a.1 < b.1 ∨ a.1 = b.1 ∧ a.2 < b.2).map (a, ·)

/-- The state of the cell `c`, with these neighbours, when it is joined to `a` and `b`. -/
def pairState (ends : List Cell) (a c b : Cell) : State :=
  ⟨ends.map fun e => e = a ∨ e = b, if IsTurn a c b then 1 else 0⟩

def sites : Structure Cell Move where
  sites := board w h
  has c := OnBoard w h c
  has_iff c := by rw [decide_eq_true_iff, mem_board]
  scope c := (neighbours w h c).map (move c)
  states c :=
    let ends := neighbours w h c
    (pairs w h c).map fun pair => pairState ends pair.1 c pair.2

variable {w h}

theorem mem_neighbours {c b : Cell} : b ∈ neighbours w h c ↔ OnBoard w h b ∧ KnightMove c b := by
  rw [neighbours, List.mem_filter, decide_eq_true_iff, and_comm]
  refine and_congr_right fun _ => ?_
  simp only [steps, List.map_cons, List.map_nil, List.mem_cons, List.not_mem_nil, or_false,
    Prod.ext_iff, KnightMove]
  omega

theorem pairState_comm (ends : List Cell) (a c b : Cell) :
    pairState ends a c b = pairState ends b c a := by
  have : IsTurn a c b ↔ IsTurn b c a := by simp only [IsTurn]; omega
  simp only [pairState, or_comm, this]

theorem mem_pairs (factor : TwoFactor w h) {c : Cell} (on : OnBoard w h c) :
    (factor.one c, factor.other c) ∈ pairs w h c ∨ (factor.other c, factor.one c) ∈ pairs w h c := by
  have near (b : Cell) (joined : b = factor.one c ∨ b = factor.other c) : b ∈ neighbours w h c :=
    mem_neighbours.2 ⟨(factor.joined c on b joined).1, (factor.joined c on b joined).2.1⟩
  have mem (a b : Cell) : (a, b) ∈ pairs w h c ↔
      a ∈ neighbours w h c ∧ b ∈ neighbours w h c ∧ (a.1 < b.1 ∨ a.1 = b.1 ∧ a.2 < b.2) := by
    simp only [pairs, List.mem_flatMap, List.mem_map, List.mem_filter, decide_eq_true_eq]
    exact ⟨by rintro ⟨_, _, _, _, ⟨⟩⟩; exact ⟨‹_›, ‹_›⟩, fun ⟨first, second⟩ => ⟨a, first, b, second, rfl⟩⟩
  have different := factor.different c on
  simp only [mem, near _ (.inl rfl), near _ (.inr rfl), true_and, ne_eq, Prod.ext_iff] at different ⊢
  omega

def uses (factor : TwoFactor w h) (m : Move) : Bool := m.2 = factor.one m.1 ∨ m.2 = factor.other m.1

theorem uses_move (factor : TwoFactor w h) {a b : Cell} (onA : OnBoard w h a)
    (onB : OnBoard w h b) :
    uses factor (move a b) = decide (b = factor.one a ∨ b = factor.other a) := by
  unfold move
  split
  · rfl
  · exact decide_eq_decide.2 ⟨fun back => (factor.joined b onB a back).2.2,
      fun forth => (factor.joined a onA b forth).2.2⟩

def solution (factor : TwoFactor w h) : Solution (sites w h) where
  truth := uses factor
  state c := pairState (neighbours w h c) (factor.one c) c (factor.other c)
  listed c site := by
    rcases mem_pairs factor (mem_board.1 site) with mem | mem
    · exact List.mem_map.2 ⟨_, mem, rfl⟩
    · exact List.mem_map.2 ⟨_, mem, pairState_comm ..⟩
  agrees c site := by
    simp only [sites, pairState, List.map_map]
    exact List.map_congr_left fun b near =>
      (uses_move factor (mem_board.1 site) (mem_neighbours.1 near).1).symm

theorem cost_solution (factor : TwoFactor w h) : (solution factor).cost = factor.turns :=
  sum_count (board w h) fun c => IsTurn (factor.one c) c (factor.other c)

def question (shape : Shape) (w h : Nat) (bound : Option Int) : Question (sites w h) where
  solves r := ∃ factor, shape.Admits factor ∧ r = solution factor
  bound

/-- What it means for a rectangle that there is no rival. -/
def conclusion (shape : Shape) (w h : Nat) : Option Int → Statement
  | some bound => .atLeast shape w h bound.toNat
  | none => .impossible shape w h

variable {shape : Shape} {bound : Option Int}

theorem conclusion_sound (noRival : ∀ r, ¬(question shape w h bound).Rival r) :
    (conclusion shape w h bound).Holds := by
  have beaten (k : Nat) (attains : shape.Attains w h k) : ¬∀ b ∈ bound, k < b := fun less => by
    obtain ⟨factor, admitted, rfl⟩ := attains.as_factor
    exact noRival (solution factor) ⟨⟨factor, admitted, rfl⟩, cost_solution factor ▸ less⟩
  cases bound <;> intro k attains <;> simpa using beaten k attains

/-- The moves that are supposed unused. -/
def unused (facts : List (Fact Move)) : List Move :=
  facts.filterMap fun | (.atom m, false) => some m | _ => none

/-- Some cells but not all, and every move that leaves them is supposed unused. -/
def cutRule (w h : Nat) (cells : List Cell) (facts : List (Fact Move)) : Bool :=
  let inside := Std.HashSet.ofList cells
  let unused := Std.HashSet.ofList (unused facts)
  cells.any (OnBoard w h ·) && (board w h).any (!inside.contains ·) &&
    cells.all fun a => (neighbours w h a).all fun b =>
      inside.contains b || unused.contains (move a b)

theorem cut_sound {d : Declarations (question shape w h bound)} (closed : shape = .closed)
    {cells : List Cell} {facts : List (Fact Move)} (checked : cutRule w h cells facts) :
    d.Refutes facts := fun r least shown => by
  obtain ⟨factor, connected, rfl⟩ := least.1.1
  simp only [cutRule, Std.HashSet.contains_ofList, Bool.and_eq_true, List.any_eq_true,
    List.all_eq_true, Bool.or_eq_true, decide_eq_true_eq, Bool.not_eq_true', mem_board,
    List.contains_eq_mem, decide_eq_false_iff_not] at checked
  obtain ⟨⟨⟨first, inside, onFirst⟩, last, onLast, outside⟩, sealed⟩ := checked
  have stays : factor.Keeps (· ∈ cells) := fun a b on joined inside => by
    obtain ⟨onB, leap, -⟩ := factor.joined a on b joined
    refine (sealed a inside b (mem_neighbours.2 ⟨onB, leap⟩)).resolve_right fun supposed => ?_
    obtain ⟨fact, mem, says⟩ := List.mem_filterMap.1 supposed
    split at says <;> cases says
    exact of_decide_eq_false ((uses_move factor on onB).symm.trans (shown _ mem)) joined
  exact outside (connected closed _ stays first last onFirst onLast inside)

end Knight.Rectangle
