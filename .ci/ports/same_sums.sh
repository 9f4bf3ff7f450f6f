#!/usr/bin/env bash
# Checks that the command in the arguments gives the bits that build/release/assay gives for exact sums.
set -euo pipefail

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
build/release/assay gen shapes --rows 100000 --format csv -o "$folder" 2>/dev/null
sql="SELECT k, sum(spread), avg(spread), sum(spread * (v % 3 - 1) / 7), var_pop(spread)
  FROM '$folder/shapes.csv' GROUP BY k ORDER BY k"
for sum in exact bitsplit superaccumulator; do
  build/release/assay query --format csv --use "sum=$sum" "$sql" >"$folder/expected"
  "$@" query --format csv --use "sum=$sum" "$sql" | cmp "$folder/expected" -
  echo "sum=$sum gives the same $(wc -l <"$folder/expected") lines."
done
