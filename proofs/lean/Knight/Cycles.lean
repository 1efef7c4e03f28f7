import Knight.Cancel
import Knight.Family.Connected
import Knight.Statement

/-! # A closed tour is a connected 2-factor with the same turns -/

namespace Knight

variable {w h : Nat}

namespace ClosedTour

variable (tour : ClosedTour w h)

include tour in
theorem three_cells : 2 < w * h := by
  have := tour.onBoard 0
  have := tour.onBoard 1
  have := tour.moves 0
  have sides : 3 ≤ w ∧ 1 ≤ h ∨ 1 ≤ w ∧ 3 ≤ h := by
    simp only [OnBoard, KnightMove, Nat.zero_add] at *; omega
  rcases sides with ⟨wide, high⟩ | ⟨wide, high⟩ <;> exact Nat.mul_le_mul wide high

theorem visit_laps (i laps : Nat) : tour.visit (i + w * h * laps) = tour.visit i := by
  induction laps with
  | zero => rfl
  | succ laps before => rw [Nat.mul_succ, ← Nat.add_assoc, tour.closes, before]

theorem visit_mod (i k : Nat) : tour.visit (i % (w * h) + k) = tour.visit (i + k) := by
  rw [← tour.visit_laps _ (i / (w * h)), Nat.add_right_comm, Nat.mod_add_div]

/-- From the same cell, the knight goes on in the same way. -/
theorem visit_later {i j : Nat} (same : tour.visit i = tour.visit j) (k : Nat) :
    tour.visit (i + k) = tour.visit (j + k) := by
  have inLap (i : Nat) : i % (w * h) < w * h := Nat.mod_lt _ (by have := tour.three_cells; omega)
  have := tour.onlyOnce _ (inLap i) _ (inLap j)
    ((tour.visit_mod i 0).trans (same.trans (tour.visit_mod j 0).symm))
  rw [← tour.visit_mod i, this, tour.visit_mod]

theorem visit_before (i : Nat) : tour.visit (i + 1 + (w * h - 1)) = tour.visit i := by
  have := tour.three_cells
  rw [← tour.closes i]; congr 1; omega

theorem visit_succ {c : Cell} (on : OnBoard w h c) : ∃ i, c = tour.visit (i + 1) := by
  obtain ⟨i, -, rfl⟩ := tour.everyCell c on
  exact ⟨i + (w * h - 1), by rw [Nat.add_right_comm, tour.visit_before]⟩

theorem exists_later (k : Nat) :
    ∃ later : Cell → Cell, ∀ i, later (tour.visit i) = tour.visit (i + k) := by
  classical
  refine ⟨fun c => if seen : ∃ i, tour.visit i = c then tour.visit (seen.choose + k) else c,
    fun i => ?_⟩
  have seen : ∃ j, tour.visit j = tour.visit i := ⟨i, rfl⟩
  exact (dif_pos seen).trans (tour.visit_later seen.choose_spec k)

theorem as_factor : ∃ factor : TwoFactor w h, factor.Connected ∧ factor.turns = tour.turns := by
  obtain ⟨one, last⟩ := tour.exists_later (w * h - 1)
  obtain ⟨other, next⟩ := tour.exists_later 1
  have back (i : Nat) := (last (i + 1)).trans (tour.visit_before i)
  have long := tour.three_cells
  refine ⟨⟨one, other, fun a on => ?_, fun a on b joined => ?_⟩, ?_, ?_⟩
  · obtain ⟨i, rfl⟩ := tour.visit_succ on
    have := tour.never_back long (Nat.mod_lt i (by omega))
    rw [tour.visit_mod, show tour.visit (i % _) = _ from tour.visit_mod i 0] at this
    rwa [back, next]
  · obtain ⟨i, rfl⟩ := tour.visit_succ on
    rw [back, next] at joined
    rcases joined with rfl | rfl
    · exact ⟨tour.onBoard _, (tour.moves i).symm, .inr (next i).symm⟩
    · exact ⟨tour.onBoard _, tour.moves _, .inl (back _).symm⟩
  · intro inside keeps a b onA onB start
    obtain ⟨i, _, rfl⟩ := tour.everyCell a onA
    obtain ⟨j, _, rfl⟩ := tour.everyCell b onB
    have later (k : Nat) : inside (tour.visit (i + k)) := by
      induction k with
      | zero => exact start
      | succ k before => exact keeps _ _ (tour.onBoard _) (.inr (next (i + k)).symm) before
    rw [← tour.closes j, show j + w * h = i + (j + w * h - i) by omega]
    exact later _
  · apply Int.natCast_inj.1
    simp only [TwoFactor.turns, ClosedTour.turns, ← sum_count]
    rw [← sum_perm tour.lap_perm, sum_map,
      ← tour.sum_later fun c _ => if IsTurn (one c) c (other c) then 1 else 0]
    simp only [back, next]

end ClosedTour

/-- The 2-factors that a lower bound for this shape has to deal with. -/
def Shape.Admits (shape : Shape) (factor : TwoFactor w h) : Prop :=
  shape = .closed → factor.Connected

theorem Shape.Attains.as_factor {shape : Shape} {k : Nat} (attains : shape.Attains w h k) :
    ∃ factor : TwoFactor w h, shape.Admits factor ∧ factor.turns = k := by
  cases shape with
  | closed =>
    obtain ⟨tour, rfl⟩ := attains
    exact tour.as_factor.imp fun _ both => ⟨fun _ => both.1, both.2⟩
  | twoFactor => exact attains.imp fun _ turns => ⟨nofun, turns⟩

end Knight
