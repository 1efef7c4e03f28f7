import Knight.Rectangle.Motion
import Knight.Rectangle.Sites

/-! # What the rule `symmetry` has to confirm of a motion, once for a whole refutation -/

namespace Knight.Rectangle

open Kernel

variable {w h : Nat} {shape : Shape} {bound : Option Int} (g : Motion w h)
  (d : Declarations (question shape w h bound))

/-- Each state of each cell has the same value as its image. -/
def keepsValues (value : Cell → State → Nat) : Bool :=
  (board w h).all fun c =>
    let (image, ends, imageEnds) := (g.forth c, neighbours w h c, neighbours w h (g.forth c))
    (pairs w h c).all fun (a, b) =>
      value c (pairState ends a c b) ==
        value image (pairState imageEnds (g.forth a) image (g.forth b))

/-- The node of the same tally whose terms are exactly the images of this one's. -/
def imageNode (n : Nat) : Option Nat :=
  let images := (d.node n).terms.map g.forth
  (List.range d.nodes.size).find? fun other =>
    (d.node other).tally == (d.node n).tally && (d.node other).terms.isPerm images

def checkMotion : Bool :=
  d.order.all (fun n => (imageNode g d n).isSome) &&
    (d.order.map fun n => (d.node n).tally).eraseDups.all fun t => keepsValues g (d.tally t).value

def imagePairs : List (Nat × Nat) := d.order.map fun n => (n, (imageNode g d n).getD 0)

variable {g d}

theorem value_pull {value : Cell → State → Nat} (checked : keepsValues g value)
    (factor : TwoFactor w h) {c : Cell} (site : c ∈ board w h) :
    value c ((solution (g.pull factor)).state c) =
      value (g.forth c) ((solution factor).state (g.forth c)) := by
  simp only [keepsValues, List.all_eq_true, beq_iff_eq] at checked
  rcases mem_pairs (g.pull factor) (mem_board.1 site) with mem | mem
  · simpa only [solution, Motion.pull, g.forth_back] using checked c site _ mem
  · simp only [solution, pairState_comm _ (TwoFactor.one _ _)]
    simpa only [Motion.pull, g.forth_back] using checked c site _ mem

theorem motion_sound (valid : d.Valid) (checked : checkMotion g d) :
    d.Mirrors (imagePairs g d) := by
  simp only [checkMotion, Bool.and_eq_true, List.all_eq_true, List.mem_eraseDups] at checked
  refine ⟨by simp [imagePairs, Function.comp_def], ?_⟩
  rintro _ ⟨⟨factor, admitted, rfl⟩, cheap⟩
  refine ⟨solution (g.pull factor),
    ⟨⟨_, fun closed => g.connected_pull factor (admitted closed), rfl⟩, ?_⟩, fun pair mem => ?_⟩
  · rwa [cost_solution, g.turns_pull, ← cost_solution]
  obtain ⟨n, ordered, rfl⟩ := List.mem_map.1 mem
  obtain ⟨image, found⟩ := Option.isSome_iff_exists.1 (checked.1 n ordered)
  have same := List.find?_some found
  simp only [Bool.and_eq_true, beq_iff_eq, List.isPerm_iff] at same
  simp only [found, Option.getD_some, Declarations.value, same.1, sum_perm same.2, sum_map]
  exact sum_congr fun c term => congrArg Nat.cast <|
    value_pull (checked.2 _ (List.mem_map_of_mem ordered)) factor ((valid n).2.1 c term)

end Knight.Rectangle
