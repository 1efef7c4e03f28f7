import Knight.Definitions

/-!
# What the checker can say

The program prints a statement only from a `Proved`, which cannot be made without a proof. So no
mistake in reading a certificate can make it print something false. A reader should confirm that
`words` says what `Holds` means.
-/

namespace Knight

inductive Shape
  | closed
  | twoFactor
  deriving DecidableEq

/-- Some closed tour, or some 2-factor, of the `w × h` board has exactly `k` turns. -/
def Shape.Attains (w h k : Nat) : Shape → Prop
  | closed => ∃ tour : ClosedTour w h, tour.turns = k
  | twoFactor => ∃ factor : TwoFactor w h, factor.turns = k

inductive Statement
  | witness (shape : Shape) (w h turns : Nat)
  | atLeast (shape : Shape) (w h bound : Nat)
  | impossible (shape : Shape) (w h : Nat)
  | allSizes (first constant : Nat)
  | family (shape : Shape) (base step turns growth square : Nat)
  | evenSizes (shape : Shape) (first : Nat) (exact : Bool) (slope : Nat) (less : Int) (divisor : Nat)
  | progression (shape : Shape) (first step constant : Nat)
  | leastTurns (shape : Shape) (first : Nat) (constants : List Int) (exceptions : List (Nat × Int))
  deriving DecidableEq

def Statement.Holds : Statement → Prop
  | witness shape w h turns => shape.Attains w h turns
  | atLeast shape w h bound => ∀ k, shape.Attains w h k → bound ≤ k
  | impossible shape w h => ∀ k, ¬shape.Attains w h k
  | allSizes first constant =>
    ∀ n, first ≤ n → ∀ (shape : Shape) k, shape.Attains n n k → 8 * n ≤ k + constant
  | family shape base step turns growth square =>
    ∀ t, shape.Attains (base + step * t) (base + step * t) (turns + growth * t + square * t ^ 2)
  | evenSizes shape first exact slope less divisor =>
    0 < divisor ∧ ∀ n, first ≤ n → n % 2 = 0 → ∃ k, shape.Attains n n k ∧
      if exact then divisor * k = slope * n - less else divisor * k ≤ slope * n - less
  | progression shape first step constant =>
    ∀ t k, shape.Attains (first + step * t) (first + step * t) k →
      8 * (first + step * t) ≤ k + constant
  | leastTurns shape first constants exceptions =>
    ∀ n, first ≤ n → n % 2 = 0 → ∃ k : Nat,
      (exceptions.lookup n).or constants[n / 2 % constants.length]? = some (8 * n - k : Int) ∧
      shape.Attains n n k ∧ ∀ other, shape.Attains n n other → k ≤ other

def Shape.words : Shape → String
  | closed => "closed knight's tour"
  | twoFactor => "knight's 2-factor"

def Statement.words : Statement → String
  | witness shape w h turns =>
    s!"There is a {shape.words} of the {w} x {h} board with {turns} turns."
  | atLeast shape w h bound =>
    s!"Every {shape.words} of the {w} x {h} board has at least {bound} turns."
  | impossible shape w h => s!"There is no {shape.words} of the {w} x {h} board."
  | allSizes first constant =>
    s!"For every n >= {first}, every closed knight's tour and every knight's 2-factor of the \
      n x n board has at least 8n - {constant} turns."
  | family shape base step turns growth square =>
    s!"For every t >= 0, there is a {shape.words} of the square board of side {base} + {step}t \
      with {turns} + {growth}t{if square = 0 then "" else s!" + {square}t^2"} turns."
  | evenSizes shape first exact slope less divisor =>
    let formula := if less < 0 then s!"{slope}n + {-less}" else s!"{slope}n - {less}"
    s!"For every even n >= {first}, there is a {shape.words} of the n x n board with \
      {if exact then "exactly" else "at most"} \
      {if divisor = 1 then formula else s!"({formula})/{divisor}"} turns."
  | progression shape first step constant =>
    s!"For every t >= 0 and n = {first} + {step}t, every {shape.words} of the n x n board has \
      at least 8n - {constant} turns."
  | leastTurns shape first constants exceptions =>
    s!"For every even n >= {first}, the least number of turns of a {shape.words} of the n x n board \
      is exactly 8n - C. For n = 0, 2, 4, ... modulo {2 * constants.length}, C is {constants}\
      {if exceptions.isEmpty then "" else s!", except for these (n, C): {exceptions}"}."

structure Proved where
  statement : Statement
  holds : statement.Holds

end Knight
