import Knight.ByField.Cases
import Knight.Fields.Bound
import Knight.Laps.Course
import Knight.Laps.Join

/-!
# From the sizes of a claim to finitely many searches

A *job* is a field, some boards and a bound. Each is beaten by a negative allowance or by the
walkers, and finitely many jobs serve every field on every board of a progression.
-/

namespace Knight.Laps

open Fields
open ByField (symmetry Admitted Forcing)

/-- The certificate's weights, once their own checks have passed. -/
structure Setting where
  shape : Shape
  claim : Fields.Claim
  chart : Chart
  pays : claim.Pays
  closed : ∀ f, isClosed claim.patterns f
  valid : chart.Valid
  layout : chart.layout = claim.layout

/-- Under the field with this patch, no cover of size `n + width * t` is below 8n - `constant`. -/
structure Job where
  (field n width : Nat)
  constant : Int
  deriving DecidableEq, Hashable

/-- What a graph depends on. -/
structure Case where
  /-- The patches of the four views, anticlockwise. -/
  views : List Nat
  (period last allowance : Nat)
  deriving DecidableEq, Hashable

namespace Setting

variable (S : Setting)

def field (key : Nat) : Pattern := (S.claim.patterns.find? (patch ·.moves == key)).getD ⟨#[]⟩

def floor (key : Nat) : Int := S.claim.layout.quickCornerFloor (S.field key).moves

def Beats (job : Job) : Prop :=
  ∀ t F J, let n := job.n + job.width * t
    Listed S.claim.patterns F → patch F = job.field → Follows n n S.claim.layout.depth J F →
      Admitted S.shape n n J → 8 * n ≤ turns n n J + job.constant

/-- A scan of one field. -/
structure Scanned where
  (field period allowance : Nat)
  leg : Leg
  made : ∃ stages, scan S.chart (S.field field).moves period allowance = some stages ∧
    leg = .of S.chart period stages

/-- The graph of a case, of which every rival is a lap. -/
structure Mapped (case : Case) where
  atlas : Atlas
  depth : Nat
  fits : atlas = .of atlas.G ∧ atlas.G.chart = S.chart ∧ atlas.G.period = case.period ∧
    depth ≤ S.claim.layout.depth ∧ atlas.G.isQuiet depth
  lap : ∀ n F J, Listed S.claim.patterns F → Periodic case.period F → 0 < case.period →
    case.views = (List.range 4).map (fun i : Nat => patch (view n i F)) →
    case.last = S.chart.stage case.period (S.chart.length n) →
    Rival S.chart.layout n case.allowance F J → Nonempty (Lap atlas.G n J)

/-- The four scans are of the case's views, and allow enough. -/
abbrev Serve (scans : Nat → S.Scanned) (case : Case) : Prop :=
  ∀ i < 4, case.views[i]? = some (scans i).field ∧ (scans i).period = case.period ∧
    case.allowance ≤ (scans i).allowance

def graph (scans : Nat → S.Scanned) (case : Case) : Graph :=
  (join S.chart case.period case.allowance case.last fun i => (scans i).leg).prune

end Setting

def Job.views (job : Job) (P : Pattern) : List Nat :=
  (List.range 4).map fun i : Nat => patch (view job.n i P.moves)

/-- The most slack that a rival can have. -/
def Job.allowance (job : Job) (L : Layout) (floor : Nat → Int) (P : Pattern) : Int :=
  L.scale * (16 * L.size - job.constant - 1) - sum (job.views P) floor

def Job.case (job : Job) (chart : Chart) (P : Pattern) (allowance : Nat) : Case :=
  ⟨job.views P, P.period, chart.stage P.period (chart.length job.n), allowance⟩

/-- The least size, and the width of the bands, with which the size `n` is searched. -/
def boardOf (L : Layout) (step width n : Nat) : Nat × Nat :=
  if n < 4 * L.size ∨ step = 0 ∧ n < 4 * L.size + width then (n, 0)
  else (4 * L.size + (n - 4 * L.size) % width, width)

/-- The sizes `first + step * t`, on which no cover is to have fewer than 8n - `constant` turns. -/
structure Sizes where
  (first step band : Nat)
  constant : Int

def Sizes.boards (sizes : Sizes) (L : Layout) (period : Nat) : List (Nat × Nat) :=
  let width := Nat.lcm sizes.band (2 * period)
  ((List.range (4 * L.size + width)).map fun t =>
    boardOf L sizes.step width (sizes.first + sizes.step * t)).eraseDups

def image (n : Nat) (f : Facing) (P : Pattern) : Moves := (symmetry n n f).pull P.moves

/-- On each board, each field has an image whose job is `beaten`. -/
def Sizes.areServed (sizes : Sizes) (claim : Fields.Claim) (beaten : Job → Bool) : Bool :=
  claim.patterns.all fun P => (sizes.boards claim.layout P.period).all fun (n, width) =>
    Facing.all.any fun f => beaten ⟨patch (image n f P), n, width, sizes.constant⟩

variable {S : Setting} {F J : Moves} {job : Job} {n p width : Nat}

theorem symmetry_grown (periodic : Periodic p F) (divides : p ∣ width) (t : Nat) (f : Facing) :
    (symmetry (n + width * t) (n + width * t) f).pull F = (symmetry n n f).pull F := by
  obtain ⟨q, rfl⟩ := divides
  have same : ((n + p * q * t : Nat) - 1 : Int) % p = (n - 1 : Int) % p := by
    rw [← Int.add_mul_emod_self_left (n - 1) p (q * t)]; congr 1; grind
  exact periodic.pull_eq f
    ⟨by simp only; split <;> simp only [same], by simp only; split <;> simp only [same]⟩

theorem view_grown (periodic : Periodic p F) (divides : p ∣ width) (t : Nat) (leg : Int) :
    view (n + width * t) leg F = view n leg F := by
  have same := symmetry_grown (n := n) periodic divides t
  unfold view corner
  (repeat' split)
  · rfl
  · exact same ⟨true, true, false⟩
  · exact same ⟨false, true, true⟩
  · exact same ⟨true, false, true⟩

theorem views_eq (n : Nat) (F : Moves) :
    views n F = [view n 0 F, view n 3 F, view n 2 F, view n 1 F] := by
  have last : turned n F = view n 3 F := by rw [← turned_view n 3, ← view_mod]; simp
  rw [views, last, show turned n (view n 3 F) = _ from turned_view n 2 F,
    show turned n (view n 2 F) = _ from turned_view n 1 F, view_zero]

theorem Sizes.boards_cover (sizes : Sizes) (L : Layout) (positive : 0 < sizes.band ∧ 0 < p)
    (t : Nat) :
    ∃ board ∈ sizes.boards L p, p ∣ board.2 ∧
      ∃ u, sizes.first + sizes.step * t = board.1 + board.2 * u := by
  have wide : 0 < Nat.lcm sizes.band (2 * p) := Nat.lcm_pos positive.1 (by omega)
  have divides : p ∣ Nat.lcm sizes.band (2 * p) :=
    Nat.dvd_trans (Nat.dvd_mul_left p 2) (Nat.dvd_lcm_right ..)
  simp only [Sizes.boards, List.mem_eraseDups, List.mem_map, List.mem_range]
  generalize Nat.lcm sizes.band (2 * p) = width at *
  refine ⟨boardOf L sizes.step width (sizes.first + sizes.step * t), ?_, ?_⟩
  · induction t using Nat.strongRecOn with | _ t ih =>
    by_cases early : t < 4 * L.size + width
    · exact ⟨t, early, rfl⟩
    obtain ⟨s, rfl⟩ : ∃ s, t = s + width := ⟨t - width, by omega⟩
    refine (ih s (by omega)).imp fun _ => And.imp_right (Eq.trans · ?_)
    rcases Nat.eq_zero_or_pos sizes.step with zero | some
    · simp only [zero, Nat.zero_mul]
    have := Nat.le_mul_of_pos_left s some
    rw [boardOf, boardOf, Nat.mul_add, if_neg (by omega), if_neg (by omega),
      ← Nat.add_mul_mod_self_right _ sizes.step width]
    congr 3; omega
  unfold boardOf
  split
  · exact ⟨Nat.dvd_zero _, 0, rfl⟩
  have := Nat.mod_add_div (sizes.first + sizes.step * t - 4 * L.size) width
  exact ⟨divides, (sizes.first + sizes.step * t - 4 * L.size) / width, by simp only; omega⟩

namespace Setting

theorem field_patch (listed : Listed S.claim.patterns F) : (S.field (patch F)).moves = F := by
  unfold field
  cases found : S.claim.patterns.find? (patch ·.moves == patch F) with
  | none => obtain ⟨P, mem, rfl⟩ := listed; simpa using List.find?_eq_none.1 found P mem
  | some P =>
    exact Listed.eq_of_patch S.pays.distinct ⟨P, List.mem_of_find?_eq_some found, rfl⟩ listed
      (by simpa using List.find?_some found)

theorem listed_view (listed : Listed S.claim.patterns F) (n : Nat) (leg : Int) :
    Listed S.claim.patterns (view n leg F) :=
  listed.pull _ (S.closed _)

/-- Steps 3 and 4. -/
theorem graph_sound {scans : Nat → S.Scanned} {case : Case} (serve : S.Serve scans case) (n : Nat)
    (F J : Moves) (listed : Listed S.claim.patterns F) (periodic : Periodic case.period F)
    (positive : 0 < case.period)
    (views : case.views = (List.range 4).map fun i : Nat => patch (view n i F))
    (last : case.last = S.chart.stage case.period (S.chart.length n))
    (rival : Rival S.chart.layout n case.allowance F J) :
    Nonempty (Lap (S.graph scans case) n J) := by
  refine (last ▸ join_sound S.valid rival positive fun i small => ?_ :
    Nonempty (Lap (join S.chart case.period case.allowance case.last fun i => (scans i).leg)
      n J)).elim (⟨·.prune⟩)
  obtain ⟨field, period, enough⟩ := serve i small
  obtain ⟨stages, scanned, leg⟩ := (scans i).made
  simp only [views, List.getElem?_map, List.getElem?_range small, Option.map_some,
    Option.some.injEq] at field
  rw [← field, field_patch (listed_view listed ..), period] at scanned
  exact ⟨stages, period ▸ leg, fun s => scan_sound S.valid (rival.view i) (by omega) positive
    (fun x => (periodic.pull _).pull_eq _ ⟨by simp, rfl⟩) scanned⟩

/-- Step 2. -/
theorem slack_le (large : 2 * S.claim.layout.size ≤ job.n)
    (period : (S.field job.field).period ∣ job.width) {t : Nat} (listed : Listed S.claim.patterns F)
    (key : patch F = job.field) :
    let n := job.n + job.width * t
    Follows n n S.claim.layout.depth J F → turns n n J + job.constant < 8 * n →
    sum (board n n) (S.claim.layout.slack n F J) ≤ job.allowance S.claim.layout S.floor
      (S.field job.field) := by
  intro n follows cheap
  have pays := S.pays.sum_slack (n := n) (by omega) listed follows
  have same := key ▸ field_patch listed
  have grown := view_grown (n := job.n) (same ▸ (S.field job.field).periodic) period t
  have := Int.mul_le_mul_of_nonneg_left (show (turns n n J - 8 * n + 16 * S.claim.layout.size : Int) ≤
    16 * S.claim.layout.size - job.constant - 1 by omega) (Int.natCast_nonneg S.claim.layout.scale)
  simp only [views_eq, sum_cons, sum_nil, n, grown] at pays this
  simp only [Job.allowance, Job.views, same, sum_map, floor, field_patch (listed_view listed ..),
    Layout.quickCornerFloor_eq, show List.range 4 = [0, 1, 2, 3] from rfl, sum_cons, sum_nil,
      Int.cast_ofNat_Int, n]
  omega

theorem beats_of_negative (large : 2 * S.claim.layout.size ≤ job.n)
    (period : (S.field job.field).period ∣ job.width)
    (negative : job.allowance S.claim.layout S.floor (S.field job.field) < 0) : S.Beats job := by
  intro t F J n listed key follows _
  refine Decidable.byContradiction fun cheap => ?_
  have := slack_le large period listed key follows (Int.not_le.1 cheap)
  have := Layout.sum_slack_nonneg (by omega) follows
  simp only [n] at *; omega

def Mapped.model {case : Case} (mapped : S.Mapped case) (job : Job) : Model :=
  ⟨mapped.atlas, S.shape, job.n, job.width, mapped.depth⟩

/-- Steps 5 and 6. -/
theorem Mapped.sound {case : Case} (mapped : S.Mapped case)
    (large : 2 * S.claim.layout.size + 10 ≤ job.n) (period : (S.field job.field).period ∣ job.width)
    (own : case = job.case S.chart (S.field job.field) case.allowance)
    (enough : job.allowance S.claim.layout S.floor (S.field job.field) ≤ case.allowance)
    {orders : List Order} (none : (mapped.model job).hasLap orders = some false) : S.Beats job := by
  intro t F J n listed key follows admitted
  refine Decidable.byContradiction fun cheap => ?_
  have within := slack_le (by omega) period listed key follows (Int.not_le.1 cheap)
  have same := key ▸ field_patch listed
  have periodic := same ▸ (S.field job.field).periodic
  obtain ⟨atlas, chart, repeats, shallow, quiet⟩ := mapped.fits
  have layout : mapped.atlas.G.chart.layout = S.claim.layout := chart ▸ S.layout
  have size : S.claim.layout.size = S.claim.layout.depth + 2 := rfl
  have periods : case.period = (S.field job.field).period := congrArg Case.period own
  obtain ⟨lap⟩ := mapped.lap n F J listed (periods ▸ periodic)
    (by rw [periods, Pattern.period]; omega)
    (by rw [own]; simp only [Job.case, Job.views, same, n, view_grown periodic period])
    (by
      obtain ⟨q, whole⟩ := Nat.dvd_mul_right_of_dvd period t
      rw [own]
      simp only [Job.case, Chart.stage, Chart.length, S.layout, Nat.not_lt.2 (Nat.le_add_right _ _),
        if_false, Nat.add_sub_cancel_left]
      rw [← Nat.add_mul_mod_self_left _ _ q]; congr 2; omega)
    (S.layout ▸ ⟨by omega, follows, Int.le_trans within enough⟩)
  have straight (c : Cell) (deep : Deep n n mapped.depth c) : ¬bends (J c) := by
    by_cases inner : Deep n n S.claim.layout.depth c
    · rw [follows.deep c inner, ← same]; exact (line_straight _).2
    · exact lap.straight (chart ▸ S.valid) (by rw [layout]; omega) quiet deep (layout ▸ inner)
  exact Trip.hasLap_sound (M := mapped.model job) (t := t)
    ⟨⟨S.shape, n, mapped.depth, J, follows.toCovers, admitted, straight, by omega⟩, lap,
      job.width * t, rfl, rfl,
        ⟨rfl, (layout ▸ shallow : mapped.depth ≤ mapped.atlas.G.chart.layout.depth)⟩, atlas,
      (chart ▸ S.valid : mapped.atlas.G.chart.Valid),
        (layout ▸ large : 2 * mapped.atlas.G.chart.layout.size + 10 ≤ _)⟩
    rfl (repeats ▸ periods ▸ period : mapped.atlas.G.period ∣ _) orders none

/-- **The theorem.** `least` is the least constant of all the sizes that share this forcing. -/
theorem sound {forcing : Forcing} {least : Int} (valid : forcing.Valid (least + 1))
    (same : forcing.patterns = S.claim.patterns ∧ forcing.depth = S.claim.layout.depth)
    {sizes : Sizes}
    (fits : S.claim.constant ≤ least + 4 ∧ least ≤ sizes.constant ∧
      2 * forcing.depth + 20 ≤ sizes.first ∧ 0 < sizes.band)
    {beaten : Job → Bool} (beats : ∀ job, beaten job → S.Beats job)
    (served : sizes.areServed S.claim beaten) (t k : Nat)
    (attains : S.shape.Attains (sizes.first + sizes.step * t) (sizes.first + sizes.step * t) k) :
    8 * (sizes.first + sizes.step * t : Nat) ≤ k + sizes.constant := by
  have size : S.claim.layout.size = S.claim.layout.depth + 2 := rfl
  obtain ⟨factor, admits, rfl⟩ := attains.as_factor
  have covers := covers_movesOf factor
  have admitted := ByField.admitted_movesOf admits
  rw [← turns_movesOf]
  generalize movesOf factor = J at *
  refine Decidable.byContradiction fun cheap => ?_
  obtain ⟨-, _, ⟨P, mem, rfl⟩, follows⟩ := valid.sound (by omega)
    (fun _ J F listed follows => by
      have := S.pays.bound (by omega) (same.1 ▸ listed) (same.2 ▸ follows)
      omega)
    covers (by omega)
  rw [same.1] at mem
  obtain ⟨⟨n, width⟩, listed, divides, u, eq⟩ := sizes.boards_cover S.claim.layout (p := P.period)
    ⟨fits.2.2.2, by unfold Pattern.period; omega⟩ t
  obtain ⟨f, -, found⟩ :=
    List.any_eq_true.1 (List.all_eq_true.1 (List.all_eq_true.1 served P mem) _ listed)
  rw [eq] at follows admitted cheap
  have keeps := ByField.symmetry_keeps (w := n + width * u) (f := f) fun _ => rfl
  have := beats _ found u _ _ (Listed.pull ⟨P, mem, rfl⟩ _ (S.closed _))
    (congrArg patch (symmetry_grown P.periodic divides u f))
    (ByField.follows_symmetry (fun _ => rfl) (same.2 ▸ follows)) (admitted.pull keeps)
  exact cheap (keeps.turns_eq J ▸ this)

end Setting

end Knight.Laps
