import Knight.Laps.Visits

/-!
# One course for all sizes

A list of orders becomes a course, if it passes some checks on the model board. A rival on the board
of size `n + width * t` then leads through that course, and passes each band `t` times. This is
step 6 of `models/formula.md`. Here a band is an extra loop, so the model is the least of its boards.
-/

namespace Knight.Laps

inductive Order
  /-- The first walker, or the second, visits a layer. -/
  | step (second : Bool)
  /-- It goes from the end of one leg to the next. -/
  | cross (second : Bool)
  /-- They visit columns of two sides in this order, any number of times. -/
  | band (walkers : List Bool)

namespace Model

variable (M : Model)

/-- One pass of a band, from these places of the model's legs. -/
def pass (first second : Int) (rest : Course) : List Bool → Int → Int → Course
  | [], _, _ => rest
  | false :: walkers, x, y =>
    .seq (M.visit false false first true x) (pass first second rest walkers (x + 1) y)
  | true :: walkers, x, y =>
    .seq (M.visit true false second true (y - 1)) (pass first second rest walkers x (y - 1))

/-- How an offset changes when its walker goes so far along its leg. -/
abbrev stride (leg steps : Int) : Cell := offset 0 leg steps

def band (a b : Spot) (walkers : List Bool) : Course :=
  let rise : Frame := ⟨stride a.leg (walkers.count false), stride b.leg (-walkers.count true)⟩
  .loop (M.pass a.leg b.leg (.shift rise) walkers a.index b.index)

/-- Both walkers are on sides that have so many more columns, and their offsets keep one level. -/
abbrev FitsBand (a b : Spot) (on back : Nat) : Prop :=
  a.leg < 2 ∧ b.leg < 4 ∧ M.G.chart.corner ≤ a.index ∧ M.G.chart.corner ≤ b.index ∧
    a.shift + on ≤ M.width ∧
    back ≤ b.shift ∧ M.G.period ∣ on ∧ M.G.period ∣ back ∧
      level (stride a.leg on) = level (stride b.leg (-back))

/-- The course from these spots to the goal. Their shifts are those of the size `n + width`. -/
def course : List Order → Spot → Spot → Option Course
  | [], a, b =>
    if a.leg = 2 ∧ b.leg = 2 ∧ a.index = M.G.chart.middle ∧ b.index = M.G.chart.middle
    then some .done else none
  | .step false :: orders, a, b =>
    if a.index < M.G.chart.length M.n ∧ (a.leg = 2 → a.index < M.G.chart.middle) then
      (course orders (a.on 1) b).map <| .seq <| M.visit false
        (offset M.width a.leg a.shift = offset M.width b.leg b.shift) a.leg
        (M.G.chart.corner ≤ a.index) a.index
    else none
  | .step true :: orders, a, b =>
    let index := b.index - 1
    if 0 < b.index ∧ (index < M.G.chart.corner → b.shift = 0) ∧
      (b.leg = 2 → M.G.chart.middle ≤ index) then
      (course orders a { b with index }).map <| .seq <| M.visit true
        (offset M.width a.leg a.shift = offset M.width b.leg b.shift) b.leg
        (M.G.chart.corner ≤ index) index
    else none
  | .cross false :: orders, a, b =>
    if a.leg < 2 ∧ a.index = M.G.chart.length M.n ∧ a.shift = M.width
    then course orders ⟨a.leg + 1, 0, 0⟩ b else none
  | .cross true :: orders, a, b =>
    if 2 < b.leg ∧ b.index = 0 ∧ b.shift = 0
    then course orders a ⟨b.leg - 1, M.G.chart.length M.n, M.width⟩ else none
  | .band walkers :: orders, a, b =>
    if M.FitsBand a b (walkers.count false) (walkers.count true) then
      (course orders { a with shift := a.shift + walkers.count false }
        { b with shift := b.shift - walkers.count true }).map (.seq (M.band a b walkers))
    else none

def start (leg : Int) : Spot := ⟨leg, M.G.chart.middle, 0⟩

def meetings (leg : Int) : List Nat :=
  (M.G.at leg (M.G.chart.stage M.G.period M.G.chart.middle)).map (·.source)

/-- Whether a rival may be left on one of the model's boards, or `none` if the search gives up. -/
def hasLap (orders : List Order) : Option Bool :=
  (M.course orders (M.start 0) (M.start 4)).bind fun course =>
    (course.marked ∅).1.hasLap M.G.allowance (M.meetings 0) (M.meetings 2)

/-- What is true of every spot of the model's course. -/
abbrev Keeps (spot : Spot) : Prop :=
  spot.index ≤ M.G.chart.length M.n ∧ spot.shift ≤ M.width ∧ M.G.period ∣ spot.shift ∧
    (spot.index < M.G.chart.corner → spot.shift = 0)

end Model

/-- The true spot, which is so much further along. -/
abbrev Spot.moved (spot : Spot) (shift : Nat) : Spot := ⟨spot.leg, spot.index + shift, shift⟩

theorem offset_add (grown leg shift steps : Int) :
    offset grown leg (shift + steps) = plus (offset grown leg shift) (Model.stride leg steps) := by
  rcases leg_cases leg with eq | eq | eq | eq <;> simp [offset, plus, eq] <;> omega

theorem offset_mul (grown leg shift t : Int) :
    offset (grown * t) leg (shift * t) =
      ((offset grown leg shift).1 * t, (offset grown leg shift).2 * t) := by
  rcases leg_cases leg with eq | eq | eq | eq <;> simp [offset, eq, Int.sub_mul]

theorem offset_joint (grown leg : Int) : offset grown leg grown = offset grown (leg + 1) 0 := by
  rcases leg_cases leg with eq | eq | eq | eq <;> simp [offset, Int.add_emod leg 1 4, eq]

theorem level_plus (a b : Cell) : level (plus a b) = level a + level b := by
  simp only [level, plus]; omega

namespace Trip

variable {M : Model} {trip : Trip M} {a b : Spot} {t : Nat}

theorem length_eq (trip : Trip M) :
    M.G.chart.length trip.W.n = M.G.chart.length M.n + trip.grown := by
  have := trip.large
  simp only [Chart.length, trip.size]; omega

theorem pass_leads {rest : Course} {last : Situation} {walkers : List Bool} {x y : Int}
    (legs : (0 ≤ a.leg ∧ a.leg < 2) ∧ 2 ≤ b.leg ∧ b.leg < 4)
    (aligned : level (trip.offset a) = level (trip.offset b))
    (periods : M.G.period ∣ a.shift ∧ M.G.period ∣ b.shift)
    (sides : M.G.chart.corner ≤ a.index ∧ M.G.chart.corner ≤ b.index)
    (room : a.index + walkers.count false ≤ M.G.chart.length trip.W.n ∧
      b.index + walkers.count true ≤ M.G.chart.length trip.W.n)
    (model : a.index = x + a.shift ∧ b.index + walkers.count true = y + b.shift)
    (ends : rest.Leads trip.W M.G.allowance (trip.situation (a.on (walkers.count false)) b) last) :
    (M.pass a.leg b.leg rest walkers x y).Leads trip.W M.G.allowance
      (trip.situation a (b.on (walkers.count true))) last := by
  have middle := trip.valid.counts.2.2
  induction walkers generalizing a x y with
  | nil => exact ends
  | cons second walkers ih =>
    cases second <;> simp only [List.count_cons_self, List.count_cons_of_ne Bool.false_ne_true,
      List.count_cons_of_ne Bool.false_ne_true.symm] at room model ends ⊢
    · refine ⟨_, first_visits ⟨model.1, periods.1, by simp; omega, by omega⟩
        ⟨by simp only [Lap.Before]; omega, by simp only; omega, aligned⟩
        ⟨by simp only [Lap.Before]; omega, by simp only; omega, aligned⟩ nofun,
        ih (a := a.on 1) legs aligned periods (by simp only; omega) (by simp only; omega)
          (by simp only; omega) ?_⟩
      simpa only [Spot.on, Nat.add_assoc, Nat.add_comm 1] using ends
    · exact ⟨_, second_visits (b := b.on (walkers.count true))
        ⟨by simp only; omega, periods.2, by simp; omega, by simp only; omega⟩
        ⟨by simp only [Lap.Before]; omega, by simp only; omega, aligned⟩
        ⟨by simp only [Lap.Before]; omega, by simp only; omega, aligned⟩ nofun,
        ih legs aligned periods sides (by omega) (by omega) ends⟩

/-- The walkers pass a band `t` times, from the shifts `p` and `q + back * t`. -/
theorem band_leads {walkers : List Bool} {p q : Nat} :
    let on := walkers.count false
    let back := walkers.count true
    let rise : Frame := ⟨Model.stride a.leg on, Model.stride b.leg (-back)⟩
    (0 ≤ a.leg ∧ a.leg < 2) ∧ 2 ≤ b.leg ∧ b.leg < 4 → M.G.chart.corner ≤ a.index ∧
      M.G.chart.corner ≤ b.index →
    M.G.period ∣ p ∧ M.G.period ∣ q ∧ M.G.period ∣ on ∧ M.G.period ∣ back →
      level rise.first = level rise.second →
    a.index + (p + on * t) ≤ M.G.chart.length trip.W.n ∧
      b.index + (q + back * t) ≤ M.G.chart.length trip.W.n →
    level (trip.offset (a.moved p)) = level (trip.offset (b.moved (q + back * t))) →
    level (trip.offset (a.moved (p + on * t))) = level (trip.offset (b.moved q)) ∧
    (Course.loop (M.pass a.leg b.leg (.shift rise) walkers a.index b.index)).Leads trip.W
      M.G.allowance
      (trip.situation (a.moved p) (b.moved (q + back * t)))
        (trip.situation (a.moved (p + on * t)) (b.moved q)) := by
  intro on back rise legs sides periods levels room aligned
  let first (i : Nat) := a.moved (p + on * i)
  let second (i : Nat) := b.moved (q + back * (t - i))
  have left {i : Nat} (early : i < t) : back * (t - i) = back * (t - (i + 1)) + back := by
    rw [← Nat.mul_succ]; congr 1; omega
  have rises {i : Nat} (early : i < t) :
      trip.offset (first (i + 1)) = plus (trip.offset (first i)) rise.first ∧
      trip.offset (second (i + 1)) = plus (trip.offset (second i)) rise.second := by
    simp only [offset, rise, first, second, ← offset_add, left early, Nat.mul_succ]
    constructor <;> congr 1 <;> omega
  have always (i : Nat) (le : i ≤ t) :
    level (trip.offset (first i)) = level (trip.offset (second i)) := by
    induction i with
    | zero => exact aligned
    | succ i ih => rw [(rises le).1, (rises le).2, level_plus, level_plus, ih (by omega), levels]
  refine ⟨by simpa [second] using always t (Nat.le_refl _), t, fun i =>
    trip.situation (first i) (second i), rfl, by simp [first, second], fun i early => ?_⟩
  have far : on * i + on ≤ on * t := Nat.mul_le_mul_left on early
  have near : back * (t - i) ≤ back * t := Nat.mul_le_mul_left back (Nat.sub_le ..)
  have left := left early
  have leads := pass_leads (trip := trip) (a := first i)
    (b := ⟨b.leg, (second (i + 1)).index, (second i).shift⟩)
    (walkers := walkers) (x := a.index) (y := b.index) (rest := .shift rise)
      legs (always i (by omega))
    ⟨Nat.dvd_add periods.1 (Nat.dvd_mul_right_of_dvd periods.2.2.1 _),
      Nat.dvd_add periods.2.1 (Nat.dvd_mul_right_of_dvd periods.2.2.2 _)⟩
    (by simp only [first, second]; omega) (by simp only [first, second]; omega)
      (by simp only [first, second]; omega) rfl
  rw [show Spot.on _ (walkers.count true) = second i by
    simp only [Spot.on, second, Spot.moved]; congr 1; omega] at leads
  refine Eq.subst (motive := Course.Leads _ _ _ _) ?_ leads
  simp only [situation, (rises early).1, (rises early).2]
  simp only [first, Nat.mul_succ, Nat.add_assoc]
  rfl

/-- The walkers' spots on the model, and their true spots on the board that is larger by
`width * t`. -/
structure Stand (trip : Trip M) (t : Nat) (a b : Spot) : Prop where
  grown : trip.grown = M.width * t
  first : M.Keeps a
  second : M.Keeps b
  placed : trip.Placed (a.moved (a.shift * t)) (b.moved (b.shift * t))

abbrev standing (trip : Trip M) (t : Nat) (a b : Spot) : Situation :=
  trip.situation (a.moved (a.shift * t)) (b.moved (b.shift * t))

namespace Stand

variable (stand : trip.Stand t a b)
include stand

theorem within {index shift : Nat} (early : index ≤ M.G.chart.length M.n) (near : shift ≤ M.width) :
    index + shift * t ≤ M.G.chart.length trip.W.n := by
  rw [trip.length_eq, stand.grown]
  exact Nat.add_le_add early (Nat.mul_le_mul_right t near)

theorem shared
    (equal : decide (Laps.offset M.width a.leg a.shift = Laps.offset M.width b.leg b.shift)) :
    trip.offset (a.moved (a.shift * t)) = trip.offset (b.moved (b.shift * t)) := by
  simp only [offset, stand.grown, Int.natCast_mul, offset_mul, of_decide_eq_true equal]

omit stand in
theorem _root_.Knight.Laps.Model.Keeps.matches (keeps : M.Keeps a) (t : Nat) :
    M.Matches (M.G.chart.corner ≤ a.index) a.index (a.moved (a.shift * t)) := by
  have still (early : a.index < M.G.chart.corner) : a.shift * t = 0 := by
    rw [keeps.2.2.2 early, Nat.zero_mul]
  exact ⟨by simp, Nat.dvd_mul_right_of_dvd keeps.2.2.1 _,
    by simp only [decide_eq_true_eq]; omega, by simp only; omega⟩

theorem first_steps (early : a.index < M.G.chart.length M.n)
    (short : a.leg = 2 → a.index < M.G.chart.middle) :
    trip.Stand t (a.on 1) b ∧
    (M.visit false (Laps.offset M.width a.leg a.shift = Laps.offset M.width b.leg b.shift) a.leg
      (M.G.chart.corner ≤ a.index) a.index).Leads trip.W M.G.allowance (trip.standing t a b)
        (trip.standing t (a.on 1) b) := by
  have still (last : a.leg = 2) : a.shift * t = 0 := by
    rw [stand.first.2.2.2 (Nat.lt_trans (short last) trip.valid.counts.2.2), Nat.zero_mul]
  have after : trip.Placed ((a.on 1).moved (a.shift * t)) (b.moved (b.shift * t)) :=
    ⟨⟨by have := stand.placed.1.1; simp only [Lap.Before] at this ⊢; omega,
      by have := stand.placed.1.2.1; simp only [Lap.Before] at this ⊢; omega, stand.placed.1.2.2⟩,
      ⟨stand.within early stand.first.2.1, stand.placed.2.1.2⟩, stand.placed.2.2⟩
  refine ⟨⟨stand.grown, ⟨early, stand.first.2.1, stand.first.2.2.1, fun corner =>
    stand.first.2.2.2 (Nat.lt_of_succ_lt corner)⟩, stand.second, after⟩, ?_⟩
  have same : (a.on 1).moved (a.shift * t) = (a.moved (a.shift * t)).on 1 := by
    simp [Nat.add_right_comm]
  simp only [standing, same] at after ⊢
  exact first_visits (stand.first.matches t) stand.placed after stand.shared

omit stand in
theorem second_steps (stand : trip.Stand t a (b.on 1))
    (still : b.index < M.G.chart.corner → b.shift = 0)
    (short : b.leg = 2 → M.G.chart.middle ≤ b.index) :
    trip.Stand t a b ∧
    (M.visit true (Laps.offset M.width a.leg a.shift = Laps.offset M.width b.leg b.shift) b.leg
      (M.G.chart.corner ≤ b.index) b.index).Leads trip.W M.G.allowance (trip.standing t a (b.on 1))
        (trip.standing t a b) := by
  have keeps : M.Keeps b :=
    ⟨Nat.le_of_succ_le stand.second.1, stand.second.2.1, stand.second.2.2.1, still⟩
  have before := stand.placed
  have after : trip.Placed (a.moved (a.shift * t)) (b.moved (b.shift * t)) :=
    ⟨⟨before.1.1, before.1.2.1, by have := before.1.2.2.1; simp only [Lap.Before] at this ⊢; omega,
      by have := before.1.2.2.2; simp only [Lap.Before] at this ⊢; omega⟩,
      ⟨before.2.1.1, stand.within keeps.1 keeps.2.1⟩, before.2.2⟩
  refine ⟨⟨stand.grown, stand.first, keeps, after⟩, ?_⟩
  have same : (b.on 1).moved (b.shift * t) = (b.moved (b.shift * t)).on 1 := by
    simp [Nat.add_right_comm]
  simp only [standing, same] at before ⊢
  exact second_visits (keeps.matches t) before after stand.shared

theorem first_crosses (ends : a.leg < 2 ∧ a.index = M.G.chart.length M.n ∧ a.shift = M.width) :
    trip.Stand t ⟨a.leg + 1, 0, 0⟩ b ∧ trip.standing t ⟨a.leg + 1, 0, 0⟩ b = trip.standing t a b := by
  obtain ⟨early, index, shift⟩ := ends
  have same : trip.offset (a.moved (a.shift * t)) =
    trip.offset (Spot.moved ⟨a.leg + 1, 0, 0⟩ (0 * t)) := by
    simp only [offset, shift, ← stand.grown, offset_joint, Nat.zero_mul, Int.natCast_zero]
  refine ⟨⟨stand.grown, by simp [Model.Keeps], stand.second,
    ⟨by have := stand.placed.1.1; simp only [Lap.Before] at this ⊢; omega,
      by simp only [Lap.Before]; omega,
      stand.placed.1.2.2⟩, ⟨by simp, stand.placed.2.1.2⟩, same ▸ stand.placed.2.2⟩, ?_⟩
  simp only [standing, situation, same]
  simp only [index, shift, ← stand.grown, ← trip.length_eq, trip.lap.joint, Nat.zero_mul]

theorem second_crosses (period : M.G.period ∣ M.width)
    (ends : 2 < b.leg ∧ b.index = 0 ∧ b.shift = 0) :
    let before : Spot := ⟨b.leg - 1, M.G.chart.length M.n, M.width⟩
    trip.Stand t a before ∧ trip.standing t a before = trip.standing t a b := by
  obtain ⟨late, index, shift⟩ := ends
  have middle := trip.valid.counts.2.2
  have long : M.G.chart.corner ≤ M.G.chart.length M.n := Nat.le_add_right ..
  have same : trip.offset (b.moved (b.shift * t)) =
      trip.offset (Spot.moved ⟨b.leg - 1, M.G.chart.length M.n, M.width⟩ (M.width * t)) := by
    simp only [offset, shift, ← stand.grown, offset_joint, Nat.zero_mul, Int.natCast_zero,
      Int.sub_add_cancel]
  refine ⟨⟨stand.grown, stand.first, ⟨Nat.le_refl _, Nat.le_refl _, period, by simp only; omega⟩,
    ⟨stand.placed.1.1, stand.placed.1.2.1, by simp only [Lap.Before]; omega,
      by have := stand.placed.1.2.2.2; simp only [Lap.Before] at this ⊢; omega⟩,
    ⟨stand.placed.2.1.1, stand.within (Nat.le_refl _) (Nat.le_refl _)⟩, same ▸ stand.placed.2.2⟩, ?_⟩
  simp only [standing, situation, same]
  simp only [index, shift, ← stand.grown, ← trip.length_eq, trip.lap.joint, Nat.zero_mul,
    Int.sub_add_cancel]

theorem band {walkers : List Bool}
    (fits : M.FitsBand a b (walkers.count false) (walkers.count true)) :
    let on : Spot := { a with shift := a.shift + walkers.count false }
    let back : Spot := { b with shift := b.shift - walkers.count true }
    trip.Stand t on back ∧
    (M.band a b walkers).Leads trip.W M.G.allowance (trip.standing t a b)
      (trip.standing t on back) := by
  obtain ⟨early, late, sideA, sideB, room, left, on, back, levels⟩ := fits
  have middle := trip.valid.counts.2.2
  have legs : 0 ≤ a.leg ∧ 2 ≤ b.leg := by
    have := stand.placed.1.1; have := stand.placed.1.2.2.1; simp only at *; omega
  have far := stand.within stand.first.1 room
  have near := stand.within stand.second.1 stand.second.2.1
  have parts : b.shift * t = (b.shift - walkers.count true) * t + walkers.count true * t := by
    rw [← Nat.add_mul, Nat.sub_add_cancel left]
  have periods := Nat.dvd_sub stand.second.2.2.1 back
  obtain ⟨aligned, leads⟩ := band_leads (trip := trip) (a := a) (b := b) (t := t) (walkers := walkers)
    ⟨⟨legs.1, early⟩, legs.2, late⟩ ⟨sideA, sideB⟩
    ⟨Nat.dvd_mul_right_of_dvd stand.first.2.2.1 t, Nat.dvd_mul_right_of_dvd periods t, on, back⟩
      levels
    ⟨Nat.add_mul .. ▸ far, parts ▸ near⟩ (parts ▸ stand.placed.2.2)
  rw [← Nat.add_mul a.shift] at aligned leads
  rw [← parts] at leads
  exact ⟨⟨stand.grown,
    ⟨stand.first.1, room, Nat.dvd_add stand.first.2.2.1 on, (absurd sideA <| Nat.not_le.2 ·)⟩,
    ⟨stand.second.1, Nat.le_trans (Nat.sub_le ..) stand.second.2.1, periods,
    (absurd sideB <| Nat.not_le.2 ·)⟩,
    by simp only [Lap.Before]; omega, ⟨far, by simp only; omega⟩, aligned⟩, leads⟩

theorem leads (period : M.G.period ∣ M.width) {orders : List Order} {course : Course}
    (built : M.course orders a b = some course) :
    course.Leads trip.W M.G.allowance (trip.standing t a b)
      (trip.situation (M.start 2) (M.start 2)) := by
  have middle := trip.valid.counts.2.2
  induction orders generalizing a b course with
  | nil =>
    obtain ⟨ends, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 built
    simp [Course.Leads, Model.start, standing, Spot.moved, ends, stand.first.2.2.2 (by omega),
      stand.second.2.2.2 (by omega)]
  | cons order orders ih =>
  obtain (_ | _) | (_ | _) | walkers := order <;>
    simp only [Model.course, Option.ite_none_right_eq_some, Option.map_eq_some_iff] at built <;>
    obtain ⟨checks, built⟩ := built
  · obtain ⟨rest, built, rfl⟩ := built
    obtain ⟨stand, leads⟩ := stand.first_steps checks.1 checks.2
    exact ⟨_, leads, ih stand built⟩
  · obtain ⟨rest, built, rfl⟩ := built
    obtain ⟨leg, _ | index, shift⟩ := b
    · exact absurd checks.1 (Nat.lt_irrefl 0)
    obtain ⟨stand, leads⟩ := second_steps (b := ⟨leg, index, shift⟩) stand checks.2.1 checks.2.2
    exact ⟨_, leads, ih stand built⟩
  · exact (stand.first_crosses checks).2 ▸ ih (stand.first_crosses checks).1 built
  · exact (stand.second_crosses period checks).2 ▸ ih (stand.second_crosses period checks).1 built
  · obtain ⟨rest, built, rfl⟩ := built
    exact ⟨_, (stand.band checks).2, ih (stand.band checks).1 built⟩

end Stand

/-- If one of the model's boards has a rival, the search does not say that there is no lap. -/
theorem hasLap_sound (trip : Trip M) (grown : trip.grown = M.width * t)
    (period : M.G.period ∣ M.width) (orders : List Order) : M.hasLap orders ≠ some false := by
  intro none
  obtain ⟨course, built, none⟩ := Option.bind_eq_some_iff.1 none
  have early (n : Nat) : M.G.chart.middle < M.G.chart.length n :=
    Nat.lt_add_right _ trip.valid.counts.2.2
  have keeps (leg : Int) : M.Keeps (M.start leg) := by
    simp [Model.Keeps, Model.start, Nat.le_of_lt (early _)]
  have leads := Stand.leads ⟨grown, keeps 0, keeps 4,
    by simp [Placed, Model.start, Lap.Before, Nat.le_of_lt (early _), offset, Laps.offset]⟩
      period built
  have listed (leg : Int) : trip.lap.node leg M.G.chart.middle ∈ M.meetings leg :=
    let ⟨arc, mem, source, _⟩ := trip.lap.arc leg _ (early _)
    List.mem_map.2 ⟨arc, mem, source⟩
  have round := trip.lap.round 0 M.G.chart.middle
  rw [Int.zero_add] at round
  exact Course.hasLap_sound (leads.marked ∅)
    ⟨by simp [situation, Model.start, round.1], listed 0, by simp [situation, Model.start]⟩
    ⟨rfl, listed 2, by simp only [situation, Model.start]; omega⟩ none

end Trip

end Knight.Laps
