import Std.Data.HashSet.Lemmas
import Knight.Sums

/-! # Hash tables that make three slow list computations quick -/

namespace Knight.Kernel

open Std

variable {α β : Type} [DecidableEq α] [Hashable α]

/-- Some values of `f`, worked out once. -/
structure Memo (f : α → β) where
  table : HashMap α β
  right : ∀ a b, table[a]? = some b → b = f a

def Memo.over (keys : List α) (f : α → β) : Memo f :=
  keys.foldl (init := ⟨∅, by simp⟩) fun memo key =>
    ⟨memo.table.insert key (f key), by have := memo.right; grind⟩

def Memo.get {f : α → β} (memo : Memo f) (a : α) : β :=
  match memo.table[a]? with
  | some b => b
  | none => f a

@[simp] theorem Memo.get_eq {f : α → β} (memo : Memo f) (a : α) : memo.get a = f a := by
  unfold Memo.get
  split
  · exact memo.right _ _ ‹_›
  · rfl

def distinct (l : List α) (seen : HashSet α := ∅) : Bool :=
  match l with
  | [] => true
  | a :: rest => !seen.contains a && distinct rest (seen.insert a)

theorem nodup_of_distinct {l : List α} {seen : HashSet α} (checked : distinct l seen) :
    l.Nodup ∧ ∀ a ∈ l, a ∉ seen := by
  induction l generalizing seen with
  | nil => simp
  | cons a rest ih =>
    simp only [distinct, Bool.and_eq_true] at checked
    have := ih checked.2
    grind

def addUp (entries : List (α × Int)) (totals : HashMap α Int) : HashMap α Int :=
  entries.foldl (fun totals entry => totals.insert entry.1 (totals.getD entry.1 0 + entry.2)) totals

theorem getD_addUp (entries : List (α × Int)) (totals : HashMap α Int) (a : α) :
    (addUp entries totals).getD a 0 =
      totals.getD a 0 + sum entries fun entry => if a = entry.1 then entry.2 else 0 := by
  induction entries generalizing totals with
  | nil => simp [addUp]
  | cons entry rest ih =>
    simp only [addUp, List.foldl_cons, sum_cons] at *
    rw [ih, HashMap.getD_insert]
    grind

/-- A key whose entries do not add up to 0. -/
def unbalanced (entries : List (α × Int)) : Option α :=
  let totals := addUp entries ∅
  (entries.map (·.1)).find? fun a => totals.getD a 0 != 0

/-- If the entries of each key cancel, so do those of any choice of keys. -/
theorem sum_of_balanced {entries : List (α × Int)} (balanced : unbalanced entries = none)
    (chosen : α → Bool) : (sum entries fun entry => if chosen entry.1 then entry.2 else 0) = 0 := by
  obtain ⟨keys, once, mem⟩ : ∃ keys : List α, keys.Nodup ∧ ∀ a, a ∈ keys ↔ a ∈ entries.map (·.1) :=
    ⟨(HashSet.ofList (entries.map (·.1))).toList, HashSet.distinct_toList.imp (by simp), by simp⟩
  have byKey (entry : α × Int) (listed : entry ∈ entries) :
      (if chosen entry.1 then entry.2 else 0) =
        sum keys fun a => if a = entry.1 then (if chosen a then entry.2 else 0) else 0 := by
    rw [sum_single once, if_pos ((mem _).2 (List.mem_map_of_mem listed))]
  rw [sum_congr byKey, sum_swap, sum_congr (g := fun _ => 0), sum_const, Int.mul_zero]
  intro a key
  have total := List.find?_eq_none.1 balanced a ((mem a).1 key)
  cases chosen a
  · simp [sum_const]
  · simpa [getD_addUp] using total

end Knight.Kernel
