import Knight.Sums

/-!
# A connected 2-factor is a closed tour

Walk along the 2-factor and never go back. The first cell to come twice is the start, since any other
has used both its moves. The cells seen by then have no move to the rest, so they are the whole board.
-/

namespace Knight.TwoFactor

variable {w h : Nat} (factor : TwoFactor w h)

abbrev Joins (a b : Cell) : Prop := b = factor.one a ∨ b = factor.other a

/-- No move leaves the set. -/
def Keeps (set : Cell → Prop) : Prop := ∀ a b, OnBoard w h a → factor.Joins a b → set a → set b

def Connected : Prop :=
  ∀ set, factor.Keeps set → ∀ a b, OnBoard w h a → OnBoard w h b → set a → set b

def walk : Nat → Cell
  | 0 => (0, 0)
  | 1 => factor.one (0, 0)
  | i + 2 =>
    if factor.one (walk (i + 1)) = walk i then factor.other (walk (i + 1))
    else factor.one (walk (i + 1))

theorem walk_joins (i : Nat) : factor.Joins (factor.walk i) (factor.walk (i + 1)) := by
  cases i with
  | zero => exact .inl rfl
  | succ i => rw [walk]; split <;> simp [Joins]

variable (corner : OnBoard w h (0, 0))
include corner

theorem walk_onBoard : ∀ i, OnBoard w h (factor.walk i)
  | 0 => corner
  | i + 1 => (factor.joined _ (walk_onBoard i) _ (factor.walk_joins i)).1

theorem walk_moves (i : Nat) : KnightMove (factor.walk i) (factor.walk (i + 1)) :=
  (factor.joined _ (factor.walk_onBoard corner i) _ (factor.walk_joins i)).2.1

theorem walk_back (i : Nat) : factor.Joins (factor.walk (i + 1)) (factor.walk i) :=
  (factor.joined _ (factor.walk_onBoard corner i) _ (factor.walk_joins i)).2.2

theorem walk_onward (i : Nat) : factor.walk (i + 2) ≠ factor.walk i := by
  have := factor.different _ (factor.walk_onBoard corner (i + 1))
  rw [walk]; grind

/-- The two partners of a cell are the one before it and the one after it. -/
theorem walk_partners (i : Nat) (b : Cell) :
    factor.Joins (factor.walk (i + 1)) b ↔ b = factor.walk i ∨ b = factor.walk (i + 2) := by
  have := factor.walk_back corner i
  have := factor.walk_joins (i + 1)
  have := factor.walk_onward corner i
  grind

def lap (length : Nat) : List Cell := (List.range length).map factor.walk

def Fresh (length : Nat) : Prop :=
  ∀ i, i < length → ∀ j, j < length → factor.walk i = factor.walk j → i = j

omit corner in
theorem nodup_lap {length : Nat} (fresh : factor.Fresh length) : (factor.lap length).Nodup := by
  rw [lap, List.Nodup, List.pairwise_map]
  exact List.nodup_range.imp_of_mem fun hi hj differ same =>
    differ (fresh _ (List.mem_range.1 hi) _ (List.mem_range.1 hj) same)

theorem lap_subset (length : Nat) : factor.lap length ⊆ board w h := by
  intro c mem
  obtain ⟨i, _, rfl⟩ := List.mem_map.1 mem
  exact mem_board.2 (factor.walk_onBoard corner i)

theorem first_repeat : ∃ m j, factor.Fresh m ∧ j < m ∧ factor.walk m = factor.walk j := by
  refine Classical.byContradiction fun none => ?_
  have fresh (m : Nat) : factor.Fresh m := by
    induction m with
    | zero => simp [Fresh]
    | succ m before =>
      have new (j) (early : j < m) : factor.walk m ≠ factor.walk j :=
        fun same => none ⟨m, j, before, early, same⟩
      intro i _ j _
      have := before i; have := new i; have := new j
      grind
  have := (factor.nodup_lap (fresh ((board w h).length + 1))).length_le_of_subset
    (factor.lap_subset corner _)
  simp only [lap, List.length_map, List.length_range] at this
  omega

theorem walk_closes : ∃ m, 0 < m ∧ factor.Fresh m ∧ ∀ i, factor.walk (i + m) = factor.walk i := by
  obtain ⟨_ | m, j, fresh, early, same⟩ := factor.first_repeat corner
  · omega
  have back := factor.walk_back corner m
  have moved : j ≠ m := by
    rintro rfl
    have := factor.walk_moves corner j
    simp [same, KnightMove] at this
  have onward : j + 1 ≠ m := by
    rintro rfl
    exact factor.walk_onward corner j same
  obtain rfl : j = 0 := by
    obtain _ | j := j
    · rfl
    rw [same, factor.walk_partners corner] at back
    rcases back with back | back <;> have := fresh _ (by omega) _ (by omega) back <;> omega
  have second : factor.walk (m + 2) = factor.walk 1 := by
    rcases (factor.walk_partners corner m (factor.walk 1)).1 (same ▸ factor.walk_joins 0) with e | e
    · have := fresh _ (by omega) _ (by omega) e; omega
    · exact e.symm
  have both (i : Nat) : factor.walk (i + (m + 1)) = factor.walk i ∧
      factor.walk (i + (m + 1) + 1) = factor.walk (i + 1) := by
    induction i with
    | zero => simpa using ⟨same, second⟩
    | succ i before =>
      rw [show i + 1 + (m + 1) = i + (m + 1) + 1 by omega]
      exact ⟨before.2, by rw [walk, walk, before.1, before.2]⟩
  exact ⟨m + 1, by omega, fresh, fun i => (both i).1⟩

theorem Connected.lap_perm {factor : TwoFactor w h} (connected : factor.Connected) {m : Nat}
    (long : 0 < m) (fresh : factor.Fresh m) (closes : ∀ i, factor.walk (i + m) = factor.walk i) :
    (factor.lap m).Perm (board w h) := by
  have keeps : factor.Keeps fun c => ∃ i, factor.walk i = c := by
    rintro _ b _ joins ⟨i, rfl⟩
    rw [← closes, show i + m = i + m - 1 + 1 by omega, factor.walk_partners corner] at joins
    rcases joins with rfl | rfl <;> exact ⟨_, rfl⟩
  have seen (i : Nat) : factor.walk i ∈ factor.lap m := by
    induction i using Nat.strongRecOn with | _ i before
    by_cases early : i < m
    · exact List.mem_map.2 ⟨i, List.mem_range.2 early, rfl⟩
    · rw [show i = i - m + m by omega, closes]; exact before _ (by omega)
  refine (List.perm_ext_iff_of_nodup (factor.nodup_lap fresh) (nodup_board w h)).2 fun c =>
    ⟨fun mem => factor.lap_subset corner m mem, fun mem => ?_⟩
  obtain ⟨i, rfl⟩ := connected _ keeps _ c corner (mem_board.1 mem) ⟨0, rfl⟩
  exact seen i

theorem walk_turns (i : Nat) : IsTurn (factor.walk i) (factor.walk (i + 1)) (factor.walk (i + 2)) ↔
    IsTurn (factor.one (factor.walk (i + 1))) (factor.walk (i + 1))
      (factor.other (factor.walk (i + 1))) := by
  have onward := factor.walk_onward corner i
  rcases factor.walk_back corner i with back | back <;>
    rcases factor.walk_joins (i + 1) with next | next
  · exact absurd (next.trans back.symm) onward
  · rw [← back, ← next]
  · rw [← back, ← next, show i + 1 + 1 = i + 2 from rfl]; omega
  · exact absurd (next.trans back.symm) onward

theorem Connected.tour {factor : TwoFactor w h} (connected : factor.Connected) :
    ∃ tour : ClosedTour w h, tour.turns = factor.turns := by
  obtain ⟨m, long, fresh, closes⟩ := factor.walk_closes corner
  have perm := connected.lap_perm corner long fresh closes
  obtain rfl : m = w * h := by
    simpa [lap, board, List.length_flatMap, List.map_const'] using perm.length_eq
  refine ⟨⟨factor.walk, factor.walk_onBoard corner, factor.walk_moves corner,
    fun c on => by simpa [lap] using perm.mem_iff.2 (mem_board.2 on), fresh, closes⟩, ?_⟩
  let turn (c : Cell) : Int := if IsTurn (factor.one c) c (factor.other c) then 1 else 0
  have shifted := sum_shift (w * h) fun i => turn (factor.walk i)
  have start := closes 0
  rw [Nat.zero_add] at start
  rw [start, Int.add_sub_cancel, ← sum_map _ factor.walk turn, ← lap, sum_perm perm] at shifted
  simp only [turn, ← factor.walk_turns corner] at shifted
  rw [sum_count, sum_count] at shifted
  exact Int.ofNat_inj.1 shifted

end Knight.TwoFactor
