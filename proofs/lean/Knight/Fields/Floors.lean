import Knight.Fields.Layers
import Knight.Kernel.Tables

/-! # A corner's floor, with each patch of the field worked out once -/

namespace Knight.Fields.Layout

open Motion (left right shift)

def quickCornerFloor (L : Layout) (F : Moves) : Int :=
  let own := patch F
  let columns : List Int := (List.range (2 * L.size + 5)).map fun x : Nat => x - L.size - 2
  let bottom := Kernel.Memo.over columns fun x => patch ((shift (x, 0)).pull F)
  let upright := Kernel.Memo.over columns fun x => patch ((shift (x, 0)).pull ((right 0).pull F))
  sum (board L.size L.size) fun c => leastCharge L.scale (L.fixed F c) fun k =>
    layer (fun c => c.1 < L.size ∧ c.2 < L.size) (L.cornerEntry own) c k +
      layer (·.2 < L.size) (fun c => L.sideEntry (bottom.get c.1) c.2) c k +
      (left 0).pull (layer (·.2 < L.size) fun c => L.sideEntry (upright.get c.1) c.2) c k

@[simp] theorem quickCornerFloor_eq (L : Layout) (F : Moves) :
    L.quickCornerFloor F = L.cornerFloor F := by
  simp only [quickCornerFloor, Kernel.Memo.get_eq]
  rfl

end Knight.Fields.Layout
