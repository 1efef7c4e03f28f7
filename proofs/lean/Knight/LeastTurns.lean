import Knight.Cycles

/-!
# The least number of turns, where bounds and tours meet at every even size

Each residue of a period needs one bound and one family that meet on all its large sizes. The sizes
below those are compared one by one.
-/

namespace Knight

/-- For `n = first + step * t`, some cover has `8n - constant` turns, or else none has fewer. -/
structure Trend where
  isReached : Bool
  shape : Shape
  (first step : Nat)
  constant : Int

namespace Trend

def At (isReached : Bool) (shape : Shape) (n : Nat) (constant : Int) : Prop :=
  if isReached then ∃ k, shape.Attains n n k ∧ k + constant = 8 * n
  else ∀ k, shape.Attains n n k → 8 * n ≤ k + constant

def Holds (trend : Trend) : Prop :=
  ∀ t, At trend.isReached trend.shape (trend.first + trend.step * t) trend.constant

def of : Statement → Option Trend
  | .witness shape w h turns => if w = h then some ⟨true, shape, w, 0, 8 * w - turns⟩ else none
  | .atLeast shape w h bound => if w = h then some ⟨false, shape, w, 0, 8 * w - bound⟩ else none
  | .progression shape first step constant => some ⟨false, shape, first, step, constant⟩
  | .family shape base step turns growth square =>
    if growth = 8 * step ∧ square = 0 then some ⟨true, shape, base, step, 8 * base - turns⟩ else none
  | _ => none

theorem of_holds {statement : Statement} {trend : Trend} (holds : statement.Holds)
    (eq : of statement = some trend) :
    trend.Holds := by
  intro t
  cases statement <;>
    simp only [of, Option.ite_none_right_eq_some, Option.some.injEq, reduceCtorEq] at eq
  case witness => obtain ⟨rfl, rfl⟩ := eq; exact ⟨_, by simpa [Statement.Holds] using holds, by
    simp only; omega⟩
  case atLeast =>
    obtain ⟨rfl, rfl⟩ := eq
    intro k attains
    have := holds k (by simpa using attains)
    simp only; omega
  case progression => subst eq; intro k attains; have := holds t k attains; simp only; omega
  case family => obtain ⟨⟨rfl, rfl⟩, rfl⟩ := eq; exact ⟨_, holds t, by grind⟩

/-- It bears on this shape at the sizes `n + period * t`. A closed tour is a 2-factor. -/
def covers (trend : Trend) (isReached : Bool) (shape : Shape) (n period : Nat) : Bool :=
  trend.isReached = isReached ∧
    (trend.shape = shape ∨ trend.shape = if isReached then .closed else .twoFactor) ∧
    trend.first ≤ n ∧ trend.step ∣ n - trend.first ∧ trend.step ∣ period

theorem Holds.at {trend : Trend} (holds : trend.Holds) {isReached : Bool} {shape : Shape}
    {n period : Nat} (covers : trend.covers isReached shape n period) (t : Nat) :
    At isReached shape (n + period * t) trend.constant := by
  obtain ⟨rfl, shapes, _, ⟨a, _⟩, b, rfl⟩ := of_decide_eq_true covers
  have holds := holds (a + b * t)
  rw [show trend.first + trend.step * (a + b * t) = n + trend.step * b * t by
    rw [Nat.mul_add, Nat.mul_assoc]; omega] at holds
  rcases shapes with rfl | other
  · exact holds
  have factor {shape : Shape} {n k : Nat} (attains : shape.Attains n n k) :
    Shape.twoFactor.Attains n n k :=
    attains.as_factor.imp fun _ => And.right
  rw [other] at holds
  cases reached : trend.isReached <;> rw [reached] at holds
  · exact fun k attains => holds k (factor attains)
  · cases shape
    · exact holds
    · exact holds.imp fun _ => And.imp_left factor

/-- A constant on which a tour and a bound meet, at all the sizes `n + period * t`. -/
def exact (trends : List Trend) (shape : Shape) (n period : Nat) : Option Int :=
  let constants (isReached : Bool) :=
    (trends.filter (·.covers isReached shape n period)).map (·.constant)
  (constants true).find? (constants false).contains

theorem exact_sound {trends : List Trend} (hold : ∀ trend ∈ trends, trend.Holds) {shape : Shape}
    {n period : Nat} {constant : Int} (found : exact trends shape n period = some constant)
    (t : Nat) :
    let m := n + period * t
    ∃ k : Nat, constant = 8 * m - k ∧ shape.Attains m m k ∧ ∀ other, shape.Attains m m other →
      k ≤ other := by
  have both (isReached : Bool)
    (mem : constant ∈ (trends.filter (·.covers isReached shape n period)).map (·.constant)) :
      At isReached shape (n + period * t) constant := by
    obtain ⟨trend, kept, eq⟩ := List.mem_map.1 mem
    rw [List.mem_filter] at kept
    exact eq ▸ (hold trend kept.1).at kept.2 t
  obtain ⟨k, attains, eq⟩ := both true (List.mem_of_find?_eq_some found)
  exact ⟨k, by omega, attains, fun other attains => by
    have := both false (List.contains_iff_mem.1 (List.find?_some found)) other attains
    omega⟩

/-- From `late` on, the formula has no exception and both sides have the `period`. -/
abbrev Meet (trends : List Trend) (shape : Shape) (first late period : Nat) (constants : List Int)
    (exceptions : List (Nat × Int)) : Prop :=
  0 < period ∧ 2 * constants.length ∣ period ∧ first ≤ late ∧ (∀ entry ∈ exceptions, entry.1 < late) ∧
    ∀ n ∈ List.range (late + period), first ≤ n → n % 2 = 0 →
      (exact trends shape n (if n < late then 0 else period)).any fun constant =>
        (exceptions.lookup n).or constants[n / 2 % constants.length]? = some constant

theorem leastTurns_sound {trends : List Trend} (hold : ∀ trend ∈ trends, trend.Holds) {shape : Shape}
    {first late period : Nat} {constants : List Int} {exceptions : List (Nat × Int)}
    (meet : Meet trends shape first late period constants exceptions) :
    (Statement.leastTurns shape first constants exceptions).Holds := by
  obtain ⟨positive, ⟨q, whole⟩, order, early, meet⟩ := meet
  simp only [List.mem_range, Option.any_eq_true, decide_eq_true_eq] at meet
  intro n large even
  by_cases small : n < late
  · obtain ⟨_, found, formula⟩ := meet n (by omega) large even
    obtain ⟨k, rfl, least⟩ := exact_sound hold found 0
    exact ⟨k, formula, least⟩
  obtain ⟨m, t, near, rfl⟩ : ∃ m t, (late ≤ m ∧ m < late + period) ∧ n = m + period * t :=
    ⟨late + (n - late) % period, (n - late) / period,
      by have := Nat.mod_lt (n - late) positive; omega,
      by have := Nat.mod_add_div (n - late) period; omega⟩
  have doubled : period * t = 2 * (constants.length * (q * t)) := by grind
  obtain ⟨_, found, formula⟩ := meet m near.2 (by omega) (by omega)
  rw [if_neg (by omega)] at found
  obtain ⟨k, rfl, least⟩ := exact_sound hold found t
  have plain (n : Nat) (le : late ≤ n) : exceptions.lookup n = none :=
    List.lookup_eq_none_iff.2 fun entry mem => by have := early entry mem; simp; omega
  refine ⟨k, ?_, least⟩
  rw [← formula, plain m near.1, plain _ (by omega), doubled, Nat.add_mul_div_left _ _ (by decide),
    Nat.add_mul_mod_self_left]

end Trend

/-- For each shape, the exact theorem from the least size from which what is known proves it. -/
def leastTurns (known : List Proved) : List Proved :=
  -- A larger size or period is not used, which can only leave a gap.
  let largest := 10000
  [Shape.twoFactor, .closed].filterMap fun shape => do
    let trends := (known.filterMap (Trend.of ·.statement)).filter fun trend =>
      trend.first ≤ largest ∧ trend.covers trend.isReached shape trend.first 0
    let period := (trends.map (max ·.step 1)).foldl Nat.lcm 2
    guard (period ≤ largest)
    let late := ((← (trends.map (·.first)).max?) / period + 1) * period
    let all ← (List.range (period / 2)).mapM fun half => Trend.exact trends shape (late + 2 * half)
      period
    let constants ← (List.range all.length).findSome? fun last =>
      if all.rotateLeft (last + 1) = all then some (all.take (last + 1)) else none
    let below := ((List.range (late / 2)).reverse.map fun half =>
      (2 * half, Trend.exact trends shape (2 * half) 0)).takeWhile
      (·.2.isSome)
    let exceptions := below.reverse.filterMap fun (n, constant) =>
      (constant.filter (some · ≠ constants[n / 2 % constants.length]?)).map (n, ·)
    if meet : Trend.Meet trends shape (late - 2 * below.length) late period constants exceptions then
      some ⟨_, Trend.leastTurns_sound (fun _ mem =>
        let ⟨proved, _, eq⟩ := List.mem_filterMap.1 (List.mem_filter.1 mem).1
        Trend.of_holds proved.holds eq) meet⟩
    else none

end Knight
