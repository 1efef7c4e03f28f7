import Knight.Cancel
import Knight.Weights

/-! # Every closed tour, and every 2-factor, has at least 8n - 24 turns -/

namespace Knight

theorem proves64 : weights64.Proves 64 := by decide +kernel

theorem tour_bound64 (n : Nat) (large : 8 ≤ n) (tour : ClosedTour n n) :
    8 * n - 64 ≤ tour.turns :=
  Nat.sub_le_of_le_add (tour.bound weights64 proves64 large)

theorem factor_bound64 (n : Nat) (large : 8 ≤ n) (factor : TwoFactor n n) :
    8 * n - 64 ≤ factor.turns :=
  Nat.sub_le_of_le_add (factor.bound weights64 proves64 large)

theorem proves28 : weights28.Proves 28 := by decide +kernel

theorem tour_bound28 (n : Nat) (large : 8 ≤ n) (tour : ClosedTour n n) :
    8 * n - 28 ≤ tour.turns :=
  Nat.sub_le_of_le_add (tour.bound weights28 proves28 large)

theorem factor_bound28 (n : Nat) (large : 8 ≤ n) (factor : TwoFactor n n) :
    8 * n - 28 ≤ factor.turns :=
  Nat.sub_le_of_le_add (factor.bound weights28 proves28 large)

theorem proves24 : weights24.Proves 24 := by decide +kernel

theorem tour_bound24 (n : Nat) (large : 14 ≤ n) (tour : ClosedTour n n) :
    8 * n - 24 ≤ tour.turns :=
  Nat.sub_le_of_le_add (tour.bound weights24 proves24 large)

theorem factor_bound24 (n : Nat) (large : 14 ≤ n) (factor : TwoFactor n n) :
    8 * n - 24 ≤ factor.turns :=
  Nat.sub_le_of_le_add (factor.bound weights24 proves24 large)

/-! The build fails if a theorem rests on anything but the three standard axioms. -/

/-- info: 'Knight.tour_bound64' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms tour_bound64

/-- info: 'Knight.factor_bound64' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms factor_bound64

/-- info: 'Knight.tour_bound28' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms tour_bound28

/-- info: 'Knight.factor_bound28' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms factor_bound28

/-- info: 'Knight.tour_bound24' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms tour_bound24

/-- info: 'Knight.factor_bound24' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in #print axioms factor_bound24

end Knight
