import Knight.Laps.Bytes
import Knight.Laps.Loops

/-!
# Paths, by the names of their ends

A name is a number. It means a true move only in a *frame*, which says how far each walker's true
cells are from those of the model board. Forgetting a path is always sound.
-/

namespace Knight.Laps

open Fields

/-- The offsets of the two walkers. -/
structure Frame where
  (first second : Cell)

def Frame.of (frame : Frame) (second : Bool) : Cell := if second then frame.second else frame.first

def plus (a b : Cell) : Cell := (a.1 + b.1, a.2 + b.2)

def Frame.add (frame by_ : Frame) : Frame :=
  ⟨plus frame.first by_.first, plus frame.second by_.second⟩

def Frame.neg (frame : Frame) : Frame :=
  ⟨(-frame.first.1, -frame.first.2), (-frame.second.1, -frame.second.2)⟩

inductive End
  /-- A move on the model board, and the walker whose offset applies. -/
  | move (second : Bool) (c : Cell) (k : Code)
  | chord (level : Int)
  deriving DecidableEq

def firstChord := 2 ^ 30

def End.numbered (number : Nat) : End :=
  if firstChord ≤ number then .chord (number - firstChord - 4096)
  else .move (number % 2 = 1) (number / 16 / 8192 - 2048,
    number / 16 % 8192 - 2048) (.ofNat 8 (number / 2))

/-- A name is twice an end's number, and 1 more for the way back. -/
def End.name (end_ : End) (backwards : Bool) : Option Nat :=
  let number := match end_ with
    | .move second c k => ((c.1 + 2048).toNat * 8192 + (c.2 + 2048).toNat) * 16 + 2 * k + second.toNat
    | .chord level => firstChord + (level + 4096).toNat
  if numbered number = end_ then some (2 * number + backwards.toNat) else none

@[inline] def opposite (name : Nat) : Nat := if name % 2 = 0 then name + 1 else name - 1

def World.dart (W : World) (frame : Frame) : End → Dart
  | .move second c k => (plus c (frame.of second), k)
  | .chord far => W.chord (far + level frame.first)

def World.meaning (W : World) (frame : Frame) (name : Nat) : Dart :=
  if name % 2 = 1
  then (W.dart frame (.numbered (name / 2))).back else W.dart frame (.numbered (name / 2))

structure Path where
  (one other chords : Nat)
  deriving DecidableEq, Hashable

def Path.Holds (W : World) (frame : Frame) (path : Path) : Prop :=
  W.Arm path.chords (W.meaning frame path.one) (W.meaning frame path.other)

/-- Keeps the paths in order, so that equal sets of them are equal lists. -/
def insertPath (a b chords : Nat) (paths : List Path) : List Path :=
  go ⟨min a b, max a b, chords⟩ paths
where go (path : Path) : List Path → List Path
  | [] => [path]
  | all@(first :: rest) => if first.one ≤ path.one then path :: all else first :: go path rest

/-- The name of a move of a ring cell, and 1 if it is a chord. -/
abbrev Sighting := Option (Nat × Nat)

/-- The far end of what a move leads to, and the other paths. A new move is its own far end. -/
@[inline] def follow (sighting : Sighting) (isNew : Bool) (paths : List Path) :
    Sighting × List Path :=
  match sighting with
  | none => (none, paths)
  | some (name, chords) =>
    if isNew then (sighting, paths) else
    let back := opposite name
    match paths.find? fun path => path.one == back || path.other == back with
    | none => (none, paths)
    | some path =>
      (some (if path.one = back then path.other else path.one, chords + path.chords),
        without path.one paths)
where without (one : Nat) : List Path → List Path
  | [] => []
  | path :: rest => if path.one = one then rest else path :: without one rest

/-- With a cell that has these two moves. It is `none` if a short loop closes. -/
@[inline] def withCell (one other : Sighting) (oneIsNew otherIsNew : Bool) (paths : List Path) :
    Option (List Path) :=
  let near := follow one oneIsNew paths
  if near.1.any fun a => other.any fun b =>
    a.1 == opposite b.1 && b.2 + a.2 ≤ mostChordEnds then none else
  let far := follow other otherIsNew near.2
  some <| match near.1, far.1 with
    | some a, some b =>
      if a.2 + b.2 + a.1 / (2 * firstChord) + b.1 / (2 * firstChord) ≤ mostChordEnds
      then insertPath a.1 b.1 (a.2 + b.2) far.2 else far.2
    | _, _ => far.2

/-- A cell of the ring: its place in its layer, and its moves by the scan's codes. -/
structure RingCell where
  place : Nat
  moves : Array Sighting

def lowCodes : Array Code := (Array.range 256).map fun byte => (codes.find? (has byte.toUInt8)).getD 0

def highCodes : Array Code :=
  (Array.range 256).map fun byte => (codes.reverse.find? (has byte.toUInt8)).getD 0

@[inline] def lowCode (byte : UInt8) : Code := lowCodes.getD byte.toNat 0

@[inline] def highCode (byte : UInt8) : Code := highCodes.getD byte.toNat 0

def RingCell.Holds (W : World) (frame : Frame) (pairs : ByteArray) (cell : RingCell) : Prop :=
  ∀ a b, cell.moves.getD (lowCode (pairs.get! cell.place)) none = some a →
    cell.moves.getD (highCode (pairs.get! cell.place)) none = some b →
      W.Arm (a.2 + b.2) (W.meaning frame a.1) (W.meaning frame b.1)

/-- Each cell comes with its new moves: those whose other end is still to be visited. -/
def withCells (pairs : ByteArray) : List (RingCell × UInt8) → List Path → Option (List Path)
  | [], paths => some paths
  | (cell, new) :: rest, paths =>
    let i := lowCode (pairs.get! cell.place)
    let j := highCode (pairs.get! cell.place)
    match withCell (cell.moves.getD i none) (cell.moves.getD j none) (new &&& bit i != 0)
      (new &&& bit j != 0) paths with
    | none => none
    | some paths => withCells pairs rest paths

/-- The name that means the same after the offsets have risen. -/
def renamed (by_ : Frame) (name : Nat) : Option Nat :=
  End.name (backwards := name % 2 = 1) <| match End.numbered (name / 2) with
    | .move second c k => .move second (plus c (by_.neg.of second)) k
    | .chord far => .chord (far - level by_.first)

def renamedPaths (by_ : Frame) (paths : List Path) : List Path :=
  paths.foldr (init := []) fun path rest =>
    match renamed by_ path.one, renamed by_ path.other with
    | some a, some b => insertPath a b path.chords rest
    | _, _ => rest

/-- The name of the move `k` from the model's cell `c`. A move within the ring is named from its
left end, and `owner` says of that end whose offset applies. -/
def sight (owner : Cell → Bool) (c : Cell) (k : Code) (entersInterior : Bool) : Sighting :=
  if entersInterior then
    if k = 2 ∨ k = 6 then ((End.chord (level c)).name (k = 6)).map (·, 1) else none
  else if k < 4 then ((End.move (owner c) c k).name false).map (·, 0)
  else ((End.move (owner (next c k)) (next c k) (k + 4)).name true).map (·, 0)

variable {W : World} {frame : Frame} {paths : List Path}

theorem meaning_name {end_ : End} {backwards : Bool} {name : Nat}
    (named : end_.name backwards = some name) :
    W.meaning frame name = if backwards then (W.dart frame end_).back else W.dart frame end_ := by
  obtain ⟨number, rfl, rfl⟩ : ∃ number, End.numbered number = end_ ∧
    2 * number + backwards.toNat = name := by
    simp only [End.name, Option.ite_none_right_eq_some, Option.some.injEq] at named
    exact ⟨_, named⟩
  cases backwards <;> simp [World.meaning, show (2 * number + 1) / 2 = number by omega]

theorem meaning_opposite (name : Nat) :
    W.meaning frame (opposite name) = (W.meaning frame name).back := by
  unfold opposite World.meaning
  split
  · rw [if_pos (by omega), if_neg (by omega), show (name + 1) / 2 = name / 2 by omega]
  · rw [if_neg (by omega), if_pos (by omega), show (name - 1) / 2 = name / 2 by omega, Dart.back_back]

abbrev AllHold (W : World) (frame : Frame) (paths : List Path) : Prop :=
  ∀ path ∈ paths, path.Holds W frame

theorem insertPath_holds {a b chords : Nat}
    (arm : W.Arm chords (W.meaning frame a) (W.meaning frame b)) (hold : AllHold W frame paths) :
    AllHold W frame (insertPath a b chords paths) := by
  have new : Path.Holds W frame ⟨min a b, max a b, chords⟩ := by
    rcases Nat.le_total a b with le | le
    · rwa [Nat.min_eq_left le, Nat.max_eq_right le]
    · rw [Nat.min_eq_right le, Nat.max_eq_left le]; exact arm.symm
  unfold insertPath
  fun_induction insertPath.go <;> simp_all [AllHold]

theorem follow_holds (hold : AllHold W frame paths) (sighting : Sighting) (isNew : Bool) :
    AllHold W frame (follow sighting isNew paths).2 ∧ ∀ far, (follow sighting isNew paths).1 =
      some far →
      ∃ near, sighting = some near ∧ ∀ m a, W.Arm (m + near.2) a (W.meaning frame near.1) →
        W.Arm (m + far.2) a (W.meaning frame far.1) := by
  have fewer (one : Nat) : AllHold W frame (follow.without one paths) := by
    fun_induction follow.without <;> simp_all [AllHold]
  rcases sighting with _ | ⟨name, chords⟩
  · exact ⟨hold, nofun⟩
  cases isNew
  case true => exact ⟨hold, fun far eq => ⟨far, eq, fun _ _ => id⟩⟩
  simp only [follow, Bool.false_eq_true, if_false]
  split
  · exact ⟨hold, nofun⟩
  next path found =>
  refine ⟨fewer _, ?_⟩
  rintro _ ⟨⟩
  refine ⟨_, rfl, fun m a arm => Nat.add_assoc .. ▸ arm.join ?_⟩
  have holds := hold path (List.mem_of_find?_eq_some found)
  have touches := List.find?_some found
  rw [← meaning_opposite]
  split
  next eq => exact eq ▸ holds
  next ne => exact (by simpa [ne] using touches : path.other = _) ▸ holds.symm

theorem withCell_holds {one other : Sighting} (hold : AllHold W frame paths)
    (cell : ∀ a b, one = some a → other = some b → W.Arm (a.2 + b.2) (W.meaning frame a.1)
      (W.meaning frame b.1))
    (oneIsNew otherIsNew : Bool) :
    ∃ after, withCell one other oneIsNew otherIsNew paths = some after ∧ AllHold W frame after := by
  obtain ⟨rest, near⟩ := follow_holds hold one oneIsNew
  obtain ⟨rest, far⟩ := follow_holds rest other otherIsNew
  have half (a b : Nat × Nat) (isA : (follow one oneIsNew paths).1 = some a) (isB : other = some b) :
      W.Arm (b.2 + a.2) (W.meaning frame b.1) (W.meaning frame a.1) :=
    let ⟨start, eq, longer⟩ := near a isA
    longer _ _ (Nat.add_comm .. ▸ (cell start b eq isB).symm)
  refine ⟨_, if_neg ?_, ?_⟩
  · simp only [Option.any_eq_true, Bool.and_eq_true, beq_iff_eq, decide_eq_true_eq]
    rintro ⟨a, isA, b, isB, eq, few⟩
    have loop := half a b isA isB
    rw [eq, meaning_opposite] at loop
    exact loop.not_closed few
  split
  case h_2 => exact rest
  next a b isA isB =>
  split
  case isFalse => exact rest
  obtain ⟨start, eq, longer⟩ := far b isB
  exact insertPath_holds (longer _ _ (Nat.add_comm .. ▸ (half a start isA eq).symm)) rest

theorem withCells_holds {pairs : ByteArray} {cells : List (RingCell × UInt8)}
    (hold : AllHold W frame paths) (true_ : ∀ cell ∈ cells, cell.1.Holds W frame pairs) :
    ∃ after, withCells pairs cells paths = some after ∧ AllHold W frame after := by
  induction cells generalizing paths with
  | nil => exact ⟨_, rfl, hold⟩
  | cons cell rest ih =>
    obtain ⟨after, eq, hold⟩ := withCell_holds hold (true_ cell (.head _))
      (cell.2 &&& bit (lowCode (pairs.get! cell.1.place)) != 0)
        (cell.2 &&& bit (highCode (pairs.get! cell.1.place)) != 0)
    simp only [withCells, eq]
    exact ih hold fun cell mem => true_ cell (.tail _ mem)

theorem meaning_renamed {by_ : Frame} {name new : Nat} (eq : renamed by_ name = some new) :
    W.meaning (frame.add by_) new = W.meaning frame name := by
  rw [meaning_name eq, World.meaning]
  simp only [decide_eq_true_eq]
  cases End.numbered (name / 2) with
  | chord far =>
    have : far - level by_.first + level (frame.add by_).first = far + level frame.first := by
      simp only [level, Frame.add, plus]; omega
    simp only [World.dart, this]
  | move second c k =>
    have : plus (plus c (by_.neg.of second)) ((frame.add by_).of second) =
      plus c (frame.of second) := by
      cases second <;> simp [plus, Frame.of, Frame.add, Frame.neg] <;> omega
    simp only [World.dart, this]

theorem renamedPaths_hold (hold : AllHold W frame paths) (by_ : Frame) :
    AllHold W (frame.add by_) (renamedPaths by_ paths) := by
  refine List.foldrRecOn (motive := AllHold W (frame.add by_)) paths _ nofun
    fun rest others path mem => ?_
  split
  case h_2 => exact others
  next a b isA isB =>
    exact insertPath_holds
      (by rw [meaning_renamed isA, meaning_renamed isB]; exact hold path mem) others

theorem sight_sound {owner : Cell → Bool} {c offset : Cell} {k : Code} {enters : Bool}
    {seen : Nat × Nat} (sighted : sight owner c k enters = some seen)
    (owns : ∀ c, frame.of (owner c) = offset) (aligned : level offset = level frame.first)
    (ring : ¬W.Inner (plus c offset)) (used : W.J (plus c offset) k)
    (inner : enters → W.Inner (next (plus c offset) k)) {m : Nat} {a : Dart}
    (arm : W.Arm m a (plus c offset, k)) :
    W.Arm (m + seen.2) a (W.meaning frame seen.1) := by
  have true_ : level c + level frame.first = level (plus c offset) := by
    rw [← aligned]; simp only [level, plus]; omega
  unfold sight at sighted
  split at sighted <;> split at sighted
  case isTrue.isFalse => cases sighted
  all_goals
    obtain ⟨name, named, rfl⟩ := Option.map_eq_some_iff.1 sighted
    simp only [meaning_name named, World.dart, owns, true_]
  next enters either =>
    rcases either with rfl | rfl
    · exact (World.chord_eq ring (inner enters) ▸ arm.mono (Nat.le_succ m) : W.Arm _ a (W.chord _))
    · exact arm.along_chord used (inner enters)
  · exact arm
  · rwa [if_pos trivial, show plus (next c k) offset = next (plus c offset)
      k by simp only [plus, next]; congr 1 <;> omega,
      show Dart.back (next (plus c offset) k, k + 4) = _ from Dart.back_back (plus c offset, k)]

theorem codes_of_pair {m : Codes} (two : IsPair m) (k : Code) :
    m k ↔ k = lowCode (pack m) ∨ k = highCode (pack m) := by
  have small := (pack m).toNat_lt
  simp only [lowCode, highCode, lowCodes, highCodes, Array.getD_eq_getD_getElem?, Array.getElem?_map,
    Array.getElem?_range, if_pos small, Option.map_some, Option.getD_some, Nat.toUInt8,
      UInt8.ofNat_toNat, has_pack]
  clear small
  obtain ⟨i, j, ne, rfl⟩ := two
  revert i j k; decide +kernel

end Knight.Laps
