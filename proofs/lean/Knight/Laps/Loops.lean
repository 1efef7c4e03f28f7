import Knight.ByField.Ring

/-!
# A closed tour has no short loop

An *arm* is a set of cells that a tour leaves only by two given moves. Arms join end to end, and
one that closes would hold the whole board. So it cannot meet only a few lines of the interior.
-/

namespace Knight.Laps

open Fields

/-- A move, with the cell that it leaves. -/
abbrev Dart := Cell × Code

def Dart.back (dart : Dart) : Dart := (next dart.1 dart.2, dart.2 + 4)

@[simp] theorem Dart.back_back (dart : Dart) : dart.back.back = dart := by simp [Dart.back]

/-- The moves with the codes 2 and 6 keep it. -/
def level (c : Cell) : Int := c.1 + 2 * c.2

/-- A cover of a square board that is straight in its *interior*, from some depth on. -/
structure World where
  shape : Shape
  (n depth : Nat)
  J : Moves
  covers : Covers n n J
  admitted : ByField.Admitted shape n n J
  straight : ∀ c, Deep n n depth c → ¬bends (J c)
  roomy : 2 * depth + 5 ≤ n

/-- A chord counts once at each of its ends, so this allows two chords. -/
def mostChordEnds := 4

namespace World

variable (W : World)

abbrev Inner (c : Cell) : Prop := Deep W.n W.n W.depth c

/-- An arm whose cells in the interior have these levels. -/
def ArmOn (levels : List Int) (a b : Dart) : Prop :=
  W.shape = .closed ∧ OnBoard W.n W.n a.1 ∧ OnBoard W.n W.n b.1 ∧ ∃ set : Cell → Prop, set a.1 ∧
    set b.1 ∧
    (∀ c, set c → W.Inner c → level c ∈ levels) ∧
    ∀ c k, W.J c k → set c → set (next c k) ∨ (c, k) = a ∨ (c, k) = b

def Arm (chords : Nat) (a b : Dart) : Prop :=
  ∃ levels : List Int, levels.length ≤ chords ∧ W.ArmOn levels a b

/-- The move by which the chord of this level enters the interior, at its upper end. -/
def chord (level : Int) : Dart :=
  let y := min (W.n - 1 - W.depth : Int) ((level - W.depth) / 2) + 1
  ((level - 2 * y, y), 2)

variable {W} {a b e : Dart} {c : Cell} {levels more : List Int} {m k : Nat}

theorem ArmOn.mono (arm : W.ArmOn levels a b) (part : levels ⊆ more) : W.ArmOn more a b :=
  let ⟨closed, onA, onB, set, hasA, hasB, few, sealed⟩ := arm
  ⟨closed, onA, onB, set, hasA, hasB, fun c mem inner => part (few c mem inner), sealed⟩

theorem ArmOn.join (one : W.ArmOn levels a b) (other : W.ArmOn levels b.back e) :
    W.ArmOn levels a e := by
  obtain ⟨closed, onA, -, S, hasA, hasB, fewS, sealedS⟩ := one
  obtain ⟨-, -, onE, T, hasBack, hasE, fewT, sealedT⟩ := other
  refine ⟨closed, onA, onE, fun c => S c ∨ T c, .inl hasA, .inr hasE,
    fun c mem => mem.elim (fewS c) (fewT c), fun c k used mem => ?_⟩
  have := sealedS c k used
  have := sealedT c k used
  have := next_back b.1 b.2
  simp only [Dart.back] at *
  grind

theorem armOn_cell (closed : W.shape = .closed) (on : OnBoard W.n W.n c) {i j : Code}
    (only : ∀ k, W.J c k → k = i ∨ k = j) (listed : W.Inner c → level c ∈ levels) :
    W.ArmOn levels (c, i) (c, j) :=
  ⟨closed, on, on, (· = c), rfl, rfl, fun _ eq => eq ▸ listed, by grind⟩

theorem Arm.symm (arm : W.Arm m a b) : W.Arm m b a :=
  let ⟨levels, few, closed, onA, onB, set, hasA, hasB, listed, sealed⟩ := arm
  ⟨levels, few, closed, onB, onA, set, hasB, hasA, listed, fun c k used mem =>
    (sealed c k used mem).imp_right Or.symm⟩

theorem Arm.mono (arm : W.Arm m a b) (le : m ≤ k) : W.Arm k a b :=
  arm.imp fun _ => And.imp_left (Nat.le_trans · le)

theorem Arm.join (one : W.Arm m a b) (other : W.Arm k b.back e) : W.Arm (m + k) a e :=
  let ⟨first, _, one⟩ := one
  let ⟨second, _, other⟩ := other
  ⟨first ++ second, by simp; omega, (one.mono (by simp)).join (other.mono (by simp))⟩

theorem Arm.not_closed (arm : W.Arm m a a.back) (few : m ≤ mostChordEnds) : False := by
  obtain ⟨levels, short, closed, on, -, set, has, hasBack, listed, sealed⟩ := arm
  have roomy := W.roomy
  have all := W.admitted closed set (fun c k used mem => by
    have := sealed c k used mem
    have := next_back a.1 a.2
    simp only [Dart.back] at *
    grind) a.1
  have many := List.Nodup.length_le_of_subset (l₂ := levels)
    (nodup_map (g := fun x : Nat => level (W.depth + x, W.depth)) (List.nodup_range (n := 5))
      (by simp only [level]; omega))
    (List.forall_mem_map.2 fun x mem => by
      have := List.mem_range.1 mem
      exact listed _ (all _ on (by simp only [OnBoard]; omega) has) (by omega))
  simp only [List.length_map, List.length_range, mostChordEnds] at *
  omega

theorem chord_eq (ring : ¬W.Inner c) (enters : W.Inner (next c 2)) : W.chord (level c) = (c, 2) := by
  have step : next c 2 = (c.1 + 2, c.2 + -1) := rfl
  simp only [chord, level, step, Prod.ext_iff, and_true] at *
  omega

/-- An arm that enters the interior at the lower end of a chord goes on to its upper end. -/
theorem ArmOn.along_chord (arm : W.ArmOn levels a (c, 6)) (used : W.J c 6)
    (enters : W.Inner (next c 6)) (listed : level c ∈ levels) :
    W.ArmOn levels a (W.chord (level c)).back := by
  induction far : c.1.toNat using Nat.strongRecOn generalizing c with | _ x ih =>
  have same (c : Cell) : level (next c 6) = level c := by simp only [level, next, dx, dy]; omega
  have on : OnBoard W.n W.n (next c 6) := by omega
  have straight : W.J (next c 6) = line 2 :=
    eq_line (k := 2) (W.covers.two _ on) (W.straight _ enters) ((W.covers.agrees c 6).trans used) rfl
  have longer := arm.join (e := (next c 6, 6))
    (armOn_cell (i := 2) arm.1 on (by rw [straight]; decide) fun _ => same c ▸ listed)
  by_cases inner : W.Inner (next (next c 6) 6)
  · exact same c ▸ ih _ (by have : (next c 6).1 = c.1 + -2 := rfl; omega)
      longer (by rw [straight]; rfl) inner
      (same c ▸ listed) rfl
  have last := chord_eq inner (by rwa [show next (next (next c 6) 6) 2 = _ from next_back _ 6])
  rw [same, same] at last
  rwa [last, show Dart.back (next (next c 6) 6, 2) = _ from Dart.back_back (next c 6, 6)]

theorem Arm.along_chord (arm : W.Arm m a (c, 6)) (used : W.J c 6) (enters : W.Inner (next c 6)) :
    W.Arm (m + 1) a (W.chord (level c)).back := by
  obtain ⟨levels, few, arm⟩ := arm
  exact ⟨level c :: levels, by simpa, (arm.mono (by simp)).along_chord used enters (.head _)⟩

end World

end Knight.Laps
