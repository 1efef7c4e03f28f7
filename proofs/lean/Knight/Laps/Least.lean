import Std.Data.HashMap.Lemmas

/-! # Tables of the least slack with which something is reached -/

namespace Knight.Laps

theorem foldl_keeps {α β : Type} {P : β → Prop} {f : β → α → β} (keeps : ∀ b a, P b → P (f b a))
    (l : List α) {b : β} (start : P b) : P (l.foldl f b) :=
  List.foldlRecOn l f start fun b holds a _ => keeps b a holds

theorem foldl_reaches {α β : Type} {P : β → Prop} {f : β → α → β} (keeps : ∀ b a, P b → P (f b a))
    {l : List α} {a : α} (mem : a ∈ l) (makes : ∀ b, P (f b a)) (b : β) : P (l.foldl f b) := by
  obtain ⟨before, after, rfl⟩ := List.append_of_mem mem
  rw [List.foldl_append, List.foldl_cons]
  exact foldl_keeps keeps after (makes _)

abbrev Least (κ : Type) [BEq κ] [Hashable κ] := Std.HashMap κ Nat

namespace Least

variable {κ : Type} [BEq κ] [Hashable κ]

/-- The key is listed with a slack of `most` or less. -/
def Has (table : Least κ) (key : κ) (most : Int) : Prop :=
  ∃ slack : Nat, table[key]? = some slack ∧ slack ≤ most

@[inline] def beats (table : Least κ) (key : κ) (slack : Nat) : Bool := table[key]?.any (· ≤ slack)

@[inline] def improve (table : Least κ) (key : κ) (slack : Nat) : Least κ :=
  if table.beats key slack then table else table.insert key slack

/-- Improves the table by a key and a slack for each item. -/
@[specialize] def addAll {α : Type} (table : Least κ) (items : List α) (key : α → κ)
    (slack : α → Nat) : Least κ :=
  items.foldl (fun table item => table.improve (key item) (slack item)) table

/-- The least table that holds `all`, and what `step` makes of any part of it. Only the `fresh` part
is not followed yet. -/
@[specialize] def saturate (step : Least κ → Option (Least κ)) (fresh all : Least κ) :
    Nat → Option (Least κ)
  | 0 => none
  | fuel + 1 =>
    if fresh.isEmpty then some all else (step fresh).bind fun stepped =>
    let found := stepped.toList.filter fun entry => !all.beats entry.1 entry.2
    saturate step (addAll ∅ found (·.1) (·.2)) (all.addAll found (·.1) (·.2)) fuel

variable {table : Least κ} {key : κ} {most : Int}

theorem Has.mono {more : Int} (has : table.Has key most) (le : most ≤ more) : table.Has key more :=
  has.imp fun _ both => ⟨both.1, Int.le_trans both.2 le⟩

theorem has_of_beats {slack : Nat} (beats : table.beats key slack) : table.Has key slack := by
  simpa [Least.beats, Has, Option.any_eq_true] using beats

variable [LawfulBEq κ]

theorem Has.listed (has : table.Has key most) :
    ∃ slack : Nat, (key, slack) ∈ table.toList ∧ slack ≤ most :=
  has.imp fun _ both => ⟨Std.HashMap.mem_toList_iff_getElem?_eq_some.2 both.1, both.2⟩

theorem Has.getD_le (has : table.Has key most) (other : Nat) :
    (table.getD key other : Nat) ≤ most := by
  obtain ⟨slack, found, le⟩ := has
  rwa [Std.HashMap.getD_eq_getD_getElem?, found]

theorem has_improve {new : κ} {slack : Nat} :
    (table.improve new slack).Has key most ↔ table.Has key most ∨ new = key ∧ slack ≤ most := by
  unfold improve
  split
  next beats =>
    exact ⟨.inl, fun either => either.elim id fun ⟨eq, le⟩ => eq ▸ (has_of_beats beats).mono le⟩
  next better =>
    simp only [beats, Option.any_eq_true, Has] at *
    grind

theorem has_addAll {α : Type} {items : List α} {keyOf : α → κ} {slack : α → Nat} :
    (table.addAll items keyOf slack).Has key most ↔
      table.Has key most ∨ ∃ item ∈ items, keyOf item = key ∧ slack item ≤ most := by
  induction items generalizing table with
  | nil => simp [addAll]
  | cons item rest ih => exact ih.trans (by simp [has_improve, or_assoc])

/-- A situation `s` is caught by a table that has one of its `keys` within its `slack`. If `step`
follows every change of situation, a saturated table that catches one catches the next. -/
theorem saturate_sound {σ : Type} {keys : σ → κ → Prop} {slack : σ → Int} {Next : σ → σ → Prop}
    {step : Least κ → Option (Least κ)} {fuel : Nat} {fresh all result : Least κ}
    (done : saturate step fresh all fuel = some result) :
    let Catches (table : Least κ) (s : σ) := ∃ key, keys s key ∧ table.Has key (slack s)
    (∀ table stepped s t, step table = some stepped → Next s t → Catches table s →
      Catches stepped t) →
    (∀ s t, Next s t → Catches all s → Catches fresh s ∨ Catches all t) →
    (∀ s, Catches all s → Catches result s) ∧ ∀ s t, Next s t → Catches result s →
      Catches result t := by
  intro Catches follows closed
  induction fuel generalizing fresh all with
  | zero => cases done
  | succ fuel ih =>
    unfold saturate at done
    split at done
    next empty =>
      cases done
      refine ⟨fun _ => id, fun s t next caught => (closed s t next caught).resolve_left ?_⟩
      rintro ⟨key, -, _, found, -⟩
      simp [Std.HashMap.getElem?_of_isEmpty empty] at found
    obtain ⟨stepped, eq, done⟩ := Option.bind_eq_some_iff.1 done
    refine (ih done ?_).imp_left fun more s ⟨key, fits, has⟩ =>
      more s ⟨key, fits, has_addAll.2 (.inl has)⟩
    rintro s t next ⟨key, fits, has⟩
    rcases has_addAll.1 has with old | new
    case inr => exact .inl ⟨key, fits, has_addAll.2 (.inr new)⟩
    rcases closed s t next ⟨key, fits, old⟩ with waiting | ⟨key, fits, has⟩
    case inr => exact .inr ⟨key, fits, has_addAll.2 (.inl has)⟩
    obtain ⟨key, fits, has⟩ := follows _ _ s t eq next waiting
    obtain ⟨least, mem, le⟩ := has.listed
    refine .inr ⟨key, fits, has_addAll.2 ?_⟩
    cases beats : all.beats key least
    · exact .inr ⟨_, List.mem_filter.2 ⟨mem, by simp [beats]⟩, rfl, le⟩
    · exact .inl ((has_of_beats beats).mono le)

end Least

end Knight.Laps
