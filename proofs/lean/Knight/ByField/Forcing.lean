import Knight.ByField.Growth
import Knight.Fields.Rigid
import Knight.Fields.Slack

/-!
# A cheap 2-factor follows a field

These are steps 1, 2, 3, 5 and 6 of `models/search-by-field.md`, for every large rectangle at once.
A 2-factor is *cheap* if it has at most `4(w + h) - constant` turns.
-/

namespace Knight.ByField

open Fields

/-- At least `a` from the left and right sides, and `b` from the top and the bottom. -/
abbrev Inset (w h : Nat) (a b : Int) (c : Cell) : Prop :=
  a ≤ c.1 ∧ c.1 + a < w ∧ b ≤ c.2 ∧ c.2 + b < h

/-- Two rectangles that cross. If `depth = corner`, it is the cells of that depth or more. -/
abbrev Cross (w h : Nat) (depth corner : Int) (c : Cell) : Prop :=
  Inset w h depth corner c ∨ Inset w h corner depth c

variable {patterns : List Pattern} {w h t margin : Nat} {J F : Moves}

/-- A field that holds on a 7 × 7 square spreads over a rectangle with few turns near it. -/
theorem spreads (closed : ∀ f, isClosed patterns f) (checked : grows patterns t margin)
    (listed : Listed patterns F) (covers : Covers w h J) (noIsland : NoIsland w h t J) {a b : Int}
    (room : margin ≤ a ∧ margin ≤ b) (few : AtMost J t (Inset w h (a - margin) (b - margin)))
    (x y : Int) (part : a ≤ x ∧ x + 6 + a < w ∧ b ≤ y ∧ y + 6 + b < h)
    (square : ∀ c : Cell, x ≤ c.1 ∧ c.1 ≤ x + 6 ∧ y ≤ c.2 ∧ c.2 ≤ y + 6 → J c = F c)
    (c : Cell) (inside : Inset w h a b c) : J c = F c := by
  let gap (low z : Int) : Nat := (low - z).toNat + (z - low - 6).toNat
  induction far : gap x c.1 + gap y c.2 using Nat.strongRecOn generalizing c with | _ d ih =>
  by_cases within : x ≤ c.1 ∧ c.1 ≤ x + 6 ∧ y ≤ c.2 ∧ c.2 ≤ y + 6
  · exact square c within
  -- The seed lies towards the middle of the square.
  let g : Motion := ⟨⟨y ≤ c.2 ∧ c.2 ≤ y + 6, c.1 < x + 3, c.2 < y + 3⟩, c⟩
  have near (u : Cell) (window : (growthWindow margin).Contains u) :
      Inset w h (a - margin) (b - margin) (g.cell u) := by
    simp only [Window.Contains] at window
    simp only [Inset, g, Motion.cell, decide_eq_true_eq]
    grind
  have on (u : Cell) (window : (growthWindow margin).Contains u) : OnBoard w h (g.cell u) := by
    have := near u window; omega
  refine Classical.byContradiction fun stray => ?_
  have ⟨many, island⟩ := grows_sound checked (listed.pull g (closed _))
    ⟨g.agrees_pull covers.agrees, fun u window => g.isPair_pull (covers.two _ (on u window))⟩
    (g.atMost_pull few near) ?seed (by rw [Ne, g.pull_eq]; simpa [Motion.cell, g] using stray)
  case seed =>
    intro u seed
    have along (low z v : Int) (_ : -3 ≤ v ∧ v ≤ 0) :
        gap low (z + if z < low + 3 then -v else v) ≤ gap low z := by simp only [gap]; omega
    have across (low z v : Int) (_ : -4 ≤ v ∧ v < 0) (_ : ¬(low ≤ z ∧ z ≤ low + 6)) :
        gap low (z + if z < low + 3 then -v else v) < gap low z := by simp only [gap]; omega
    refine g.pull_eq.2 (ih _ (far ▸ ?_) _ ?_ rfl) <;>
      simp only [Inset, g, Motion.cell, decide_eq_true_eq]
    · clear ih far along across near on; grind
    · by_cases level : y ≤ c.2 ∧ c.2 ≤ y + 6
      · simp only [if_pos level]
        exact Nat.add_lt_add_of_lt_of_le (across x c.1 u.2 seed.2.2 (by omega))
          (along y c.2 u.1 ⟨seed.1, seed.2.1⟩)
      · simp only [if_neg level]
        exact Nat.add_lt_add_of_le_of_lt (along x c.1 u.1 ⟨seed.1, seed.2.1⟩)
          (across y c.2 u.2 seed.2.2 level)
  have island := island.pull (S := OnBoard w h) g.inverse fun u window => by simpa using on _ window
  obtain ⟨mended, also, fewer⟩ := (g.inverse_pull J ▸ island).mend covers
  exact Nat.not_le.2 (noIsland many mended also) fewer

/-- Of three regions that hold five turns, one holds at most one. -/
theorem one_is_quiet {R A B C : Cell → Prop} (few : AtMost J 5 R)
    (parts : ∀ c, (A c ∨ B c ∨ C c → R c) ∧ ¬(A c ∧ B c) ∧ ¬(A c ∧ C c) ∧ ¬(B c ∧ C c)) :
    AtMost J 1 A ∨ AtMost J 1 B ∨ AtMost J 1 C := by
  simp only [Classical.or_iff_not_imp_left]
  intro notA notB c onceC allC
  refine Decidable.byContradiction fun _ => notA fun a onceA allA => ?_
  refine Decidable.byContradiction fun _ => notB fun b onceB allB => ?_
  have := few (a ++ b ++ c) (by simp only [List.nodup_append, List.mem_append]; grind)
    (by simp only [List.mem_append]; grind)
  simp only [List.length_append] at this
  omega

structure Forcing where
  potential : Potential
  margin : Nat
  patterns : List Pattern

namespace Forcing

variable (forcing : Forcing)

/-- The field holds at the cells of this depth or more. -/
def depth : Nat := forcing.potential.size + forcing.margin

/-- The finite checks, which are the same for every board. -/
structure Valid (constant : Int) : Prop where
  lines : HoldsLines forcing.potential
  few : innerTurns forcing.potential constant ≤ 5
  margin : 3 ≤ forcing.margin
  distinct : Distinct forcing.patterns
  closed : ∀ f, isClosed forcing.patterns f
  rigid : isRigid forcing.patterns
  grows : grows forcing.patterns (innerTurns forcing.potential constant) forcing.margin

variable {forcing} {constant : Int}

/-- Steps 1 to 3. -/
theorem Valid.follows_of_noIsland (valid : forcing.Valid constant)
    (large : 2 * forcing.depth + 20 ≤ min w h) (covers : Covers w h J)
    (cheap : turns w h J + constant ≤ 4 * (w + h))
    (noIsland : NoIsland w h (innerTurns forcing.potential constant) J) :
    ∃ F, Listed forcing.patterns F ∧ Follows w h forcing.depth J F := by
  have depth : forcing.depth = forcing.potential.size + forcing.margin := rfl
  have margin := valid.margin
  have large := Nat.le_min.1 large
  have few := few_inside valid.lines (by omega) covers cheap
  let D : Int := forcing.depth
  obtain ⟨x, y, placed, quiet⟩ : ∃ x y, (D ≤ x ∧ x ≤ D + 13 ∧ D ≤ y ∧ y ≤ D + 13) ∧
      AtMost J 1 (Window.Contains ⟨x - 3, y - 3, 13, 13⟩) := by
    rcases one_is_quiet (few.mono valid.few fun _ => id)
      (A := Window.Contains ⟨D - 3, D - 3, 13, 13⟩)
      (B := Window.Contains ⟨D + 13 - 3, D - 3, 13, 13⟩)
      (C := Window.Contains ⟨D - 3, D + 13 - 3, 13, 13⟩)
      (fun c => by simp only [Window.Contains, Deep]; omega) with quiet | quiet | quiet <;>
    exact ⟨_, _, by omega, quiet⟩
  obtain ⟨F, listed, square⟩ := rectangle_follows valid.distinct valid.rigid _ (by simp)
    ⟨covers.agrees, fun c near => covers.two c (by simp only [Window.Contains] at near; omega)⟩
    quiet
  exact ⟨F, listed, covers, spreads valid.closed valid.grows listed covers noIsland (by omega)
    (few.mono (Nat.le_refl _) fun c _ => by omega) x y (by omega) fun c _ =>
      square c (by simp only [Window.Contains]; omega) (by simp only [Window.Contains]; omega)⟩

/-- **The forcing theorem**, steps 1 to 5: every cheap 2-factor follows a listed field.
Where an island is possible, it must be known that no field saves four more turns. -/
theorem Valid.sound (valid : forcing.Valid constant) (large : 2 * forcing.depth + 20 ≤ min w h)
    (floors : 4 ≤ innerTurns forcing.potential constant → ∀ J F, Listed forcing.patterns F →
      Follows w h forcing.depth J F → 4 * (w + h) < turns w h J + constant + 4)
    (covers : Covers w h J) (cheap : turns w h J + constant ≤ 4 * (w + h)) :
    NoIsland w h (innerTurns forcing.potential constant) J ∧
      ∃ F, Listed forcing.patterns F ∧ Follows w h forcing.depth J F := by
  induction count : turns w h J using Nat.strongRecOn generalizing J with | _ k ih =>
  have noIsland : NoIsland w h (innerTurns forcing.potential constant) J := by
    intro many other also
    refine Decidable.byContradiction fun fewer => ?_
    obtain ⟨-, F, listed, follows⟩ := ih _ (by omega) also (by omega) rfl
    have := floors many other F listed follows
    omega
  exact ⟨noIsland, valid.follows_of_noIsland large covers cheap noIsland⟩

end Forcing

/-- How far a field is to grow beyond the forced depth, and with how few turns. -/
structure Narrowing where
  (turns margin depth corner : Nat)

/-- `most` and `forced` are the turns and the depth of the forcing. -/
abbrev Narrowing.Fits (N : Narrowing) (w h most forced : Nat) : Prop :=
  N.turns ≤ most ∧ N.margin ≤ N.depth ∧ N.depth ≤ forced ∧ forced ≤ N.corner ∧
    2 * N.corner + 7 ≤ w ∧ 2 * N.corner + 7 ≤ h

abbrev Narrowing.Near (N : Narrowing) (w h : Nat) (c : Cell) : Prop :=
  Cross w h (N.depth - N.margin) (N.corner - N.margin) c

/-- Step 6: with few turns near the cross, the field holds on all of it. -/
theorem Narrowing.follows (N : Narrowing) {most forced : Nat} (fits : N.Fits w h most forced)
    (closed : ∀ f, isClosed patterns f) (checked : grows patterns N.turns N.margin)
    (listed : Listed patterns F) (follows : Follows w h forced J F) (noIsland : NoIsland w h most J)
    (few : AtMost J N.turns (N.Near w h)) (c : Cell) (cross : Cross w h N.depth N.corner c) :
    J c = F c := by
  have arm {a b : Int} := spreads (a := a) (b := b) closed checked listed follows.toCovers
    fun many => noIsland (Nat.le_trans many fits.1)
  rcases cross with inside | inside
  · exact arm (by omega) (few.mono (Nat.le_refl _) fun _ => .inl) N.corner N.corner (by omega)
      (fun c _ => follows.deep c (by omega)) c inside
  · exact arm (by omega) (few.mono (Nat.le_refl _) fun _ => .inr) N.corner N.corner (by omega)
      (fun c _ => follows.deep c (by omega)) c inside

end Knight.ByField
