import Knight.Cycles

/-! # The symmetries of a rectangle take 2-factors to 2-factors, and keep turns and connection -/

namespace Knight.Rectangle

structure Motion (w h : Nat) where
  forth : Cell → Cell
  back : Cell → Cell
  back_forth : ∀ c, back (forth c) = c
  forth_back : ∀ c, forth (back c) = c
  onBoard : ∀ c, OnBoard w h (forth c) ↔ OnBoard w h c
  moves : ∀ a b, KnightMove (forth a) (forth b) ↔ KnightMove a b
  turns : ∀ a b c, IsTurn (forth a) (forth b) (forth c) ↔ IsTurn a b c

namespace Motion

variable {w h : Nat}

def flipX : Motion w h where
  forth c := (w - 1 - c.1, c.2)
  back c := (w - 1 - c.1, c.2)
  back_forth c := by simp [Int.sub_sub_self]
  forth_back c := by simp [Int.sub_sub_self]
  onBoard c := by simp only [OnBoard]; omega
  moves a b := by
    simp only [KnightMove, show (w - 1 - b.1 - (w - 1 - a.1)).natAbs = (b.1 - a.1).natAbs by omega]
  turns a b c := by simp only [IsTurn]; omega

def flipY : Motion w h where
  forth c := (c.1, h - 1 - c.2)
  back c := (c.1, h - 1 - c.2)
  back_forth c := by simp [Int.sub_sub_self]
  forth_back c := by simp [Int.sub_sub_self]
  onBoard c := by simp only [OnBoard]; omega
  moves a b := by
    simp only [KnightMove, show (h - 1 - b.2 - (h - 1 - a.2)).natAbs = (b.2 - a.2).natAbs by omega]
  turns a b c := by simp only [IsTurn]; omega

def transpose (square : w = h) : Motion w h where
  forth c := (c.2, c.1)
  back c := (c.2, c.1)
  back_forth _ := rfl
  forth_back _ := rfl
  onBoard c := by simp only [OnBoard]; omega
  moves a b := by simp only [KnightMove, and_comm, or_comm]
  turns a b c := by simp only [IsTurn, and_comm]

def andThen (f g : Motion w h) : Motion w h where
  forth c := g.forth (f.forth c)
  back c := f.back (g.back c)
  back_forth c := by rw [g.back_forth, f.back_forth]
  forth_back c := by rw [f.forth_back, g.forth_back]
  onBoard c := (g.onBoard _).trans (f.onBoard c)
  moves a b := (g.moves _ _).trans (f.moves a b)
  turns a b c := (g.turns _ _ _).trans (f.turns a b c)

variable (g : Motion w h) (factor : TwoFactor w h)

theorem eq_back {a b : Cell} : a = g.back b ↔ g.forth a = b :=
  ⟨fun eq => eq ▸ g.forth_back b, fun eq => eq ▸ (g.back_forth a).symm⟩

theorem onBoard_back {c : Cell} (on : OnBoard w h c) : OnBoard w h (g.back c) :=
  (g.onBoard _).1 (by rwa [g.forth_back])

/-- The 2-factor that does at each cell what this one does at its image. -/
def pull : TwoFactor w h where
  one c := g.back (factor.one (g.forth c))
  other c := g.back (factor.other (g.forth c))
  different a on := by
    rw [ne_eq, g.eq_back, g.forth_back]
    exact factor.different _ ((g.onBoard a).2 on)
  joined a on b joined := by
    simp only [g.eq_back] at joined ⊢
    rw [← g.onBoard, ← g.moves]
    exact factor.joined _ ((g.onBoard a).2 on) _ joined

theorem board_perm : ((board w h).map g.forth).Perm (board w h) := by
  refine (List.perm_ext_iff_of_nodup ?_ (nodup_board w h)).2 fun c => ?_
  · exact List.pairwise_map.2 <| (nodup_board w h).imp fun ne eq =>
      ne (by rw [g.eq_back.2 eq, g.back_forth])
  · simp only [List.mem_map, mem_board]
    exact ⟨fun ⟨a, on, eq⟩ => eq ▸ (g.onBoard a).2 on,
      fun on => ⟨_, g.onBoard_back on, g.forth_back c⟩⟩

theorem turns_pull : (g.pull factor).turns = factor.turns := by
  rw [TwoFactor.turns, TwoFactor.turns]
  refine .trans ?_ (g.board_perm.countP_eq _)
  rw [List.countP_map]
  refine List.countP_congr fun c _ => ?_
  rw [Function.comp, decide_eq_true_iff, decide_eq_true_iff, ← g.turns]
  simp only [pull, g.forth_back]

theorem connected_pull (connected : factor.Connected) : (g.pull factor).Connected := by
  intro inside keeps a b onA onB start
  have := connected (fun c => inside (g.back c))
    (fun c e on joined => keeps _ _ (g.onBoard_back on)
      (by simpa only [TwoFactor.Joins, pull, g.eq_back, g.forth_back] using joined))
    _ _ ((g.onBoard a).2 onA) ((g.onBoard b).2 onB)
  simp only [g.back_forth] at this
  exact this start

end Motion

end Knight.Rectangle
