#!/usr/bin/env bash
# Checks that includes run one way between folders, and that no source uses a released alias.
set -euo pipefail

sources=(kernels engine bench wasm/*.cpp web/lessons docs/examples)

# tsort fails on a cycle, and names it.
grep -rHoE --include='*.[ch]pp' '^#include "assay/[a-z]+/[a-z]+' kernels engine bench |
  sed -E 's|^([a-z]+/[a-z]+).*"assay/|\1 |' | sort -u | tsort >/dev/null

old_paths=$(sed -nE 's|^([a-z][^ ]*) .*|assay/\1|p' .cmake/compat/headers.txt)
old_types=$(grep -rhE '^using [A-Za-z]+ = ' .cmake/compat/aliases | cut -d ' ' -f 2 | paste -sd '|')
used=$(
  grep -rnF "$old_paths" "${sources[@]}"
  grep -rnE --include='*.[ch]pp' --include='*.in' "^[^/\"]*\b($old_types)\b" "${sources[@]}"
  true
)
[[ -z $used ]] && exit
printf 'These use a path or a name that is kept only for earlier releases:\n%s\n' "$used" >&2
exit 1
