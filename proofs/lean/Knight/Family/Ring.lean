import Knight.Family.Core
import Knight.Family.Plan

/-!
# The ring of many members as one system

Each cell of the ring is an arc between its two edges, and its copies make up to three bundles, as in
section 3 of `models/families.md`. A set of cells that no move leaves gives the edges their colours. So
if the system is connected, the members are.
-/

namespace Knight.Family

open Affine (fixed)

/-- The cells `(x + i * dx, y + i * dy)`, for `0 ≤ i < count`. -/
structure Row where
  (x y : Affine)
  (dx dy : Nat)
  count : Affine

abbrev Row.cell (row : Row) (s i : Int) : Cell :=
  (row.x.value s + i * row.dx, row.y.value s + i * row.dy)

variable (f : Family) (t : Affine)

def firstCopy (x : Int) : Affine := fixed x + t * passed f.width x f.bands

/-- The copies of a column, in runs with a start and a count. At the rim of the core the first and the
last copy stand alone, since their leaps may miss the core when the others' do not. -/
def runs (x : Int) : List (Affine × Affine) :=
  let start := f.firstCopy t x
  if InBand f.width f.bands x then
    if (x < f.low + 2 ∨ f.high ≤ x + 2) ∧ (fixed 1).Below t then
      [(start, fixed 1), (start + fixed f.width, t - fixed 1), (start + t * (f.width : Int), fixed 1)]
    else [(start, t + fixed 1)]
  else [(start, fixed 1)]

/-- The copies of a cell of the ring. -/
def rows (c : Cell) : List Row :=
  if f.Middle c.1 then (f.runs t c.1).map fun run => ⟨run.1, f.firstCopy t c.2, f.width, 0, run.2⟩
  else (f.runs t c.2).map fun run => ⟨f.firstCopy t c.1, run.1, 0, f.width, run.2⟩

/-- A run of columns lies in the core, for every `s`. -/
abbrev RunInCore (start : Affine) (step : Nat) (count : Affine) : Prop :=
  (fixed f.low).Below start ∧
    (start + (count - fixed 1) * (step : Int)).Below (fixed (f.high - 1) + t * (f.period : Int))

/-- The edges that leave a row by one leap. A chord is named by its line, a move by its left end. -/
def edges (row : Row) (v : Cell) : End :=
  let x := row.x + fixed v.1
  let y := row.y + fixed v.2
  let r := rightward v
  if f.RunInCore t x row.dx row.count ∧ f.RunInCore t y row.dy row.count then
    ⟨⟨true, r⟩, row.x * r.2 - row.y * r.1, fixed 0, place r (row.dx, row.dy), 0⟩
  else if 0 < v.1 then ⟨⟨false, r⟩, row.x, row.y, row.dx, row.dy⟩
  else ⟨⟨false, r⟩, x, y, row.dx, row.dy⟩

def bundle (c : Cell) (row : Row) : Bundle :=
  ⟨f.edges t row (f.one c), f.edges t row (f.other c), row.count⟩

/-- At each `s`, the ring of member `t.value s`. -/
def system : System :=
  List.toArray <| ((board f.size f.size).filter fun c => ¬(f.Middle c.1 ∧ f.Middle c.2)).flatMap
    fun c => (f.rows t c).map (f.bundle t c)

open Classical in
noncomputable def colour (k : Nat) (set : Cell → Prop) : Point → Bool
  | (⟨true, r⟩, line, _) => ∃ d, f.InCore k d ∧ f.Has (f.origin k d) r ∧ place r d = line ∧ set d
  | (⟨false, _⟩, c) => set c

variable {f t} {s : Int} {k : Nat} (hs : 0 ≤ s) (member : t.value s = k)
include hs member

theorem RunInCore.holds {start count : Affine} {step : Nat} (core : f.RunInCore t start step count)
    {i : Int} (low : 0 ≤ i) (high : i < count.value s) :
    f.low ≤ start.value s + i * step ∧ start.value s + i * step < f.high + k * f.period := by
  have first := core.1.le hs
  have last := core.2.le hs
  have := Int.mul_nonneg low (Int.natCast_nonneg step)
  have := Int.mul_le_mul_of_nonneg_right (show i ≤ count.value s - 1 by omega) (Int.natCast_nonneg step)
  simp only [Affine.value_add, Affine.value_mul, Affine.value_sub, Affine.value_fixed, member]
    at first last
  omega

namespace Straight

variable (straight : f.Straight)
include straight

theorem mem_runs (X x : Int) : source f.width k f.bands X = x ↔
    ∃ run ∈ f.runs t x, ∃ i, 0 ≤ i ∧ i < run.2.value s ∧ X = run.1.value s + i * f.width := by
  rw [straight.apart.source_eq straight.wide (Int.natCast_nonneg k), runs]
  have start : x + k * passed f.width x f.bands = (f.firstCopy t x).value s := by
    simp [firstCopy, member]
  rw [start]
  split
  · split
    · have := Affine.Below.le (a := fixed 1) (b := t) (And.right ‹_›) hs
      simp only [List.mem_cons, List.not_mem_nil, or_false, exists_eq_or_imp, exists_eq_left,
        Affine.value_add, Affine.value_mul, Affine.value_sub, Affine.value_fixed, member] at this ⊢
      constructor
      · rintro ⟨i, _, _, rfl⟩
        obtain rfl | inner | rfl : i = 0 ∨ (0 < i ∧ i < k) ∨ i = k := by omega
        · exact .inl ⟨0, by omega⟩
        · exact .inr (.inl ⟨i - 1, by rw [Int.sub_mul]; omega⟩)
        · exact .inr (.inr ⟨0, by omega⟩)
      · rintro (⟨i, _⟩ | ⟨i, _⟩ | ⟨i, _⟩)
        · exact ⟨i, by omega⟩
        · exact ⟨i + 1, by rw [Int.add_mul]; omega⟩
        · exact ⟨k + i, by rw [Int.add_mul]; omega⟩
    · simp [member, Int.lt_add_one_iff]
  · simp [show ∀ i : Int, i < 1 ↔ i ≤ 0 by omega]

omit hs in
theorem only_copy {x : Int} (outer : ¬f.Middle x) (X : Int) :
    source f.width k f.bands X = x ↔ X = (f.firstCopy t x).value s := by
  have : ¬InBand f.width f.bands x := fun ⟨band, mem, _⟩ => by
    have := (straight.middle.inside straight.wide).2 band mem
    simp only [Middle] at outer; omega
  rw [straight.apart.source_eq straight.wide (Int.natCast_nonneg k), if_neg this]
  simp only [firstCopy, Affine.value_add, Affine.value_mul, Affine.value_fixed, member]
  exact ⟨fun ⟨i, _, _, e⟩ => by obtain rfl : i = 0 := (by omega); omega, fun e => ⟨0, by omega⟩⟩

theorem mem_rows {c : Cell} (ring : ¬(f.Middle c.1 ∧ f.Middle c.2)) (copy : Cell) :
    f.origin k copy = c ↔
      ∃ row ∈ f.rows t c, ∃ i, 0 ≤ i ∧ i < row.count.value s ∧ copy = row.cell s i := by
  simp only [rows, Prod.ext_iff]
  split <;> simp only [List.mem_map]
  · rw [straight.mem_runs hs member, straight.only_copy member fun h => ring ⟨‹_›, h⟩]
    constructor
    · rintro ⟨⟨run, mem, i, _⟩, _⟩
      exact ⟨_, ⟨run, mem, rfl⟩, i, by simp only; omega⟩
    · rintro ⟨_, ⟨run, mem, rfl⟩, i, holds⟩
      simp only at holds
      exact ⟨⟨run, mem, i, by omega⟩, by omega⟩
  · rw [straight.only_copy member ‹_›, straight.mem_runs hs member]
    constructor
    · rintro ⟨_, run, mem, i, _⟩
      exact ⟨_, ⟨run, mem, rfl⟩, i, by simp only; omega⟩
    · rintro ⟨_, ⟨run, mem, rfl⟩, i, holds⟩
      simp only at holds
      exact ⟨by omega, run, mem, i, by omega⟩

variable {set : Cell → Prop} (respects : f.Respects k set)
include respects

/-- Both edges of a cell have its colour. -/
theorem colour_edges {row : Row} {i : Int} (low : 0 ≤ i) (high : i < row.count.value s) {v : Cell}
    (has : f.Has (f.origin k (row.cell s i)) v) :
    f.colour k set ((f.edges t row v).point s i) ↔ set (row.cell s i) := by
  simp only [edges]
  split
  · rename_i core
    have across := core.1.holds hs member low high
    have up := core.2.holds hs member low high
    simp only [Affine.value_add, Affine.value_fixed] at across up
    have line : (row.x * (rightward v).2 - row.y * (rightward v).1).value s +
        i * place (rightward v) (row.dx, row.dy) = place (rightward v) (row.cell s i) := by
      simp only [place, Affine.value_sub, Affine.value_mul]; grind only
    simp only [End.point, colour, decide_eq_true_eq, line]
    exact straight.chord respects has (by simp only [InCore]; omega)
  · split
    · simp [End.point, colour]
    · simpa [End.point, colour, land, Int.add_right_comm] using respects _ _ has

theorem parted {a b : Cell} (onA : OnBoard f.size f.size (f.origin k a))
    (onB : OnBoard f.size f.size (f.origin k b)) (inside : set a) (outside : ¬set b) :
    (f.system t).Parted (f.colour k set) s := by
  simp only [System.Parted, system, List.mem_toArray, List.mem_flatMap, List.mem_filter, List.mem_map,
    mem_board, decide_eq_true_eq]
  constructor
  · rintro _ ⟨c, ⟨on, ring⟩, row, mem, rfl⟩ i low high
    obtain rfl := (straight.mem_rows hs member ring _).2 ⟨row, mem, i, low, high, rfl⟩
    exact Bool.eq_iff_iff.2 <|
      (straight.colour_edges hs member respects low high ⟨on, .inl rfl⟩).trans
        (straight.colour_edges hs member respects low high ⟨on, .inr rfl⟩).symm
  · intro shade
    obtain ⟨c, on, shaded⟩ : ∃ c, OnBoard f.size f.size (f.origin k c) ∧ (set c ↔ shade) := by
      cases shade
      · exact ⟨b, onB, by simpa⟩
      · exact ⟨a, onA, by simpa⟩
    obtain ⟨r, on, ring, same⟩ := straight.reaches_ring respects on
    rw [straight.inCore] at ring
    obtain ⟨row, mem, i, low, high, rfl⟩ := (straight.mem_rows hs member ring r).1 rfl
    exact ⟨_, ⟨_, ⟨on, ring⟩, row, mem, rfl⟩, i, low, high, Bool.eq_iff_iff.2 <|
      (straight.colour_edges hs member respects low high ⟨on, .inl rfl⟩).trans (same.trans shaded)⟩

omit respects in
theorem connected (joined : (f.system t).Connected) : (straight.member k).Connected := by
  intro set keeps a b onA onB inside
  have forward (c v : Cell) (has : f.Has (f.origin k c) v) : set c → set (land c v) :=
    keeps c _ ((straight.onBoard k c).1 has.1) (has.2.imp (congrArg (land c)) (congrArg (land c)))
  have respects : f.Respects k set := fun c v has =>
    ⟨by simpa only [land, Int.add_neg_cancel_right] using forward _ _ (straight.returns k has),
      forward c v has⟩
  exact Classical.byContradiction fun outside => joined s _ hs <| straight.parted hs member respects
    ((straight.onBoard k a).2 onA) ((straight.onBoard k b).2 onB) inside outside

end Straight

end Knight.Family
