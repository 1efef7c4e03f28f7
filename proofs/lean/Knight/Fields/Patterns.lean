import Knight.Fields.Motion

/-!
# The list of fields

A field is given by a square *pattern* of directions that repeats. So finitely many comparisons show
that motions map the listed fields to each other, and that any 3 × 3 block tells them apart.
-/

namespace Knight.Fields

structure Pattern where
  rows : Array (Array (Fin 4))
  deriving DecidableEq

def Pattern.period (P : Pattern) : Nat := max P.rows.size 1

def Pattern.direction (P : Pattern) (c : Cell) : Fin 4 :=
  (P.rows.getD (c.2 % P.period).toNat #[]).getD (c.1 % P.period).toNat 0

def Pattern.moves (P : Pattern) : Moves := fun c => line (P.direction c)

def Congruent (p : Nat) (a b : Cell) : Prop := a.1 % p = b.1 % p ∧ a.2 % p = b.2 % p

def Periodic (p : Nat) (F : Moves) : Prop := ∀ a b, Congruent p a b → F a = F b

theorem Pattern.periodic (P : Pattern) : Periodic P.period P.moves := fun a b alike => by
  simp only [moves, direction, alike.1, alike.2]

theorem Pattern.reduce (P : Pattern) (c : Cell) :
    ∃ a ∈ board P.period P.period, Congruent P.period c a := by
  have positive : (0 : Int) < P.period := by unfold period; omega
  have small (x : Int) := Int.emod_lt_of_pos x positive
  have nonneg (x : Int) := Int.emod_nonneg x (Int.ne_of_gt positive)
  exact ⟨(c.1 % P.period, c.2 % P.period), mem_board.2 ⟨nonneg _, small _, nonneg _, small _⟩,
    by simp [Congruent]⟩

theorem Congruent.cell {p : Nat} {o u a b : Cell} (f : Facing) (origins : Congruent p o u)
    (cells : Congruent p a b) : Congruent p (Motion.cell ⟨f, o⟩ a) (Motion.cell ⟨f, u⟩ b) := by
  have add {x y s t : Int} (one : x % p = y % p) (other : s % p = t % p) (flip : Bool) :
      (x + if flip then -s else s) % p = (y + if flip then -t else t) % p := by
    cases flip
    · simp only [Bool.false_eq_true, if_false]; rw [Int.add_emod, one, other, ← Int.add_emod]
    · simp only [if_true, ← Int.sub_eq_add_neg]; rw [Int.sub_emod, one, other, ← Int.sub_emod]
  obtain ⟨_ | _, x, y⟩ := f
  · exact ⟨add origins.1 cells.1 x, add origins.2 cells.2 y⟩
  · exact ⟨add origins.1 cells.2 x, add origins.2 cells.1 y⟩

theorem Periodic.pull {p : Nat} {F : Moves} (periodic : Periodic p F) (g : Motion) :
    Periodic p (g.pull F) := fun _ _ alike =>
  funext fun _ => congrFun (periodic _ _ (Congruent.cell g.toFacing ⟨rfl, rfl⟩ alike)) _

/-- Only the origin modulo the period matters. -/
theorem Periodic.pull_eq {p : Nat} {F : Moves} (periodic : Periodic p F) (f : Facing) {o u : Cell}
    (alike : Congruent p o u) : Motion.pull ⟨f, o⟩ F = Motion.pull ⟨f, u⟩ F :=
  funext fun _ => funext fun _ => congrFun (periodic _ _ (Congruent.cell f alike ⟨rfl, rfl⟩)) _

/-- One of `patterns` is `P` as seen through `g`. -/
def hasView (patterns : List Pattern) (P : Pattern) (g : Motion) : Bool :=
  let square := board P.period P.period
  patterns.any fun Q =>
    Q.period == P.period && square.all fun c => same (Q.moves c) (g.pull P.moves c)

def Listed (patterns : List Pattern) (F : Moves) : Prop := ∃ P ∈ patterns, P.moves = F

variable {patterns : List Pattern} {F G : Moves}

theorem hasView_sound {P : Pattern} {g : Motion} (found : hasView patterns P g) :
    Listed patterns (g.pull P.moves) := by
  simp only [hasView, List.any_eq_true, Bool.and_eq_true, beq_iff_eq, List.all_eq_true, same_iff]
    at found
  obtain ⟨Q, mem, period, agree⟩ := found
  refine ⟨Q, mem, funext fun c => ?_⟩
  obtain ⟨a, mem, alike⟩ := P.reduce c
  rw [Q.periodic c a (period ▸ alike), agree a mem, P.periodic.pull g c a alike]

/-- The list is closed under every motion with this facing. -/
def isClosed (patterns : List Pattern) (f : Facing) : Bool :=
  patterns.all fun P => (board P.period P.period).all fun o => hasView patterns P ⟨f, o⟩

theorem Listed.pull (listed : Listed patterns F) (g : Motion)
    (closed : isClosed patterns g.toFacing) : Listed patterns (g.pull F) := by
  obtain ⟨P, mem, rfl⟩ := listed
  obtain ⟨o, near, alike⟩ := P.reduce g.origin
  simp only [isClosed, List.all_eq_true] at closed
  exact P.periodic.pull_eq g.toFacing alike ▸ hasView_sound (closed P mem o near)

/-- The directions of the 3 × 3 block at the origin, as one number. -/
def patch (F : Moves) : Nat :=
  ((board 3 3).map fun c => codes.findIdx (F c)).foldl (4 * · + ·) 0

/-- Shifts keep the list, and its fields differ on the block at the origin. -/
abbrev Distinct (patterns : List Pattern) : Prop :=
  (patterns.map (patch ·.moves)).Nodup ∧ isClosed patterns ⟨false, false, false⟩

theorem Listed.eq_of_patch (distinct : Distinct patterns) (one : Listed patterns F)
    (other : Listed patterns G) (eq : patch F = patch G) : F = G := by
  obtain ⟨P, hP, rfl⟩ := one
  obtain ⟨Q, hQ, rfl⟩ := other
  have once := distinct.1
  clear distinct
  induction patterns <;> grind

theorem Listed.eq_of_block (distinct : Distinct patterns) (one : Listed patterns F)
    (other : Listed patterns G) (o : Cell)
    (agree : ∀ c, OnBoard 3 3 c → F (o.1 + c.1, o.2 + c.2) = G (o.1 + c.1, o.2 + c.2)) : F = G := by
  have := (one.pull (.shift o) distinct.2).eq_of_patch distinct
    (other.pull (.shift o) distinct.2) <|
    congrArg (List.foldl (4 * · + ·) 0) (List.map_congr_left fun c mem => by
      rw [(Motion.shift o).pull_eq.2 (agree c (mem_board.1 mem))])
  simpa using congrArg (Motion.shift o).inverse.pull this

end Knight.Fields
