import Knight.Family.Ring
import Knight.Statement

/-! # The claim `family`: what is checked, and that it is enough -/

namespace Knight.Family

variable (f : Family) (turns growth square : Nat)

instance : Decidable f.Repeats :=
  decidable_of_iff (2 ≤ (f.width : Int) ∧ Apart f.width 0 f.size f.bands ∧ f.SeamsMatch)
    ⟨fun ⟨a, b, c⟩ => ⟨a, b, c⟩, fun ⟨a, b, c⟩ => ⟨a, b, c⟩⟩

instance : Decidable f.Straight :=
  decidable_of_iff (f.Repeats ∧ Apart f.width f.low f.high f.bands ∧
      (0 ≤ f.low ∧ f.low < f.high ∧ f.high ≤ f.size) ∧
      ∀ c ∈ board f.size f.size, f.Middle c.1 → f.Middle c.2 → f.other c = back (f.one c))
    ⟨fun ⟨a, b, c, d⟩ => ⟨a, b, c, d⟩, fun ⟨a, b, c, d⟩ => ⟨a, b, c, d⟩⟩

abbrev Costs : Prop := f.cost = ((turns : Int), (growth : Int), (square : Int))

/-- The base has a system of its own, since it has no first and last copy of a band to set apart. -/
def baseSystem : System := f.system (.fixed 0)

def laterSystem : System := f.system ⟨1, 1⟩

variable {f turns growth square}

theorem Repeats.costs (repeats : f.Repeats) (costs : f.Costs turns growth square) (t : Nat) :
    (repeats.member t).turns = turns + growth * t + square * t ^ 2 := by
  apply Int.ofNat_inj.1
  rw [repeats.turns, costs]
  simp only [Int.natCast_add, Int.natCast_mul, Nat.pow_two]; ac_rfl

theorem factors_sound (repeats : f.Repeats) (costs : f.Costs turns growth square) :
    (Statement.family .twoFactor f.size f.period turns growth square).Holds :=
  fun t => ⟨repeats.member t, repeats.costs costs t⟩

theorem tours_sound (straight : f.Straight) (costs : f.Costs turns growth square) {base later : Plan}
    (forBase : base.proves f.baseSystem) (forLater : later.proves f.laterSystem) :
    (Statement.family .closed f.size f.period turns growth square).Holds := by
  intro t
  have connected : (straight.member t).Connected := by
    cases t with
    | zero => exact straight.connected (Int.le_refl 0) (by simp) (Plan.sound forBase)
    | succ s =>
      exact straight.connected (Int.natCast_nonneg s) (by simp [Affine.value]) (Plan.sound forLater)
  have := straight.within
  obtain ⟨tour, same⟩ := connected.tour (by simp only [OnBoard, side]; omega)
  exact ⟨tour, same.trans (straight.costs costs t)⟩

end Knight.Family
