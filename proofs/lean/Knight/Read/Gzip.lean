import Knight.Read.Json

/-!
# Unpacking gzip (RFC 1952) and the deflate blocks inside it (RFC 1951)

Like every reader, it needs no trust, so the checksums are not read. A **place** counts bits, from
the lowest of each byte.
-/

namespace Knight.Read.Gzip

def damaged {α : Type} : Check α := unreadable "its gzip data is damaged"

/-- The number in at most 16 bits. Those after the end are 0. -/
@[inline] def bitsAt (bytes : ByteArray) (place count : Nat) : Nat :=
  let byte (i : Nat) := if inside : i < bytes.size then bytes[i].toUInt32 else 0
  let three := byte (place / 8) ||| byte (place / 8 + 1) <<< 8 ||| byte (place / 8 + 2) <<< 16
  (three >>> (place % 8).toUInt32 &&& (1 <<< count.toUInt32 - 1)).toNat

abbrev Reader := ReaderT ByteArray (StateT Nat Check)

@[inline] def take (count : Nat) : Reader Nat := fun bytes place =>
  if 8 * bytes.size < place + count then damaged else pure (bitsAt bytes place count, place + count)

/-- Goes to the end of this byte, and then so many further. -/
def skipBytes (count : Nat) : Reader Unit := do
  discard <| take ((8 - (← get) % 8) % 8 + 8 * count)

/-- A Huffman code. By the next `longest` bits, it has 16 times the symbol plus its word's length. -/
structure Code where
  longest : Nat
  byBits : Array Nat

def Code.of (lengths : Array Nat) : Check Code := do
  let longest := lengths.foldl max 0
  let mut (byBits, word) := (Array.replicate (2 ^ longest) 0, 0)
  for length in [1:longest + 1] do
    for symbol in (List.range lengths.size).filter (lengths[·]! = length) do
      if 2 ^ length ≤ word then damaged
      -- A word comes with its highest bit first.
      let first := (BitVec.ofNat length word).reverse.toNat
      for rest in [0:2 ^ (longest - length)] do
        byBits := byBits.set! (first + rest * 2 ^ length) (16 * symbol + length)
      word := word + 1
    word := 2 * word
  pure ⟨longest, byBits⟩

@[inline] def symbol (code : Code) : Reader Nat := do
  let entry := code.byBits[bitsAt (← read) (← get) code.longest]!
  if entry = 0 then damaged
  discard <| take (entry % 16)
  pure (entry / 16)

/-- The first `2 * group` symbols are the numbers from 0. After them, each `group` of symbols takes
one more bit, and so covers twice as many numbers. -/
@[inline] def number (symbol group : Nat) : Reader Nat := do
  if symbol < group then return symbol
  let extra := symbol / group - 1
  pure ((group + symbol % group) * (1 <<< extra.toUInt32 : UInt32).toNat + (← take extra))

/-- A block's own codes: for bytes and lengths, and for distances. -/
def ownCodes : Reader (Code × Code) := do
  let (first, second) := (257 + (← take 5), 1 + (← take 5))
  let mut third := Array.replicate 19 0
  for place in [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15].take (4 + (← take 4)) do
    third := third.set! place (← take 3)
  let code ← Code.of third
  let mut lengths := #[]
  while lengths.size < first + second do
    match ← symbol code, lengths.back? with
    | 16, some last => lengths := lengths ++ .replicate (3 + (← take 2)) last
    | 16, none => damaged
    | 17, _ => lengths := lengths ++ .replicate (3 + (← take 3)) 0
    | 18, _ => lengths := lengths ++ .replicate (11 + (← take 7)) 0
    | length, _ => lengths := lengths.push length
  pure (← Code.of (lengths.take first), ← Code.of (lengths.extract first (first + second)))

def fixedCodes : Check (Code × Code) := do
  pure (← Code.of (.replicate 144 8 ++ .replicate 112 9 ++ .replicate 24 7 ++ .replicate 8 8),
    ← Code.of (.replicate 30 5))

/-- It may overlap itself. -/
def repeated (distance : Nat) : Nat → ByteArray → ByteArray
  | 0, out => out
  | length + 1, out => repeated distance length (out.push (out.get! (out.size - distance)))

partial def block (code distances : Code) (out : ByteArray) : Reader ByteArray := do
  let found ← symbol code
  if found < 256 then block code distances (out.push found.toUInt8)
  else if found = 256 then pure out
  else
    let length ← if found = 285 then pure 255 else number (found - 257) 4
    let distance := 1 + (← number (← symbol distances) 2)
    if 285 < found || min out.size 32768 < distance then damaged
    else block code distances (repeated distance (3 + length) out)

partial def blocks (out : ByteArray) : Reader ByteArray := do
  let isLast := (← take 1) = 1
  let out ← match ← take 2 with
    | 0 => do
      skipBytes 0
      let length ← take 16
      skipBytes (2 + length)
      pure (out ++ (← read).extract ((← get) / 8 - length) ((← get) / 8))
    | 1 => do let codes ← fixedCodes; block codes.1 codes.2 out
    | 2 => do let codes ← ownCodes; block codes.1 codes.2 out
    | _ => damaged
  if isLast then pure out else blocks out

def header : Reader Unit := do
  if (← take 16) ≠ 0x8b1f || (← take 8) ≠ 8 then damaged
  let flags ← take 8
  let [hasChecksum, hasExtra, hasName, hasComment] := [1, 2, 3, 4].map flags.testBit | damaged
  skipBytes 6
  if hasExtra then skipBytes (← take 16)
  for hasText in [hasName, hasComment] do
    if hasText then while (← take 8) ≠ 0 do pure ()
  if hasChecksum then skipBytes 2

/-- Packed files may be joined end to end. -/
partial def members (out : ByteArray) : Reader ByteArray := do
  header
  let out ← blocks out
  skipBytes 8
  if (← get) = 8 * (← read).size then pure out else members out

/-- Any other file is left as it is. -/
def unpacked (bytes : ByteArray) : Check ByteArray :=
  if bitsAt bytes 0 16 = 0x8b1f then (members .empty bytes).run' 0 else pure bytes

end Knight.Read.Gzip
