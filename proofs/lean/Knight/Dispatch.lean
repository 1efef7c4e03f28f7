import Knight.ByField.Read
import Knight.Fields.Read
import Knight.Laps.Read
import Knight.Read.AllSizes
import Knight.Read.Family
import Knight.Read.Rectangle

/-! # The only list of kinds of claim -/

namespace Knight

/-- What one claim proves. The files that it names are in `folder`. -/
def checkClaim (folder : System.FilePath) (claim : Lean.Json) : CheckIO (List Proved) := do
  match ← Read.field claim "kind" Read.string with
  | "witness" => Read.witness claim
  | "potential" => Read.potentialClaim claim
  | "refutation" => Read.refutationClaim folder claim
  | "all-sizes" => Read.allSizes claim
  | "all-sizes-by-field" => Fields.check claim
  | "by-field" => ByField.check folder claim
  | "family" => Read.family claim
  | "by-laps" => Laps.checkOneBoard claim
  | "all-sizes-by-laps" => Laps.checkAllSizes claim
  | other => notCovered s!"a claim of the kind {Read.shown other}"

end Knight
