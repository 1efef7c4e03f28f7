import Knight.Potential

/-! # The weights cancel over a closed tour, and over a 2-factor -/

namespace Knight

variable {w h n constant : Nat}

theorem KnightMove.symm {a b : Cell} (move : KnightMove a b) : KnightMove b a := by
  simp only [KnightMove] at *; omega

namespace ClosedTour

variable (tour : ClosedTour w h)

theorem lap_perm : ((List.range (w * h)).map tour.visit).Perm (board w h) := by
  refine (List.perm_ext_iff_of_nodup ?_ (nodup_board w h)).2 fun c => ?_
  · refine List.pairwise_map.2 (List.nodup_range.imp_of_mem fun hi hj ne eq => ne ?_)
    exact tour.onlyOnce _ (List.mem_range.1 hi) _ (List.mem_range.1 hj) eq
  · simp only [mem_board, List.mem_map, List.mem_range]
    exact ⟨fun ⟨i, _, eq⟩ => eq ▸ tour.onBoard i, tour.everyCell c⟩

theorem never_back (long : 2 < w * h) {i : Nat} (hi : i < w * h) :
    tour.visit i ≠ tour.visit (i + 2) := by
  intro eq
  by_cases inLap : i + 2 < w * h
  · have := tour.onlyOnce _ hi _ inLap eq
    omega
  · rw [show i + 2 = i + 2 - w * h + w * h by omega, tour.closes] at eq
    have := tour.onlyOnce _ hi _ (by omega) eq
    omega

/-- A lap may start one move later. -/
theorem sum_later (f : Cell → Cell → Int) :
    (sum (List.range (w * h)) fun i => f (tour.visit (i + 1)) (tour.visit (i + 2))) =
      sum (List.range (w * h)) fun i => f (tour.visit i) (tour.visit (i + 1)) := by
  rw [sum_shift _ fun i => f (tour.visit i) (tour.visit (i + 1)), Nat.add_comm (w * h),
    tour.closes 1, ← tour.closes 0]
  simp

theorem bound (tour : ClosedTour n n) (p : Potential) (proves : p.Proves constant)
    (large : 2 * p.size ≤ n) : 8 * n ≤ tour.turns + constant := by
  have wide := proves.1
  have long : 2 * 2 ≤ n * n := Nat.mul_le_mul (by omega) (by omega)
  have pays := sum_le fun i (hi : i ∈ List.range (n * n)) =>
    p.floor_le wide (by omega) (tour.onBoard i) (tour.onBoard (i + 1)) (tour.onBoard (i + 2))
      (tour.moves i).symm (tour.moves (i + 1)) (tour.never_back (by omega) (List.mem_range.1 hi))
  have cancel : (sum (List.range (n * n)) fun i =>
      p.weight n n (tour.visit (i + 1)) (tour.visit i) +
        p.weight n n (tour.visit (i + 1)) (tour.visit (i + 2))) = 0 := by
    rw [sum_add, tour.sum_later (p.weight n n), ← sum_add]
    simp [p.weight_reverse n n (tour.visit _) (tour.visit (_ + 1)), Int.add_left_neg, sum_const]
  rw [sum_add, cancel, sum_mul, sum_count, tour.sum_later fun c _ => p.floor n n c,
    ← sum_map _ tour.visit, sum_perm tour.lap_perm, Int.add_zero] at pays
  exact p.bound proves large pays

end ClosedTour

namespace TwoFactor

variable (factor : TwoFactor w h)

/-- Each move is counted from both its ends. -/
theorem cancel (f : Cell → Cell → Int) (reverse : ∀ a b, f b a = -f a b) :
    (sum (board w h) fun a => f a (factor.one a) + f a (factor.other a)) = 0 := by
  let used (a b : Cell) : Int :=
    (if b = factor.one a then f a b else 0) + if b = factor.other a then f a b else 0
  have row (a : Cell) (ha : a ∈ board w h) :
      f a (factor.one a) + f a (factor.other a) = sum (board w h) (used a) := by
    have joined := factor.joined a (mem_board.1 ha)
    rw [sum_add, sum_single (nodup_board w h), sum_single (nodup_board w h),
      if_pos (mem_board.2 (joined _ (.inl rfl)).1), if_pos (mem_board.2 (joined _ (.inr rfl)).1)]
  have opposite (a : Cell) (ha : a ∈ board w h) (b : Cell) (hb : b ∈ board w h) :
      used b a = -1 * used a b := by
    have forth := fun eq => (factor.joined a (mem_board.1 ha) b eq).2.2
    have back := fun eq => (factor.joined b (mem_board.1 hb) a eq).2.2
    have := factor.different a (mem_board.1 ha)
    have := factor.different b (mem_board.1 hb)
    have := reverse a b
    simp only [used]
    grind
  have twice := sum_swap (board w h) (board w h) used
  rw [sum_congr fun a ha => sum_congr (opposite a ha)] at twice
  simp only [sum_mul] at twice
  rw [sum_congr row]
  change _ = -1 * sum (board w h) (fun a => sum (board w h) (used a)) at twice
  omega

theorem bound (factor : TwoFactor n n) (p : Potential) (proves : p.Proves constant)
    (large : 2 * p.size ≤ n) : 8 * n ≤ factor.turns + constant := by
  have pays := sum_le fun c (hc : c ∈ board n n) =>
    have on := mem_board.1 hc
    have one := factor.joined c on _ (.inl rfl)
    have other := factor.joined c on _ (.inr rfl)
    p.floor_le proves.1 (by omega) one.1 on other.1 one.2.1 other.2.1 (factor.different c on)
  rw [sum_add, factor.cancel _ (p.weight_reverse n n), sum_mul, sum_count, Int.add_zero] at pays
  exact p.bound proves large pays

end TwoFactor

end Knight
