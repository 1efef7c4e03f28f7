#!/bin/sh
# Made saved/, with release 0.1.0 on the PATH and an empty folder as the working directory.
set -eu
solve() { destrier solve "$@" --threads 1; }
mkdir inputs tours instances certificates exports

# What a user types.
printf '###\n#.#\n###\n' > inputs/ring.txt
printf '###\n###\n###\n###\n###\n###\n###\n###\n###\n###\n' > inputs/3x10.txt
printf '1 4 7\n6 . 2\n3 5 8\n' > inputs/broken.txt
instance() { echo "{\"format\": \"destrier-instance\", \"version\": 1, \"solve\": $1}"; }
instance '{"trapped": {"leaper": [1, 2], "numbering": "spiral", "start": 1, "traps": 1, "steps": 10000}}' \
  > instances/trapped.json
instance '{"reach": {"size": 20, "moves": 3}}' > instances/reach.json
instance '{"turns": {"board": {"width": 5, "height": 6}}}, "expected": {"value": 27}, "source": "A guess."' \
  > inputs/wrong-expectation.json

for notation in grid algebraic json codes tsplib; do
  destrier tour 6 --to $notation -o tours/closed.$notation
done
for notation in grid algebraic json codes; do
  solve tour 3x4 --open --to $notation > tours/open.$notation
  solve tour inputs/ring.txt --to $notation > tours/holed.$notation
  solve tour 2x3 --leaper 0,1 --to $notation > tours/wazir.$notation
done
for notation in algebraic json codes; do
  destrier pseudotours 8 --name dudeney --to $notation > tours/dudeney.$notation
done
destrier pseudotours 6 --unlinkable --limit 1 --to algebraic > tours/unlinkable.algebraic
destrier pseudotours 6 --formula 5104323415 --symmetry direct --to algebraic > tours/linkable.algebraic
destrier tour 20 --construction two-directions -o tours/20.grid

both() {
  name=$1
  shift
  solve "$@" --save-instance "instances/$name.json"
  solve "$@" -o "certificates/$name"
}
both turns turns 5x6
both refuted turns 6
both crossings crossings 3x4 --open
both restricted turns 6 --symmetry half-turn --straight-depth 3
both two-factor turns 4 --two-factor
both tour tour 5 --open --start c3
both separator tour 4x6
both degree-count turns 5 --two-factor
both no-tour tour 3x8
both link link tours/linkable.algebraic --objective turns
both unlinkable link tours/unlinkable.algebraic
both link-all link tours/linkable.algebraic --all
both bound bound --constant 64
both rings rings --size 20 --start 6 --moves 2 --rings 7,12,19
both heel heel --rule boxed
solve corners --size 24 --save-instance instances/corners.json
solve family --size 24 --period 8 --sides published --save-instance instances/family.json
destrier extend tours/20.grid --band 6 --period 8 -o certificates/family
destrier audit tours/holed.grid --crossings 16 -o certificates/audit
destrier trapped --steps 50 --certificate certificates/greedy-walk --b-file exports/b-file.txt || [ $? = 3 ]

for format in dimacs mps lp opb; do
  destrier export instances/crossings.json --format $format --at-most 30 -o exports/crossings.$format
done
destrier export-proof certificates/refuted --cnf exports/refuted.cnf --lrat exports/refuted.lrat
destrier export-proof certificates/refuted --cnf exports/refuted.cnf --lrat exports/refuted.binary-lrat --binary
destrier export-lean certificates/bound -o exports/Weights.lean
destrier reach --size 8 --moves 2 --csv exports/sets.csv --distances exports/distances.csv

# Two jobs are done, and the third is left for a later release to do.
destrier split certificates/refuted/recipe.json --jobs 3 -o jobs
for job in jobs/job-*.json; do destrier work "$job"; done
destrier merge jobs -o certificates/merged
rm -r jobs/job-0002.result
