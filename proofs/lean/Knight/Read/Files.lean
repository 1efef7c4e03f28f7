import Lean.Data.Json.Parser
import Knight.Read.Gzip

/-! # Opening a certificate, and the files that its claims name -/

namespace Knight.Read

open Lean (Json)
open System (FilePath)

variable {α : Type}

def within (place : String) (check : CheckIO α) : CheckIO α := check.adapt (.within place)

def orUnreadable (action : IO α) : CheckIO α := do
  match ← action.toBaseIO with
  | .ok result => pure result
  | .error error => unreadable ((toString error).takeWhile (· ≠ '\n')).copy

def bytesOf (path : FilePath) : CheckIO ByteArray := do
  -- Opening a pipe or a device might never return.
  if (← orUnreadable path.metadata).type != .file then unreadable "not a regular file"
  orUnreadable (IO.FS.readBinFile path)

def withoutByteOrderMark (bytes : ByteArray) : ByteArray :=
  if bytes.extract 0 3 == "\uFEFF".toUTF8 then bytes.extract 3 bytes.size else bytes

def withFile (folder : FilePath) (name : String) (read : ByteArray → Check α) : CheckIO α :=
  within (shown name) do
    if name.isEmpty || name.toList.any (· ∈ ['/', '\\', ':']) then unreadable "not a plain file name"
    read (withoutByteOrderMark (← Gzip.unpacked (← bytesOf (folder / name))))

/-- The number of keys in a JSON text. It refuses what `Json.parse` would read with a loss, or at
any cost: a fraction, an exponent, a very long number and deep nesting. -/
def keysIn (text : ByteArray) : Check Nat := do
  let mut (keys, depth, digits, quoted, escaped) := (0, 0, 0, false, false)
  for byte in text do
    let c := Char.ofUInt8 byte
    if quoted then
      (quoted, escaped) := (escaped || c != '"', !escaped && c == '\\')
      continue
    if digits > 0 && (c == '.' || c == 'e' || c == 'E') then unreadable "a number is not an integer"
    digits := if c.isDigit then digits + 1 else 0
    match c with
    | '"' => quoted := true
    | ':' => keys := keys + 1
    | '[' | '{' => depth := depth + 1
    | ']' | '}' => depth := depth - 1
    | _ => pure ()
    if digits > 20 then unreadable "a number is too long"
    if depth > 128 then unreadable "there are more than 128 levels of nesting"
  pure keys

partial def keysOf : Json → Nat
  | .obj pairs => pairs.foldl (fun keys _ value => keys + 1 + keysOf value) 0
  | .arr items => items.foldl (fun keys item => keys + keysOf item) 0
  | _ => 0

/-- The claims of a `certificate.json`. -/
def claims (bytes : ByteArray) : Check (Array Json) := do
  let bytes := withoutByteOrderMark bytes
  let some text := String.fromUTF8? bytes | unreadable "this is not UTF-8"
  let keys ← keysIn bytes
  let document ← Json.parse text
  if keysOf document ≠ keys then unreadable "a key is repeated"
  let format ← field document "format" string
  if format ≠ "destrier-certificate" then unreadable s!"unknown format {shown format}"
  if (← field document "version" int) ≠ 1 then unreadable "this checker reads only version 1"
  onlyKeys document ["format", "version", "claims"]
  field document "claims" (array pure)

end Knight.Read
