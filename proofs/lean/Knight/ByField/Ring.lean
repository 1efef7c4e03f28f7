import Knight.Fields.Patterns
import Knight.Rectangle.Sites

/-!
# The ring of a field

The *ring* is the board less an interior that follows a field. Its cells are sites and the moves
within it are atoms, so potentials and refutations apply. A straight run across the interior is a
*chord*, which a cut must respect. This is step 4 of `models/search-by-field.md`.
-/

namespace Knight.ByField

open Fields
open Kernel (Structure Solution Question Declarations Fact)
open Rectangle (Move move unused)

variable {w h : Nat} {J : Moves} {shape : Shape}

/-- For closed tours: a set of cells that no move leaves is empty, or the whole board. -/
def Admitted (shape : Shape) (w h : Nat) (J : Moves) : Prop :=
  shape = .closed → ∀ set : Cell → Prop, (∀ c k, J c k → set c → set (next c k)) →
    ∀ a b, OnBoard w h a → OnBoard w h b → set a → set b

theorem admitted_movesOf {factor : TwoFactor w h} (admits : shape.Admits factor) :
    Admitted shape w h (movesOf factor) := fun closed set keeps =>
  admits closed set fun a b on joined => by
    obtain ⟨k, rfl⟩ := knightMove_iff.1 (factor.joined a on b joined).2.1
    exact keeps a k (decide_eq_true ⟨on, joined⟩)

theorem Admitted.pull (admitted : Admitted shape w h J) {g : Motion} (keeps : g.Keeps w h) :
    Admitted shape w h (g.pull J) := fun closed set stays a b onA onB => by
  have := admitted closed (fun c => set (g.inverse.cell c))
    (fun c k used => g.inverse.cell_next c k ▸ stays _ _ (by simpa [Motion.pull] using used))
    _ _ ((keeps a).2 onA) ((keeps b).2 onB)
  simpa only [Motion.inverse_cell] using this

structure Ring where
  (w h : Nat)
  pattern : Pattern
  interior : Cell → Bool

namespace Ring

variable (R : Ring)

def has (c : Cell) : Bool := OnBoard R.w R.h c && !R.interior c

/-- The move leads to the interior, and runs in the field's direction there. -/
def chord (c : Cell) (k : Code) : Bool :=
  OnBoard R.w R.h (next c k) && R.pattern.moves (next c k) (k + 4)

def within (c : Cell) : List Code := codes.filter fun k => R.has (next c k)

def stateOf (within : List Code) (m : Codes) : Kernel.State :=
  ⟨within.map m, if bends m then 1 else 0⟩

def sites : Structure Cell Move where
  sites := (board R.w R.h).filter R.has
  has := R.has
  has_iff c := by simp +contextual [has, mem_board]
  scope c := (R.within c).map fun k => move c (next c k)
  states c :=
    (pairsWith fun k => if R.has (next c k) then none else R.chord c k).map (stateOf (R.within c))

/-- `J` is a 2-factor whose interior follows the field. -/
structure Suits (J : Moves) : Prop extends Covers R.w R.h J where
  follows : ∀ c, R.interior c → J c = R.pattern.moves c

def uses (J : Moves) (m : Move) : Bool := codes.any fun k => next m.1 k = m.2 && J m.1 k

theorem uses_move (agrees : Agrees J) (c : Cell) (k : Code) :
    uses J (move c (next c k)) = J c k := by
  have forth (c : Cell) (k : Code) : uses J (c, next c k) = J c k := by
    rw [Bool.eq_iff_iff]; simp [uses, next_inj]
  unfold move
  split
  · exact forth c k
  · simpa [agrees c k] using forth (next c k) (k + 4)

variable {R}

theorem Suits.chord_eq (suits : R.Suits J) {c : Cell} {k : Code} (out : ¬R.has (next c k)) :
    R.chord c k = J c k := by
  by_cases on : OnBoard R.w R.h (next c k)
  · rw [chord, ← suits.follows _ (by simpa [has, on] using out), suits.agrees, decide_eq_true on]
    rfl
  · simpa [chord, on] using mt suits.stays on

theorem Suits.has_turn (suits : R.Suits J) {c : Cell} (bent : bends (J c)) : R.has c := by
  obtain ⟨k, ne⟩ := bends_iff.1 bent
  have on : OnBoard R.w R.h c := by
    have := suits.inside c k; have := suits.inside c (k + 4); grind
  have outside : ¬R.interior c := fun inner => (line_straight _).2 (suits.follows c inner ▸ bent :)
  simp [has, on, outside]

def Suits.solution (suits : R.Suits J) : Solution R.sites where
  truth := uses J
  state c := stateOf (R.within c) (J c)
  listed c site := by
    refine List.mem_map_of_mem
      (mem_pairsWith (suits.two c (mem_board.1 (List.mem_filter.1 site).1)) ?_)
    intro k used known
    split at known <;> cases known
    exact suits.chord_eq ‹_›
  agrees c _ := by simp [sites, stateOf, uses_move suits.agrees]

theorem Suits.cost_eq (suits : R.Suits J) : suits.solution.cost = turns R.w R.h J := by
  have count := sum_count (board R.w R.h) fun c => bends (J c)
  simp only [Bool.decide_eq_true] at count
  rw [turns, ← count]
  refine (sum_filter ..).trans (sum_congr fun c _ => ?_)
  have := suits.has_turn (c := c)
  simp only [solution, stateOf]; grind

variable (R) in
/-- Each turn that is `near` has more than `1 / (t + 1)` of the slack that a rival may have. -/
def dearTurns (p : Kernel.Weights Cell) (bound : Int) (t : Nat) (near : Cell → Bool) : Bool :=
  let S := R.sites
  let room := p.scale * (bound - 1) - p.base S
  (S.sites.filter near).all fun c =>
    let floor := p.floor S c
    (S.states c).all fun state => state.cost = 0 || room < (t + 1) * (p.charge c state - floor)

theorem Suits.few_turns (suits : R.Suits J) {p : Kernel.Weights Cell}
    (balanced : p.Balanced R.sites)
    {bound : Int} {t : Nat} {near : Cell → Bool} (dear : R.dearTurns p bound t near)
    (cheap : turns R.w R.h J < bound) : AtMost J t (near ·) := by
  intro l once all
  simp only [dearTurns, List.all_eq_true, List.mem_filter, Bool.or_eq_true, decide_eq_true_eq]
    at dear
  have floor {c : Cell} := p.floor_le R.sites suits.solution (s := c)
  have paid : p.base R.sites ≤ _ := sum_le fun _ => floor
  have slack := le_sum_of_part (m := R.sites.sites) once ((nodup_board ..).filter _)
    (least := p.scale * (bound - 1) - p.base R.sites + 1)
    (f := fun c => (t + 1) * (p.charge c (suits.solution.state c) + -1 * p.floor R.sites c))
    (fun c mem => by
      have site := (R.sites.has_iff c).1 (suits.has_turn (all c mem).2)
      have := (dear c ⟨site, (all c mem).1⟩ _ (suits.solution.listed c site)).resolve_left
        (by simp [solution, stateOf, (all c mem).2])
      exact ⟨site, by grind⟩)
    fun c site => Int.mul_nonneg (by omega) (by have := floor site; omega)
  rw [sum_mul, sum_add, sum_mul] at slack
  rw [balanced, suits.cost_eq] at slack paid
  change _ ≤ _ * (_ + -1 * p.base R.sites) at slack
  have : p.scale * (turns R.w R.h J : Int) ≤ p.scale * (bound - 1) :=
    Int.mul_le_mul_of_nonneg_left (by omega) (by omega)
  have := Int.le_of_mul_le_mul_right (Int.le_trans slack (Int.mul_le_mul_of_nonneg_left
    (show _ ≤ p.scale * (bound - 1) - p.base R.sites + 1 by omega) (by omega))) (by omega)
  refine Decidable.byContradiction fun _ => ?_
  rw [show (l.length : Int) = t + 1 by omega] at slack
  have := Int.le_of_mul_le_mul_left slack (by omega)
  omega

variable (R)

def question (shape : Shape) (bound : Int) : Question R.sites where
  solves r := ∃ J, ∃ suits : R.Suits J, Admitted shape R.w R.h J ∧ r = suits.solution
  bound

/-- Going straight on from `c`, the first cell of the ring is `inside`. -/
def runsTo (inside : Cell → Bool) (k : Code) : Nat → Cell → Bool
  | 0, _ => false
  | fuel + 1, c => if R.has c then inside c else runsTo inside k fuel (next c k)

/-- Some cells of the ring but not all, which no chord leaves, and no move that may be used. -/
def cutRule (cells : List Cell) (facts : List (Fact Move)) : Bool :=
  let inside := Std.HashSet.ofList cells
  let unused := Std.HashSet.ofList (unused facts)
  cells.any R.has && (board R.w R.h).any (fun c => R.has c && !inside.contains c) &&
    cells.all fun c => codes.all fun k =>
      (if R.has (next c k) then unused.contains (move c (next c k)) else !R.chord c k) ||
        R.runsTo inside.contains k (R.w + R.h) (next c k)

variable {R}

/-- The cells and their chords hold whole cycles. -/
theorem Suits.sealed (suits : R.Suits J) (admitted : Admitted .closed R.w R.h J)
    {inside : Cell → Bool} {fuel : Nat}
    (sealed : ∀ c k, inside c → J c k → R.runsTo inside k fuel (next c k)) {a b : Cell}
    (hasA : R.has a) (hasB : R.has b) (start : inside a) : inside b := by
  let Runs (c : Cell) (k : Code) := ∃ fuel, R.runsTo inside k fuel c
  have runs (c : Cell) (k : Code) :
      Runs c k ↔ if R.has c then inside c = true else Runs (next c k) k := by
    constructor
    · rintro ⟨_ | fuel, ends⟩ <;> simp only [runsTo] at ends
      · contradiction
      · split at ends <;> simp only [*, if_true, Bool.false_eq_true, if_false]
        exact ⟨_, ends⟩
    · split
      · exact fun _ => ⟨1, by simp [runsTo, *]⟩
      · exact fun ⟨fuel, ends⟩ => ⟨fuel + 1, by simp [runsTo, *]⟩
  have on {c : Cell} (has : R.has c) : OnBoard R.w R.h c :=
    of_decide_eq_true (Bool.and_eq_true_iff.1 has).1
  have straight {c : Cell} (out : ¬R.has c) (k : Code) : J c (k + 4) = J c k :=
    Decidable.byContradiction fun ne => out (suits.has_turn (bends_iff.2 ⟨k, Ne.symm ne⟩))
  have reached := admitted rfl (fun c => ∀ k, J c k → Runs c k) ?keeps a b (on hasA) (on hasB)
    fun k _ => (runs a k).2 (by rwa [if_pos hasA])
  case keeps =>
    intro c k used here j also
    have ⟨forth, back⟩ : Runs (next c k) k ∧ Runs c (k + 4) := by
      have first := (runs c k).1 (here k used)
      split at first
      · exact ⟨⟨_, sealed c k first used⟩, (runs ..).2 (by rwa [if_pos ‹_›])⟩
      · exact ⟨first, here _ ((straight ‹_› k).trans used)⟩
    by_cases has : R.has (next c k)
    · rwa [runs, if_pos has] at forth ⊢
    have returns := (suits.agrees c k).trans used
    have goesOn := (straight has k).symm.trans returns
    obtain rfl | rfl : j = k ∨ j = k + 4 := by
      obtain ⟨x, y, -, eq⟩ := suits.two _ (suits.stays used)
      have : ∀ k : Code, k + 4 ≠ k := by decide
      simp only [eq, pair, Bool.or_eq_true, beq_iff_eq] at also returns goesOn
      have := this k
      generalize k + 4 = i at this returns ⊢
      clear runs straight sealed on here forth back
      grind only
    · exact forth
    · rwa [runs, if_neg has, next_back]
  obtain ⟨i, j, -, eq⟩ := suits.two b (on hasB)
  have := (runs b i).1 (reached i (by simp [eq, pair]))
  rwa [if_pos hasB] at this

theorem cut_sound {bound : Int} {d : Declarations (R.question shape bound)}
    (closed : shape = .closed)
    {cells : List Cell} {facts : List (Fact Move)} (checked : R.cutRule cells facts) :
    d.Refutes facts := fun r least shown => by
  obtain ⟨J, suits, admitted, rfl⟩ := least.1.1
  simp only [cutRule, Bool.and_eq_true, List.any_eq_true, List.all_eq_true, Bool.or_eq_true,
    Bool.not_eq_true'] at checked
  obtain ⟨⟨⟨first, inside, hasFirst⟩, last, -, hasLast, outside⟩, sealed⟩ := checked
  refine Bool.false_ne_true (outside ▸ suits.sealed (closed ▸ admitted) (fun c k mem used =>
    (sealed c (by simpa using mem) k (mem_codes k)).resolve_left fun barred => ?_) hasFirst hasLast
    (by simpa using inside))
  split at barred
  · obtain ⟨fact, mem, says⟩ :=
      List.mem_filterMap.1 (show move c (next c k) ∈ unused facts by simpa using barred)
    split at says <;> cases says
    exact Bool.false_ne_true ((shown _ mem).symm.trans ((uses_move suits.agrees c k).trans used))
  · simp [suits.chord_eq ‹_›, used] at barred

end Ring

end Knight.ByField
