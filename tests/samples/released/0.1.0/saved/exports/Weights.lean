import Knight.Potential

/-! Written by `destrier export-lean`. The proofs trust none of these numbers. -/

namespace Knight

def weights64 : Potential where
  scale := 1
  size := 4
  side := [[1, 1], [0, -1], [-1, 0], [0, 0]]
  corner := [
    [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]],
    [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]],
    [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]],
    [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]]

end Knight
