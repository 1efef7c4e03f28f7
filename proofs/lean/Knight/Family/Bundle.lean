import Knight.Definitions

/-!
# Bundles: many arcs at once

A bundle is a row of arcs whose ends and number are affine in one parameter `s`, as in section 4 of
`models/families.md`. A graph is connected if it cannot be coloured with two colours so that both
appear and no arc has both. Each rule here keeps such a colouring, if there is one. Unlike the count of
cycles on paper, this does not need every point to lie on just two arcs.
-/

namespace Knight.Family

/-- The number `slope * s + constant`. -/
structure Affine where
  slope : Int
  constant : Int
  deriving DecidableEq, Hashable, Inhabited

namespace Affine

def fixed (constant : Int) : Affine := ⟨0, constant⟩

instance : Add Affine := ⟨fun a b => ⟨a.slope + b.slope, a.constant + b.constant⟩⟩
instance : Sub Affine := ⟨fun a b => ⟨a.slope - b.slope, a.constant - b.constant⟩⟩
instance : HMul Affine Int Affine := ⟨fun a k => ⟨a.slope * k, a.constant * k⟩⟩

def value (a : Affine) (s : Int) : Int := a.slope * s + a.constant

/-- With `inner` in the place of `s`. -/
def narrow (a inner : Affine) : Affine := inner * a.slope + fixed a.constant

/-- The quotient, rounded down, if the divisor divides the slope. -/
def over (a : Affine) (divisor : Int) : Affine := ⟨a.slope / divisor, a.constant / divisor⟩

/-- At most `b`, for every `s ≥ 0`. -/
abbrev Below (a b : Affine) : Prop := a.slope ≤ b.slope ∧ a.constant ≤ b.constant

variable (a b : Affine) (k s : Int)

@[simp] theorem value_fixed : (fixed k).value s = k := by simp [fixed, value]

@[simp] theorem value_add : (a + b).value s = a.value s + b.value s := by
  show value ⟨_, _⟩ s = _; grind [value]

@[simp] theorem value_sub : (a - b).value s = a.value s - b.value s := by
  show value ⟨_, _⟩ s = _; grind [value]

@[simp] theorem value_mul : (a * k).value s = a.value s * k := by
  show value ⟨_, _⟩ s = _; grind [value]

@[simp] theorem value_narrow : (a.narrow b).value s = a.value (b.value s) := by
  simp only [narrow, value_add, value_mul, value_fixed]; grind [value]

theorem value_over (divides : k ∣ a.slope) (positive : 0 < k) :
    (a.over k).value s = a.value s / k := by
  obtain ⟨q, e⟩ := divides
  simp only [over, value, e, Int.mul_assoc, Int.mul_ediv_cancel_left _ (Int.ne_of_gt positive)]
  rw [Int.add_comm (k * _), Int.add_mul_ediv_left _ _ (Int.ne_of_gt positive), Int.add_comm]

theorem Below.le {a b : Affine} {s : Int} (below : a.Below b) (hs : 0 ≤ s) :
    a.value s ≤ b.value s :=
  Int.add_le_add (Int.mul_le_mul_of_nonneg_right below.1 hs) below.2

end Affine

open Affine (fixed)

/-- The sort of edge that a point stands for. The rules only compare sorts. -/
structure Kind where
  chord : Bool
  direction : Cell
  deriving DecidableEq, Hashable, Inhabited

abbrev Point := Kind × Cell

/-- The points `(x + i * dx, y + i * dy)` of one kind. -/
structure End where
  kind : Kind
  (x y : Affine)
  (dx dy : Int)
  deriving DecidableEq, Hashable, Inhabited

namespace End

def point (e : End) (s i : Int) : Point := (e.kind, e.x.value s + i * e.dx, e.y.value s + i * e.dy)

/-- The points with the numbers `skip`, `skip + stride`, ... -/
def part (e : End) (skip : Affine) (stride : Int) : End :=
  ⟨e.kind, e.x + skip * e.dx, e.y + skip * e.dy, stride * e.dx, stride * e.dy⟩

/-- The first point alone. -/
def first (e : End) : End := { e with dx := 0, dy := 0 }

def narrow (e : End) (inner : Affine) : End :=
  { e with x := e.x.narrow inner, y := e.y.narrow inner }

variable (e : End) (a : Affine) (k s i : Int)

@[simp] theorem point_part : (e.part a k).point s i = e.point s (a.value s + i * k) := by
  simp only [part, point, Affine.value_add, Affine.value_mul]; grind

@[simp] theorem point_first : e.first.point s i = e.point s 0 := by simp [first, point]

@[simp] theorem point_narrow : (e.narrow a).point s i = e.point (a.value s) i := by
  simp [narrow, point]

end End

/-- The arcs from point `i` of one end to point `i` of the other, for `0 ≤ i < count`. -/
structure Bundle where
  (one other : End)
  count : Affine
  deriving DecidableEq, Inhabited

namespace Bundle

def part (b : Bundle) (skip : Affine) (stride : Int) (count : Affine) : Bundle :=
  ⟨b.one.part skip stride, b.other.part skip stride, count⟩

def narrow (b : Bundle) (inner : Affine) : Bundle :=
  ⟨b.one.narrow inner, b.other.narrow inner, b.count.narrow inner⟩

def swapped (b : Bundle) : Bundle := ⟨b.other, b.one, b.count⟩

def reversed (b : Bundle) : Bundle := b.part (b.count - fixed 1) (-1) b.count

/-- No arc has two colours. -/
def Plain (b : Bundle) (colour : Point → Bool) (s : Int) : Prop :=
  ∀ i, 0 ≤ i → i < b.count.value s → colour (b.one.point s i) = colour (b.other.point s i)

def Shows (b : Bundle) (colour : Point → Bool) (s : Int) (shade : Bool) : Prop :=
  ∃ i, 0 ≤ i ∧ i < b.count.value s ∧ colour (b.one.point s i) = shade

/-- The new bundles are plain too, and show the old one's colours. -/
def Becomes (b : Bundle) (new : List Bundle) (colour : Point → Bool) (s : Int) : Prop :=
  (∀ n ∈ new, n.Plain colour s) ∧ ∀ shade, b.Shows colour s shade → ∃ n ∈ new, n.Shows colour s shade

end Bundle

inductive Rule
  | swap
  | reverse
  /-- Into the arcs before this number, and the rest. -/
  | cut (number : Affine)
  /-- Into so many bundles, as cards are dealt. -/
  | deal (hands : Nat)
  /-- Each arc starts where the one before it ends, so they are one path. -/
  | collapse
  /-- The steps of a single arc mean nothing, so make them 0. -/
  | single

def Rule.apply (b : Bundle) : Rule → Option (List Bundle)
  | swap => some [b.swapped]
  | reverse => some [b.reversed]
  | cut k =>
    if (fixed 0).Below k ∧ k.Below b.count then some [{ b with count := k }, b.part k 1 (b.count - k)]
    else none
  | deal hands =>
    if 0 < hands ∧ (hands : Int) ∣ b.count.slope then
      some <| (List.range hands).map fun (j : Nat) =>
        b.part (fixed j) hands ((b.count + fixed (hands - 1 - j)).over hands)
    else none
  | collapse =>
    if b.other = b.one.part (fixed 1) 1 ∧ (fixed 0).Below b.count then
      some [⟨b.one.first, (b.one.part b.count 1).first, fixed 1⟩]
    else none
  | single => if b.count = fixed 1 then some [⟨b.one.first, b.other.first, fixed 1⟩] else none

namespace Bundle

variable {b : Bundle} {colour : Point → Bool} {s : Int} (plain : b.Plain colour s)
include plain

theorem Plain.swapped : b.Becomes [b.swapped] colour s := by
  simp only [Becomes, List.mem_singleton, forall_eq, exists_eq_left]
  exact ⟨fun i low high => (plain i low high).symm,
    fun _ ⟨i, low, high, e⟩ => ⟨i, low, high, (plain i low high).symm.trans e⟩⟩

/-- Parts that hold all the arcs, and no others. -/
theorem Plain.parts {α : Type} (names : List α) (skip count : α → Affine) (stride : Int)
    (inside : ∀ n ∈ names, ∀ i, 0 ≤ i → i < (count n).value s →
      0 ≤ (skip n).value s + i * stride ∧ (skip n).value s + i * stride < b.count.value s)
    (all : ∀ k, 0 ≤ k → k < b.count.value s → ∃ n ∈ names, ∃ i, 0 ≤ i ∧ i < (count n).value s ∧
      (skip n).value s + i * stride = k) :
    b.Becomes (names.map fun n => b.part (skip n) stride (count n)) colour s := by
  refine ⟨List.forall_mem_map.2 fun n mem i low high => ?_, fun _ ⟨k, low, high, e⟩ => ?_⟩
  · have := inside n mem i low high
    simpa [part] using plain _ this.1 this.2
  · obtain ⟨n, mem, i, first, last, rfl⟩ := all k low high
    exact ⟨_, List.mem_map_of_mem mem, i, first, last, by simpa [part] using e⟩

theorem Plain.reversed : b.Becomes [b.reversed] colour s :=
  plain.parts [()] (fun _ => b.count - fixed 1) (fun _ => b.count) (-1) (by simp; omega)
    fun k _ _ => ⟨(), by simp, b.count.value s - 1 - k, by simp; omega⟩

theorem Plain.cut {k : Affine} (low : 0 ≤ k.value s) (high : k.value s ≤ b.count.value s) :
    b.Becomes [{ b with count := k }, b.part k 1 (b.count - k)] colour s := by
  simp only [Becomes, List.mem_cons, List.not_mem_nil, or_false, forall_eq_or_imp, forall_eq,
    exists_eq_or_imp, exists_eq_left, Plain, Shows, part, End.point_part, Affine.value_sub]
  refine ⟨⟨fun i _ _ => plain i ‹_› (by omega), fun i _ _ => plain _ (by omega) (by omega)⟩,
    fun _ ⟨i, _, _, e⟩ => ?_⟩
  by_cases early : i < k.value s
  · exact .inl ⟨i, ‹_›, early, e⟩
  · exact .inr ⟨i - k.value s, by omega, by omega, by rw [← e]; congr 2; omega⟩

theorem Plain.dealt {hands : Nat} (some : 0 < hands) (divides : (hands : Int) ∣ b.count.slope) :
    b.Becomes ((List.range hands).map fun (j : Nat) =>
      b.part (fixed j) hands ((b.count + fixed (hands - 1 - j)).over hands)) colour s := by
  have positive : (0 : Int) < hands := by omega
  have held (j i : Int) : i < ((b.count + fixed (hands - 1 - j)).over hands).value s ↔
      j + i * hands < b.count.value s := by
    rw [Affine.value_over _ _ _ (show _ ∣ b.count.slope + 0 by simpa) positive, Int.lt_iff_add_one_le,
      Int.le_ediv_iff_mul_le positive]
    simp only [Affine.value_add, Affine.value_fixed]; grind
  apply plain.parts <;> simp only [held, Affine.value_fixed, List.mem_range]
  · intro j _ i low high
    have := Int.mul_nonneg low (Int.le_of_lt positive)
    omega
  · intro k low high
    have := Int.emod_add_ediv_mul k hands
    have := Int.emod_nonneg k (Int.ne_of_gt positive)
    have := Int.emod_lt_of_pos k positive
    exact ⟨(k % hands).toNat, by omega, k / hands, Int.ediv_nonneg low (by omega), by omega⟩

theorem Plain.collapsed (path : b.other = b.one.part (fixed 1) 1) (low : 0 ≤ b.count.value s) :
    b.Becomes [⟨b.one.first, (b.one.part b.count 1).first, fixed 1⟩] colour s := by
  have same (i : Int) (low : 0 ≤ i) (high : i ≤ b.count.value s) :
      colour (b.one.point s 0) = colour (b.one.point s i) := by
    obtain ⟨i, rfl⟩ := Int.eq_ofNat_of_zero_le low
    induction i with
    | zero => rfl
    | succ i before =>
      rw [before (by omega) (by omega), plain i (by omega) (by omega), path]
      simp [Int.add_comm]
  simp only [Becomes, List.mem_singleton, forall_eq, exists_eq_left]
  exact ⟨fun _ _ _ => by simpa using same _ low (Int.le_refl _),
    fun _ ⟨i, low, _, e⟩ => ⟨0, by simpa [← e] using same i low (by omega)⟩⟩

theorem Plain.single (one : b.count = fixed 1) :
    b.Becomes [⟨b.one.first, b.other.first, fixed 1⟩] colour s := by
  simp only [Becomes, List.mem_singleton, forall_eq, exists_eq_left, Shows, one, Affine.value_fixed]
  refine ⟨fun _ _ _ => by simpa using plain 0 (by omega) (by simp [one]), fun _ ⟨i, _, _, e⟩ => ?_⟩
  obtain rfl : i = 0 := by omega
  exact ⟨0, by simpa⟩

theorem Plain.apply {rule : Rule} {new : List Bundle} (hs : 0 ≤ s) (gives : rule.apply b = some new) :
    b.Becomes new colour s := by
  cases rule <;> simp only [Rule.apply, Option.ite_none_right_eq_some, Option.some.injEq] at gives
  case swap => exact gives ▸ plain.swapped
  case reverse => exact gives ▸ plain.reversed
  case cut => exact gives.2 ▸ plain.cut (by simpa using gives.1.1.le hs) (gives.1.2.le hs)
  case deal => exact gives.2 ▸ plain.dealt gives.1.1 gives.1.2
  case collapse => exact gives.2 ▸ plain.collapsed gives.1.1 (by simpa using gives.1.2.le hs)
  case single => exact gives.2 ▸ plain.single gives.1

/-- Two bundles that start at the same points both become the one between their other ends. -/
theorem Plain.joined {c : Bundle} (also : c.Plain colour s) (fits : b.one = c.one ∧ b.count = c.count) :
    b.Becomes [⟨b.other, c.other, b.count⟩] colour s ∧
      c.Becomes [⟨b.other, c.other, b.count⟩] colour s := by
  simp only [Becomes, List.mem_singleton, forall_eq, exists_eq_left, Plain, Shows, ← fits.1,
    ← fits.2] at *
  grind

end Bundle

end Knight.Family
