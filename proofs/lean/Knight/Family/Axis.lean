import Knight.Sums

/-!
# One axis of a member

`source` is the φ of `models/families.md`: the column of the base that a column of member `t` copies.
It takes the copies out one band at a time, so each fact about it is an induction over the bands.
-/

namespace Knight.Family

/-- Takes out `t` extra copies of the band that starts at `band`. -/
def shrink (width t band X : Int) : Int :=
  if X < band then X else if X < band + t * width then band + (X - band) % width else X - t * width

def source (width t : Int) : List Int → Int → Int
  | [], X => X
  | band :: rest, X => source width t rest (shrink width t band X)

/-- The bands lie in order in the columns from `low` to before `high`, and do not overlap. -/
def Apart (width : Int) (low high : Int) : List Int → Prop
  | [] => low ≤ high
  | band :: rest => low ≤ band ∧ Apart width (band + width) high rest

instance Apart.decidable (width low high : Int) : ∀ bands, Decidable (Apart width low high bands)
  | [] => inferInstanceAs (Decidable (_ ≤ _))
  | _ :: rest => @instDecidableAnd _ _ _ (decidable width _ high rest)

abbrev InBand (width : Int) (bands : List Int) (x : Int) : Prop :=
  ∃ band ∈ bands, band ≤ x ∧ x < band + width

/-- The width of the bands that end before `x`. -/
def passed (width : Int) (x : Int) : List Int → Int
  | [] => 0
  | band :: rest => (if band + width ≤ x then width else 0) + passed width x rest

variable {width t low high : Int} {bands : List Int} (wide : 2 ≤ width) (ht : 0 ≤ t)

include wide in
theorem Apart.inside (apart : Apart width low high bands) :
    low ≤ high ∧ ∀ band ∈ bands, low ≤ band ∧ band + width ≤ high := by
  induction bands generalizing low <;> grind [Apart]

theorem source_before {X : Int} (early : ∀ band ∈ bands, X < band) : source width t bands X = X := by
  induction bands <;> grind [source, shrink]

include wide

theorem passed_before {x : Int} (early : ∀ band ∈ bands, x < band) : passed width x bands = 0 := by
  induction bands with
  | nil => rfl
  | cons band rest before =>
    rw [List.forall_mem_cons] at early
    rw [passed, before early.2]; omega

theorem shrink_copy (band : Int) {i j : Int} (hi : 0 ≤ i ∧ i ≤ t) (hj : 0 ≤ j ∧ j < width) :
    shrink width t band (band + j + i * width) = band + j := by
  have := Int.mul_nonneg hi.1 (show 0 ≤ width by omega)
  rw [shrink, if_neg (by omega)]
  split
  · rw [show band + j + i * width - band = j + i * width by omega, Int.add_mul_emod_self_right,
      Int.emod_eq_of_lt hj.1 hj.2]
  · obtain rfl | less : i = t ∨ i + 1 ≤ t := by omega
    · omega
    · have := Int.mul_le_mul_of_nonneg_right less (show 0 ≤ width by omega)
      grind

include ht

/-- A column lies before the copies of a band, after them, or in one. -/
theorem shrink_cases (band X : Int) : 0 ≤ t * width ∧
    (X < band ∧ shrink width t band X = X ∨
      band + width + t * width ≤ X ∧ shrink width t band X = X - t * width ∨
      ∃ i j, (0 ≤ i ∧ i ≤ t) ∧ (0 ≤ j ∧ j < width) ∧ (0 ≤ i * width ∧ i * width ≤ t * width) ∧
        X = band + j + i * width ∧ shrink width t band X = band + j) := by
  have positive : 0 < width := by omega
  have := Int.mul_nonneg ht (Int.le_of_lt positive)
  refine ⟨this, ?_⟩
  by_cases outside : X < band ∨ band + width + t * width ≤ X
  · grind [shrink]
  have hi : 0 ≤ (X - band) / width ∧ (X - band) / width ≤ t :=
    ⟨Int.ediv_nonneg (by omega) (by omega), Int.le_of_lt_add_one <|
      (Int.ediv_lt_iff_lt_mul positive).2 (by grind)⟩
  have hj := And.intro (Int.emod_nonneg (X - band) (Int.ne_of_gt positive))
    (Int.emod_lt_of_pos (X - band) positive)
  have e : X = band + (X - band) % width + (X - band) / width * width := by
    have := Int.emod_add_ediv_mul (X - band) width; omega
  exact .inr <| .inr ⟨_, _, hi, hj, ⟨Int.mul_nonneg hi.1 (by omega),
    Int.mul_le_mul_of_nonneg_right hi.2 (by omega)⟩, e, by rw [← shrink_copy wide band hi hj, ← e]⟩

theorem source_lt_low (early : ∀ band ∈ bands, low ≤ band) (X : Int) :
    source width t bands X < low ↔ X < low := by
  induction bands generalizing X with
  | nil => rfl
  | cons band rest before =>
    rw [List.forall_mem_cons] at early
    rw [source, before early.2]
    obtain ⟨_, _ | _ | ⟨_, _, _⟩⟩ := shrink_cases wide ht band X <;> omega

theorem source_lt_high (late : ∀ band ∈ bands, band + width ≤ high) (X : Int) :
    source width t bands X < high ↔ X < high + t * (width * bands.length) := by
  induction bands generalizing X with
  | nil => simp [source]
  | cons band rest before =>
    rw [List.forall_mem_cons] at late
    have : 0 ≤ t * (width * rest.length) := Int.mul_nonneg ht (Int.mul_nonneg (by omega) (by omega))
    have : t * (width * (band :: rest).length) = t * (width * rest.length) + t * width := by
      simp [Int.mul_add]
    rw [source, before late.2]
    obtain ⟨_, _ | _ | ⟨_, _, _⟩⟩ := shrink_cases wide ht band X <;> omega

/-- The columns around all the bands stay around them. -/
theorem Apart.source_between (apart : Apart width low high bands) (X : Int) :
    low ≤ source width t bands X ∧ source width t bands X < high ↔
      low ≤ X ∧ X < high + t * (width * bands.length) := by
  have inside := (apart.inside wide).2
  have := source_lt_low wide ht (fun band mem => (inside band mem).1) X
  have := source_lt_high wide ht (fun band mem => (inside band mem).2) X
  omega

/-- The copies of a column of the base. -/
theorem Apart.source_eq (apart : Apart width low high bands) (X x : Int) :
    source width t bands X = x ↔ ∃ i, 0 ≤ i ∧ i ≤ (if InBand width bands x then t else 0) ∧
      X = x + t * passed width x bands + i * width := by
  induction bands generalizing X low with
  | nil =>
    simp only [source, passed, InBand, List.not_mem_nil, false_and, exists_false, if_false]
    exact ⟨fun e => ⟨0, by omega⟩, fun ⟨i, _, _, e⟩ => by obtain rfl : i = 0 := (by omega); omega⟩
  | cons band rest before =>
    have later : ∀ b ∈ rest, band + width ≤ b := fun b mem => ((apart.2.inside wide).2 b mem).1
    have cases := shrink_cases wide ht band X
    rw [source, passed]
    by_cases beyond : band + width ≤ x
    · have same : InBand width (band :: rest) x ↔ InBand width rest x := by grind
      have moved : source width t rest (shrink width t band X) = x ↔
          source width t rest (X - t * width) = x := by
        have := source_lt_low wide ht later (shrink width t band X)
        have := source_lt_low wide ht later (X - t * width)
        obtain ⟨_, _ | ⟨_, e⟩ | ⟨_, _, _⟩⟩ := cases
        · omega
        · rw [e]
        · omega
      simp only [moved, before apart.2, same, if_pos beyond, Int.mul_add]
      exact exists_congr fun i => and_congr_right' (and_congr_right' (by omega))
    have kept : source width t rest (shrink width t band X) = x ↔ shrink width t band X = x := by
      have := source_lt_low wide ht later (shrink width t band X)
      have := @source_before width t rest (shrink width t band X)
      grind
    have same : InBand width (band :: rest) x ↔ band ≤ x := by grind
    simp only [kept, same, if_neg beyond, passed_before wide (show ∀ b ∈ rest, x < b by grind)]
    constructor
    · obtain ⟨_, _ | _ | ⟨i, _, _⟩⟩ := cases <;> intro _
      · exact ⟨0, by omega⟩
      · omega
      · exact ⟨i, by omega⟩
    · rintro ⟨i, low, high, rfl⟩
      split at high
      · have := shrink_copy wide band ⟨low, high⟩ (j := x - band) (by omega)
        grind
      · obtain rfl : i = 0 := by omega
        grind [shrink]

/-- A step to the right is a step in the base, or it leaves a band and comes into it again. -/
theorem Apart.source_step (apart : Apart width low high bands) (X : Int) {d : Int}
    (short : 0 ≤ d ∧ d ≤ 2) :
    source width t bands (X + d) = source width t bands X + d ∨ ∃ band ∈ bands,
      source width t bands X < band + width ∧ band + width ≤ source width t bands X + d ∧
        source width t bands (X + d) = source width t bands X + d - width := by
  induction bands generalizing X low with
  | nil => exact .inl rfl
  | cons band rest before =>
    have later : ∀ b ∈ rest, band + width ≤ b := fun b mem => ((apart.2.inside wide).2 b mem).1
    have step : shrink width t band (X + d) = shrink width t band X + d ∨
        shrink width t band X < band + width ∧ band + width ≤ shrink width t band X + d ∧
          shrink width t band (X + d) = shrink width t band X + d - width := by
      obtain ⟨_, _ | _ | ⟨i, j, hi, hj, _, rfl, _⟩⟩ := shrink_cases wide ht band X
      · have := shrink_copy (t := t) wide band (i := 0) (j := X + d - band) (by omega)
        by_cases X + d < band
        · grind [shrink]
        · rw [show band + (X + d - band) + 0 * width = X + d by omega] at this; omega
      · grind [shrink]
      · have here := shrink_copy wide band (j := j + d) hi
        have next := shrink_copy (t := t) wide band (i := i + 1) (j := j + d - width)
        rw [show band + (j + d) + i * width = band + j + i * width + d by omega] at here
        rw [show band + (j + d - width) + (i + 1) * width = band + j + i * width + d by grind] at next
        by_cases last : i = t
        · subst last; left; rw [shrink]; omega
        · omega
    simp only [source]
    rcases step with e | step
    · rw [e]
      exact (before apart.2 _).imp_right fun ⟨b, mem, holds⟩ => ⟨b, .tail _ mem, holds⟩
    · rw [source_before (by grind), source_before (by grind)]
      exact .inr ⟨band, .head _, step⟩

omit wide ht

/-- The sum over the `n` columns from `start` on. -/
def total (start : Int) (n : Nat) (f : Int → Int) : Int := sum (List.range n) fun i => f (start + i)

theorem total_add (start : Int) (m n : Nat) (f : Int → Int) :
    total start (m + n) f = total start m f + total (start + m) n f := by
  simp [total, List.range_add, sum_map, Int.add_assoc]

theorem total_congr {a b : Int} {n : Nat} {f g : Int → Int}
    (same : ∀ i : Int, 0 ≤ i → i < n → f (a + i) = g (b + i)) : total a n f = total b n g :=
  sum_congr fun i mem => same i (by omega) (by have := List.mem_range.1 mem; omega)

theorem total_shrink {width : Nat} (wide : 2 ≤ (width : Int)) (t band after : Nat) (f : Int → Int) :
    total 0 (band + t * width + after) (fun X => f (shrink width t band X)) =
      total 0 (band + after) f + t * total band width f := by
  have copies (k : Nat) (few : k ≤ t) :
      total band (k * width) (fun X => f (shrink width t band X)) = k * total band width f := by
    induction k with
    | zero => simp [total]
    | succ k before =>
      rw [Nat.succ_mul, total_add, before (by omega), Int.natCast_succ, Int.add_mul, Int.one_mul]
      refine congrArg _ (total_congr fun j _ _ => ?_)
      rw [← shrink_copy (t := t) wide band (i := k) (j := j) (by omega) (by omega),
        Int.natCast_mul, Int.add_right_comm]
  have left : total 0 band (fun X => f (shrink width t band X)) = total 0 band f :=
    total_congr fun i _ _ => by grind [shrink]
  have right : total (band + t * width : Nat) after (fun X => f (shrink width t band X)) =
      total band after f := total_congr fun i _ _ => by
    have := Int.mul_nonneg (Int.natCast_nonneg t) (Int.natCast_nonneg width)
    grind [shrink]
  simp only [total_add, Int.zero_add, left, right, copies t (Nat.le_refl t)]
  omega

/-- Each column of a band counts `t` more times. -/
theorem Apart.total_source {width size : Nat} (wide : 2 ≤ (width : Int))
    (apart : Apart width low size bands) (start : 0 ≤ low) (t : Nat) (f : Int → Int) :
    total 0 (size + width * bands.length * t) (fun X => f (source width t bands X)) =
      total 0 size f + t * sum bands fun band => total band width f := by
  induction bands generalizing low with
  | nil => simp [source]
  | cons band rest before =>
    have inside := apart.2.inside wide
    have first := apart.1
    obtain ⟨band, rfl⟩ := Int.eq_ofNat_of_zero_le (show 0 ≤ band by omega)
    obtain ⟨after, e⟩ := Nat.exists_eq_add_of_le (show band ≤ size + width * rest.length * t by omega)
    have same : total band width (fun X => f (source width t rest X)) = total band width f :=
      total_congr fun i _ _ => by rw [source_before (by grind)]
    have := total_shrink wide t band after fun X => f (source width t rest X)
    rw [← e, before apart.2 (by omega), same] at this
    rw [show size + width * (↑band :: rest).length * t = band + t * width + after by grind]
    simp only [source, this, sum_cons]; grind

end Knight.Family
