import Knight.Potential

/-! # The weights cancel over a closed tour, and over a 2-factor -/

namespace Knight

variable {n constant : Nat}

theorem KnightMove.symm {a b : Cell} (move : KnightMove a b) : KnightMove b a := by
  simp only [KnightMove] at *; omega

namespace ClosedTour

variable (tour : ClosedTour n)

theorem lap_perm : ((List.range (n * n)).map tour.visit).Perm (board n) := by
  refine (List.perm_ext_iff_of_nodup ?_ (nodup_board n)).2 fun c => ?_
  · refine List.pairwise_map.2 (List.nodup_range.imp_of_mem fun hi hj ne eq => ne ?_)
    exact tour.onlyOnce _ (List.mem_range.1 hi) _ (List.mem_range.1 hj) eq
  · simp only [mem_board, List.mem_map, List.mem_range]
    exact ⟨fun ⟨i, _, eq⟩ => eq ▸ tour.onBoard i, tour.everyCell c⟩

theorem never_back (long : 2 < n * n) {i : Nat} (hi : i < n * n) :
    tour.visit i ≠ tour.visit (i + 2) := by
  intro eq
  by_cases inLap : i + 2 < n * n
  · have := tour.onlyOnce _ hi _ inLap eq
    omega
  · rw [show i + 2 = i + 2 - n * n + n * n by omega, tour.closes] at eq
    have := tour.onlyOnce _ hi _ (by omega) eq
    omega

/-- A lap may start one move later. -/
theorem sum_later (f : Cell → Cell → Int) :
    (sum (List.range (n * n)) fun i => f (tour.visit (i + 1)) (tour.visit (i + 2))) =
      sum (List.range (n * n)) fun i => f (tour.visit i) (tour.visit (i + 1)) := by
  rw [sum_shift _ fun i => f (tour.visit i) (tour.visit (i + 1)), Nat.add_comm (n * n),
    tour.closes 1, ← tour.closes 0]
  simp

theorem bound (p : Potential) (proves : p.Proves constant) (large : 2 * p.size ≤ n) :
    8 * n ≤ tour.turns + constant := by
  have wide := proves.1
  have long : 2 * 2 ≤ n * n := Nat.mul_le_mul (by omega) (by omega)
  have pays := sum_le fun i (hi : i ∈ List.range (n * n)) =>
    p.floor_le wide large (tour.onBoard i) (tour.onBoard (i + 1)) (tour.onBoard (i + 2))
      (tour.moves i).symm (tour.moves (i + 1)) (tour.never_back (by omega) (List.mem_range.1 hi))
  have cancel : (sum (List.range (n * n)) fun i =>
      p.weight n (tour.visit (i + 1)) (tour.visit i) +
        p.weight n (tour.visit (i + 1)) (tour.visit (i + 2))) = 0 := by
    rw [sum_add, tour.sum_later (p.weight n), ← sum_add]
    simp [p.weight_reverse n (tour.visit _) (tour.visit (_ + 1)), Int.add_left_neg, sum_const]
  rw [sum_add, cancel, sum_mul, sum_count, tour.sum_later fun c _ => p.floor n c,
    ← sum_map _ tour.visit, sum_perm tour.lap_perm, Int.add_zero] at pays
  exact p.bound proves large pays

end ClosedTour

namespace TwoFactor

variable (factor : TwoFactor n)

/-- Each move is counted from both its ends. -/
theorem cancel (w : Cell → Cell → Int) (reverse : ∀ a b, w b a = -w a b) :
    (sum (board n) fun a => w a (factor.one a) + w a (factor.other a)) = 0 := by
  let used (a b : Cell) : Int :=
    (if b = factor.one a then w a b else 0) + if b = factor.other a then w a b else 0
  have row (a : Cell) (ha : a ∈ board n) :
      w a (factor.one a) + w a (factor.other a) = sum (board n) (used a) := by
    have joined := factor.joined a (mem_board.1 ha)
    rw [sum_add, sum_single (nodup_board n), sum_single (nodup_board n),
      if_pos (mem_board.2 (joined _ (.inl rfl)).1), if_pos (mem_board.2 (joined _ (.inr rfl)).1)]
  have opposite (a : Cell) (ha : a ∈ board n) (b : Cell) (hb : b ∈ board n) :
      used b a = -1 * used a b := by
    have forth := fun h => (factor.joined a (mem_board.1 ha) b h).2.2
    have back := fun h => (factor.joined b (mem_board.1 hb) a h).2.2
    have := factor.different a (mem_board.1 ha)
    have := factor.different b (mem_board.1 hb)
    have := reverse a b
    simp only [used]
    grind
  have twice := sum_swap (board n) (board n) used
  rw [sum_congr fun a ha => sum_congr (opposite a ha)] at twice
  simp only [sum_mul] at twice
  rw [sum_congr row]
  change _ = -1 * sum (board n) (fun a => sum (board n) (used a)) at twice
  omega

theorem bound (p : Potential) (proves : p.Proves constant) (large : 2 * p.size ≤ n) :
    8 * n ≤ factor.turns + constant := by
  have pays := sum_le fun c (hc : c ∈ board n) =>
    have on := mem_board.1 hc
    have one := factor.joined c on _ (.inl rfl)
    have other := factor.joined c on _ (.inr rfl)
    p.floor_le proves.1 large one.1 on other.1 one.2.1 other.2.1 (factor.different c on)
  rw [sum_add, factor.cancel _ (p.weight_reverse n), sum_mul, sum_count, Int.add_zero] at pays
  exact p.bound proves large pays

end TwoFactor

end Knight
