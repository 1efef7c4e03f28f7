import Knight.Fields.Moves

/-! # A cell's moves as a byte, and a cut's as an array of bytes -/

namespace Knight.Laps

open Fields

instance : LawfulBEq ByteArray where
  rfl := beq_self_eq_true (α := Array UInt8) _
  eq_of_beq same := ByteArray.ext (eq_of_beq (α := Array UInt8) same)

def bit (k : Code) : UInt8 := 1 <<< k.val.toUInt8

def has (byte : UInt8) : Codes := fun k => byte.toNat.testBit k

def pack (m : Codes) : UInt8 := codes.foldl (fun byte k => byte ||| if m k then bit k else 0) 0

@[simp] theorem has_and (a b : UInt8) (k : Code) : has (a &&& b) k = (has a k && has b k) := by
  simp [has]

@[simp] theorem has_or (a b : UInt8) (k : Code) : has (a ||| b) k = (has a k || has b k) := by
  simp [has]

@[simp] theorem has_zero : ∀ k, has 0 k = false := by decide

@[simp] theorem has_all : ∀ k, has 255 k = true := by decide

@[simp] theorem has_bit : ∀ j k, has (bit j) k = (k == j) := by decide

@[simp] theorem has_pack (m : Codes) : has (pack m) = m := by
  have each (l : List Code) (start : UInt8) (k : Code) :
      has (l.foldl (fun byte k => byte ||| if m k then bit k else 0) start) k =
        (has start k || k ∈ l && m k) := by
    induction l generalizing start with
    | nil => simp
    | cons j rest ih => rw [List.foldl_cons, ih]; split <;> simp <;> grind
  funext k
  simp [pack, each]

theorem byte_ext {a b : UInt8} (same : ∀ k, has a k = has b k) : a = b :=
  UInt8.eq_of_toBitVec_eq (BitVec.eq_of_getLsbD_eq fun i small => same ⟨i, small⟩)

@[simp] theorem and_all (a : UInt8) : a &&& 255 = a := byte_ext (by simp only [has_and]; simp)

/-- The same moves, with every code lessened by `by_`. -/
def turn (by_ : Code) (byte : UInt8) : UInt8 := pack fun k => has byte (k + by_)

/-- Some cells, each with those of its moves that are known. -/
abbrev Cut := List (Cell × UInt8)

def whole (cells : List Cell) : Cut := cells.map (·, 255)

/-- The **state** of a cut: which of its moves `J` uses. -/
def stateOf (cut : Cut) (J : Moves) : ByteArray :=
  ⟨(cut.map fun slot => pack (J slot.1) &&& slot.2).toArray⟩

theorem stateOf_get {cut : Cut} {J : Moves} {i : Nat} {slot : Cell × UInt8}
    (found : cut[i]? = some slot) : (stateOf cut J).get! i = pack (J slot.1) &&& slot.2 := by
  simp [stateOf, ByteArray.get!, found]

theorem stateOf_idxOf {cut : Cut} (J : Moves) {slot : Cell × UInt8} (mem : slot ∈ cut) :
    (stateOf cut J).get! (cut.idxOf slot) = pack (J slot.1) &&& slot.2 :=
  stateOf_get (by grind)

theorem pair_get {cells : List Cell} {J : Moves} {i : Nat} {c : Cell} (found : cells[i]? = some c) :
    (stateOf (whole cells) J).get! i = pack (J c) := by
  rw [stateOf_get (slot := (c, 255)) (by simp [whole, found]), and_all]

theorem stateOf_set (cut : Cut) (J : Moves) (i : Nat) (c : Cell) (known : UInt8) :
    stateOf (cut.set i (c, known)) J = (stateOf cut J).set! i (pack (J c) &&& known) := by
  simp [stateOf, ByteArray.set!]

end Knight.Laps
