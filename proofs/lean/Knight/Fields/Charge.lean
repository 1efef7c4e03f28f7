import Knight.Fields.Moves

/-!
# Charges

A cell is charged for its turn and for the weights of its moves. Weights that have opposite signs at
the two ends of each move cancel, so the charges of a 2-factor add up to its turns.
-/

namespace Knight.Fields

variable {α : Type} {w h : Nat} {J : Moves}

theorem sum_filter (l : List α) (p : α → Bool) (f : α → Int) :
    sum (l.filter p) f = sum l fun a => if p a then f a else 0 := by
  induction l <;> simp [List.filter_cons] <;> split <;> simp [*]

/-- Only the terms other than 0 matter. -/
theorem sum_support {l m : List α} {f : α → Int} (hl : l.Nodup) (hm : m.Nodup)
    (agree : ∀ a, f a ≠ 0 → (a ∈ l ↔ a ∈ m)) : sum l f = sum m f := by
  have drop (l : List α) : sum l f = sum (l.filter (f · ≠ 0)) f := by
    rw [sum_filter]; exact sum_congr (by grind)
  rw [drop l, drop m]
  exact sum_perm ((List.perm_ext_iff_of_nodup (hl.filter _) (hm.filter _)).2 (by grind)) f

theorem nodup_map {β : Type} {l : List α} {g : α → β} (once : l.Nodup)
    (inj : ∀ a b, g a = g b → a = b) : (l.map g).Nodup :=
  List.pairwise_map.2 (once.imp fun ne eq => ne (inj _ _ eq))

/-- A sum over part of a list, as a sum over all of it. -/
theorem sum_part [DecidableEq α] {l m : List α} (hl : l.Nodup) (hm : m.Nodup) (part : l ⊆ m)
    (f : α → Int) : sum l f = sum m fun a => if a ∈ l then f a else 0 := by
  rw [sum_support hm hl (by grind)]
  exact sum_congr (by grind)

theorem le_sum_of_part [DecidableEq α] {l m : List α} {f : α → Int} {least : Int} (hl : l.Nodup)
    (hm : m.Nodup) (part : ∀ a ∈ l, a ∈ m ∧ least ≤ f a) (rest : ∀ a ∈ m, 0 ≤ f a) :
    l.length * least ≤ sum m f := by
  rw [← sum_const, sum_part hl hm fun a mem => (part a mem).1]
  exact sum_le (by grind)

abbrev Weights := Cell → Code → Int

def Cancels (weight : Weights) : Prop := ∀ c k, weight (next c k) (k + 4) = -weight c k

def charge (scale : Int) (weight : Code → Int) (m : Codes) : Int :=
  scale * (if bends m then 1 else 0) + sum codes fun k => if m k then weight k else 0

theorem charge_pair (scale : Int) (weight : Code → Int) {i j : Code} (ne : i ≠ j) :
    charge scale weight (pair i j) =
      scale * (if bends (pair i j) then 1 else 0) + (weight i + weight j) := by
  have := sum_support (l := codes) (m := [i, j]) (f := fun k => if pair i j k then weight k else 0)
    (by decide) (by simpa) (by simp +contextual [pair])
  rw [charge, this]
  simp [pair]

theorem sum_charge (covers : Covers w h J) {weight : Weights} (cancels : Cancels weight)
    (scale : Int) :
    (sum (board w h) fun c => charge scale (weight c) (J c)) = scale * turns w h J := by
  let total (k : Code) := sum (board w h) fun c => if J c k then weight c k else 0
  have opposite (k : Code) : total (k + 4) = -1 * total k := by
    have once := nodup_map (g := (next · k)) (nodup_board w h) fun a b eq => by
      simpa using congrArg (next · (k + 4)) eq
    simp only [total]
    rw [sum_support (nodup_board w h) once, sum_map, ← sum_mul]
    · exact sum_congr fun c _ => by rw [covers.agrees, cancels]; split <;> omega
    · intro c nonzero
      have used : J c (k + 4) := by grind
      exact iff_of_true (mem_board.2 (covers.inside _ _ used)) (List.mem_map.2
        ⟨_, mem_board.2 (covers.stays used), by simpa using next_back c (k + 4)⟩)
  have zero : sum codes total = 0 := by
    have : total 4 = _ := opposite 0
    have : total 5 = _ := opposite 1
    have : total 6 = _ := opposite 2
    have : total 7 = _ := opposite 3
    simp only [codes, sum_cons, sum_nil]
    omega
  simp only [charge]
  rw [sum_add, sum_mul, sum_count, sum_swap, zero]
  simp [turns]

/-- The pairs that use each move as `fixed` says, where it says anything. -/
def pairsWith (fixed : Code → Option Bool) : List Codes :=
  codes.foldl (init := allPairs) fun left k =>
    (fixed k).elim left fun used => left.filter (· k == used)

theorem mem_pairsWith {fixed : Code → Option Bool} {m : Codes} (two : IsPair m)
    (obeys : ∀ k used, fixed k = some used → used = m k) : m ∈ pairsWith fixed := by
  refine List.foldlRecOn (motive := (m ∈ ·)) _ _ two.listed fun left mem k _ => ?_
  cases known : fixed k with
  | none => exact mem
  | some used => simp [mem, obeys k used known]

def leastCharge (scale : Int) (fixed : Code → Option Bool) (weight : Code → Int) : Int :=
  let weight := Vector.ofFn weight
  ((pairsWith fixed).map (charge scale (weight[·]))).min?.getD 0

theorem leastCharge_le (scale : Int) {fixed : Code → Option Bool} (weight : Code → Int) {m : Codes}
    (two : IsPair m) (obeys : ∀ k used, fixed k = some used → used = m k) :
    leastCharge scale fixed weight ≤ charge scale weight m :=
  least_le (List.mem_map.2 ⟨m, mem_pairsWith two obeys, by simp⟩)

/-- A move changes colour, so the colours are weights that cancel. -/
theorem Covers.even {n : Nat} (covers : Covers n n J) : n % 2 = 0 := by
  let sign (x : Int) : Int := 1 - 2 * (x % 2)
  have row (n : Nat) (x : Int) :
      (sum (List.range n) fun y => sign (x + y)) = if n % 2 = 0 then 0 else sign x := by
    induction n with
    | zero => rfl
    | succ n ih => simp only [List.range_succ, sum_append, ih, sum_cons, sum_nil]; grind
  have cancels : Cancels fun c _ => sign (c.1 + c.2) := fun c k => by
    have : (dx k + dy k) % 2 = 1 := by revert k; decide
    simp only [sign, next]; omega
  have total := sum_charge covers cancels 0
  rw [sum_congr (g := fun c => 2 * sign (c.1 + c.2)) fun c mem => by
    obtain ⟨i, j, ne, eq⟩ := covers.two c (mem_board.1 mem)
    rw [eq, charge_pair _ _ ne]; omega] at total
  refine Decidable.byContradiction fun odd => ?_
  have column := row n 0
  simp only [Int.zero_add, if_neg odd] at column
  simp only [sum_mul, board, sum_flatMap, sum_map, row, if_neg odd, column] at total
  simp [sign] at total

end Knight.Fields
