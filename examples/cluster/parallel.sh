#!/usr/bin/env bash
# Counts in shards with GNU parallel, one per core. Run it again to resume.
#
#   parallel.sh SHARDS FOLDER PUZZLE INSTANCE [OPTIONS]
#   parallel.sh 8 journals queens 14
set -euo pipefail
shards=$1 folder=$2 puzzlesat=${PUZZLESAT:-puzzlesat}
shift 2

mkdir -p "$folder"
seq "$shards" | parallel --quote -I '{shard}' "$puzzlesat" count "$@" \
    --threads 1 --quiet --shard "{shard}/$shards" --journal "$folder/shard-{shard}.jsonl" >&2
"$puzzlesat" merge "$folder"/shard-*.jsonl
