import Knight.ByField.Forcing
import Knight.ByField.Ring

/-!
# The claim `by-field`

A rival follows a field, some symmetry of the board takes that field to one that has a case, and
the case shows that there is no such rival. This is step 7 of `models/search-by-field.md`.
-/

namespace Knight.ByField

open Fields

structure Claim where
  shape : Shape
  (w h : Nat)
  bound : Int
  forcing : Forcing

/-- The motion with this facing that lays a corner of the board on the origin. -/
def symmetry (w h : Nat) (f : Facing) : Motion :=
  ⟨f, (if f.flipX then w - 1 else 0, if f.flipY then h - 1 else 0)⟩

theorem symmetry_keeps {w h : Nat} {f : Facing} (square : f.swap → w = h) :
    (symmetry w h f).Keeps w h := fun c => by
  obtain ⟨_ | _, _ | _, _ | _⟩ := f <;> simp [symmetry, Motion.cell, OnBoard] at square ⊢ <;> omega

theorem follows_symmetry {w h : Nat} {d : Int} {J F : Moves} {f : Facing} (square : f.swap → w = h)
    (follows : Follows w h d J F) :
    Follows w h d ((symmetry w h f).pull J) ((symmetry w h f).pull F) := by
  refine ⟨(symmetry_keeps square).covers follows.toCovers, fun c deep =>
    (Motion.pull_eq _).2 (follows.deep _ ?_)⟩
  obtain ⟨_ | _, _ | _, _ | _⟩ := f <;> simp [symmetry, Motion.cell, Deep] at square ⊢ <;> omega

namespace Claim

variable (claim : Claim)

/-- A rival has at most `4(w + h) - constant` turns. -/
def constant : Int := 4 * (claim.w + claim.h) - claim.bound + 1

/-- The most turns that a rival has in its interior. -/
def most : Nat := innerTurns claim.forcing.potential claim.constant

/-- The cells outside the forced depth, and outside the cross of a narrowing. -/
def ring (P : Pattern) (narrowing : Option Narrowing) : Ring :=
  ⟨claim.w, claim.h, P, fun c => Deep claim.w claim.h claim.forcing.depth c ||
    narrowing.any fun N => Cross claim.w claim.h N.depth N.corner c⟩

/-- `J` follows the field from the forced depth. -/
abbrev Follows (J : Moves) (P : Pattern) : Prop :=
  Fields.Follows claim.w claim.h claim.forcing.depth J P.moves

/-- `J` has too few turns, follows the field, and has no island. -/
abbrev Rival (J : Moves) (P : Pattern) : Prop :=
  claim.Follows J P ∧ turns claim.w claim.h J < claim.bound ∧ NoIsland claim.w claim.h claim.most J

/-- What the case of one field has to show. -/
structure Settles (P : Pattern) : Prop where
  floor : 4 ≤ claim.most → ∀ J, claim.Follows J P → claim.bound - 4 ≤ turns claim.w claim.h J
  beaten : ∀ J, claim.Rival J P → ¬Admitted claim.shape claim.w claim.h J

/-- Every rival suits this ring. -/
def Narrows (P : Pattern) (narrowing : Option Narrowing) : Prop :=
  ∀ J, claim.Rival J P → (claim.ring P narrowing).Suits J

/-- Each field has an image among `served`. -/
def servesAll (served : List Pattern) : Bool :=
  claim.forcing.patterns.all fun P => Facing.all.any fun f =>
    (f.swap → claim.w = claim.h) && hasView served P (symmetry claim.w claim.h f)

variable {claim} {P : Pattern} {J : Moves} {p : Kernel.Weights Cell}

theorem suits_wide (follows : claim.Follows J P) : (claim.ring P none).Suits J :=
  ⟨follows.toCovers, fun c deep => follows.deep c (by simpa [ring] using deep)⟩

theorem potential_sound (balanced : p.Balanced (claim.ring P none).sites) {least : Int}
    (enough : p.scale * (least - 1) < p.base (claim.ring P none).sites) (J : Moves)
    (follows : claim.Follows J P) : least ≤ turns claim.w claim.h J :=
  Int.le_trans (p.bound_sound balanced enough _) (Int.le_of_eq (suits_wide follows).cost_eq)

theorem narrowing_sound (valid : claim.forcing.Valid claim.constant)
    (listed : P ∈ claim.forcing.patterns)
    (balanced : p.Balanced (claim.ring P none).sites) {N : Narrowing}
    (fits : N.Fits claim.w claim.h claim.most claim.forcing.depth)
    (checked : grows claim.forcing.patterns N.turns N.margin)
    (dear : (claim.ring P none).dearTurns p claim.bound N.turns (N.Near claim.w claim.h ·)) :
    claim.Narrows P N := fun J ⟨follows, cheap, noIsland⟩ => by
  have few := (suits_wide follows).few_turns balanced dear cheap
  refine ⟨follows.toCovers, fun c inner => ?_⟩
  simp only [ring, Option.any_some, Bool.or_eq_true, decide_eq_true_eq] at inner
  exact inner.elim (follows.deep c) <| N.follows fits valid.closed checked ⟨P, listed, rfl⟩ follows
    noIsland (few.mono (Nat.le_refl _) fun _ => decide_eq_true) c

theorem refutation_sound {narrowing : Option Narrowing} (narrows : claim.Narrows P narrowing)
    (noRival : ∀ r, ¬((claim.ring P narrowing).question claim.shape claim.bound).Rival r)
    (J : Moves) (rival : claim.Rival J P) : ¬Admitted claim.shape claim.w claim.h J :=
  have suits := narrows J rival
  fun admitted => noRival suits.solution
    ⟨⟨J, suits, admitted, rfl⟩, fun _ eq => Option.some.inj eq ▸ suits.cost_eq ▸ rival.2.1⟩

theorem sound (valid : claim.forcing.Valid claim.constant)
    (large : 2 * claim.forcing.depth + 20 ≤ min claim.w claim.h) {served : List Pattern}
    (all : claim.servesAll served) (cases : ∀ P ∈ served, claim.Settles P) :
    (Statement.atLeast claim.shape claim.w claim.h claim.bound.toNat).Holds := by
  have image {J F : Moves} (listed : Listed claim.forcing.patterns F)
      (follows : Fields.Follows claim.w claim.h claim.forcing.depth J F) :
      ∃ g : Motion, g.Keeps claim.w claim.h ∧
        ∃ P, claim.Settles P ∧ claim.Follows (g.pull J) P := by
    obtain ⟨Q, mem, rfl⟩ := listed
    obtain ⟨f, -, found⟩ := List.any_eq_true.1 (List.all_eq_true.1 all Q mem)
    rw [Bool.and_eq_true, decide_eq_true_eq] at found
    obtain ⟨P, mem, eq⟩ := hasView_sound found.2
    exact ⟨_, symmetry_keeps found.1, P, cases P mem, by
      rw [Follows, eq]; exact follows_symmetry found.1 follows⟩
  intro k attains
  obtain ⟨factor, admits, rfl⟩ := attains.as_factor
  rw [← turns_movesOf, Int.toNat_le]
  refine Decidable.byContradiction fun cheap => ?_
  obtain ⟨noIsland, F, listed, follows⟩ := valid.sound large
    (fun many J F listed follows => by
      obtain ⟨g, keeps, P, settles, follows⟩ := image listed follows
      have := settles.floor many _ follows
      rw [keeps.turns_eq] at this
      unfold constant; omega)
    (covers_movesOf factor) (by unfold constant; omega)
  obtain ⟨g, keeps, P, settles, follows⟩ := image listed follows
  refine settles.beaten _ ⟨follows, ?_, ?_⟩ ((admitted_movesOf admits).pull keeps)
  · rw [keeps.turns_eq]; omega
  · rwa [NoIsland, keeps.turns_eq]

end Claim

end Knight.ByField
