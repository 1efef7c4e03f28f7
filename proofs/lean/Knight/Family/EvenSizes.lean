import Knight.Statement

/-! # Families of one period that reach every even remainder cover all large even sizes -/

namespace Knight.Family

variable (shape : Shape) (first : Nat) (exact : Bool) (slope : Nat) (less : Int) (divisor period : Nat)

/-- The statement is of a family with this period, which has a member of size `n` and keeps to the
formula. -/
def reaches (n : Nat) : Statement → Bool
  | .family theirs base step turns growth 0 =>
    theirs = shape ∧ step = period ∧ base ≤ n ∧ period ∣ n - base ∧ divisor * growth = slope * period ∧
      if exact then divisor * turns = slope * base - less else divisor * turns ≤ slope * base - less
  | _ => false

def reachAll (known : List Proved) : Bool :=
  0 < divisor ∧ 0 < period ∧ 2 ∣ period ∧ ∀ n ∈ List.range' first period, n % 2 = 0 →
    ∃ proved ∈ known, reaches shape exact slope less divisor period n proved.statement

variable {shape first exact slope less divisor period}

theorem evenSizes_sound {known : List Proved}
    (checked : reachAll shape first exact slope less divisor period known) :
    (Statement.evenSizes shape first exact slope less divisor).Holds := by
  obtain ⟨positive, some, even, reached⟩ := of_decide_eq_true checked
  refine ⟨positive, fun n large evenSize => ?_⟩
  have early := Nat.mod_lt (n - first) some
  have laps := Nat.div_add_mod (n - first) period
  have := Nat.dvd_mul_right_of_dvd even ((n - first) / period)
  obtain ⟨⟨statement, holds⟩, _, fits⟩ :=
    reached (first + (n - first) % period) (List.mem_range'_1.2 (by omega)) (by omega)
  unfold reaches at fits
  split at fits
  case h_2 => contradiction
  rename_i base step turns growth e
  obtain ⟨rfl, rfl, _, ⟨q, _⟩, rate, start⟩ := of_decide_eq_true fits
  obtain ⟨t, rfl⟩ : ∃ t, n = base + step * t := ⟨q + (n - first) / step, by rw [Nat.mul_add]; omega⟩
  cases e
  refine ⟨_, holds t, ?_⟩
  have : (divisor * (growth * t) : Int) = slope * (step * t) := by
    simp only [← Int.natCast_mul, ← Nat.mul_assoc, rate]
  simp only [Nat.zero_mul, Nat.add_zero, Int.natCast_add, Int.natCast_mul, Int.mul_add]
  split <;> simp only [*, if_true, if_false, Bool.false_eq_true] at start <;> omega

/-- For each shape, period and growth among the families that are known, what follows for all even
sizes. Each remainder takes its cheapest family, and the formula is that of the dearest of those. -/
def evenSizes (known : List Proved) : List Proved :=
  let families := known.filterMap fun proved => match proved.statement with
    | .family shape base period turns growth 0 =>
      some ((shape, period, growth), base, (growth * base - period * turns : Int))
    | _ => none
  (families.map (·.1)).eraseDups.filterMap fun (shape, period, growth) => do
    let best ← (List.range (period / 2)).mapM fun half =>
      let rivals := (families.filter fun (sort, base, _) =>
        sort = (shape, period, growth) ∧ base % period = 2 * half).map (·.2)
      (rivals.mergeSort fun a b => b.2 < a.2 ∨ a.2 = b.2 ∧ a.1 ≤ b.1).head?
    let first := (← (best.map (·.1)).max?) + 2 - period
    let less ← (best.map (·.2)).min?
    let common := less.gcd (growth.gcd period)
    if checked : reachAll shape first (best.all (·.2 = less)) (growth / common) (less / common)
      (period / common) period known then some ⟨_, evenSizes_sound checked⟩ else none

end Knight.Family
