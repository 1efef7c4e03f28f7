import Knight.Definitions

/-! # Finite sums of integers, and the list of a board's cells -/

namespace Knight

variable {α β : Type}

def sum (l : List α) (f : α → Int) : Int := (l.map f).sum

@[simp] theorem sum_nil (f : α → Int) : sum [] f = 0 := rfl

@[simp] theorem sum_cons (a : α) (l : List α) (f : α → Int) : sum (a :: l) f = f a + sum l f := rfl

@[simp] theorem sum_append (l m : List α) (f : α → Int) : sum (l ++ m) f = sum l f + sum m f := by
  simp [sum]

theorem sum_map (l : List α) (g : α → β) (f : β → Int) :
    sum (l.map g) f = sum l fun a => f (g a) := by
  induction l <;> simp [*]

theorem sum_flatMap (l : List α) (g : α → List β) (f : β → Int) :
    sum (l.flatMap g) f = sum l fun a => sum (g a) f := by
  induction l <;> simp [*]

theorem sum_add (l : List α) (f g : α → Int) : (sum l fun a => f a + g a) = sum l f + sum l g := by
  induction l <;> simp [*] <;> omega

theorem sum_mul (l : List α) (k : Int) (f : α → Int) : (sum l fun a => k * f a) = k * sum l f := by
  induction l <;> simp [*, Int.mul_add]

theorem sum_const (l : List α) (k : Int) : (sum l fun _ => k) = l.length * k := by
  induction l <;> simp [*, Int.add_mul] <;> omega

theorem sum_le {l : List α} {f g : α → Int} (h : ∀ a ∈ l, f a ≤ g a) : sum l f ≤ sum l g := by
  induction l <;> simp <;> grind

theorem sum_congr {l : List α} {f g : α → Int} (h : ∀ a ∈ l, f a = g a) : sum l f = sum l g :=
  congrArg List.sum (List.map_congr_left h)

theorem sum_perm {l m : List α} (h : l.Perm m) (f : α → Int) : sum l f = sum m f := by
  induction h <;> simp [*] <;> omega

theorem sum_swap (l : List α) (m : List β) (f : α → β → Int) :
    (sum l fun a => sum m (f a)) = sum m fun b => sum l fun a => f a b := by
  induction l <;> simp [*, sum_add, sum_const]

theorem sum_count (l : List α) (p : α → Prop) [DecidablePred p] :
    (sum l fun a => if p a then 1 else 0) = l.countP fun a => p a := by
  induction l <;> simp [*, List.countP_cons] <;> split <;> omega

theorem sum_single [DecidableEq α] {l : List α} (once : l.Nodup) (a : α) (f : α → Int) :
    (sum l fun b => if b = a then f b else 0) = if a ∈ l then f a else 0 := by
  induction l <;> simp <;> grind

theorem sum_shift (n : Nat) (f : Nat → Int) :
    (sum (List.range n) fun i => f (i + 1)) = sum (List.range n) f + f n - f 0 := by
  induction n <;> simp [*, List.range_succ] <;> omega

theorem sum_reflect (n : Nat) (f : Nat → Int) :
    (sum (List.range n) fun i => f (n - 1 - i)) = sum (List.range n) f := by
  rw [← sum_perm (List.reverse_perm _) f, List.range_eq_range', List.reverse_range', sum_map]
  simp [List.range_eq_range']

theorem least_le {l : List Int} {a : Int} (h : a ∈ l) : l.min?.getD 0 ≤ a := by
  cases found : l.min? with
  | none => simp_all
  | some least => exact (List.min?_eq_some_iff.1 found).2 a h

theorem mem_board {w h : Nat} {c : Cell} : c ∈ board w h ↔ OnBoard w h c := by
  simp only [board, List.mem_flatMap, List.mem_map, List.mem_range]
  constructor
  · rintro ⟨x, _, y, _, rfl⟩
    simp only [OnBoard]; omega
  · intro on
    exact ⟨c.1.toNat, by omega, c.2.toNat, by omega, by ext <;> simp only <;> omega⟩

theorem nodup_board (w h : Nat) : (board w h).Nodup := by
  simp only [board, List.Nodup, List.pairwise_flatMap, List.pairwise_map]
  exact ⟨fun _ _ => List.nodup_range.imp (by grind), List.nodup_range.imp (by grind)⟩

end Knight
