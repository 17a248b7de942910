#!/usr/bin/env bash
# Counts in shards with GNU parallel, one per core. Run it again to resume. Each shard gets one
# thread, unless OPTIONS has --threads. -o and --json are for the total. The exit code is the highest
# of any shard, so 3 after a time limit.
#
#   parallel.sh SHARDS FOLDER PUZZLE INSTANCE [OPTIONS]
#   parallel.sh 8 journals queens 14
set -euo pipefail
shards=$1 folder=$2 puzzlesat=${PUZZLESAT:-puzzlesat}
shift 2

arguments=() output=() threads=(--threads=1)
while (($#)); do
    case $1 in
        -o | --output) output+=("$1" "${2?$1 needs a file}") && shift ;;
        -qo) output+=(-o "${2?$1 needs a file}") && shift ;;
        -o?* | -qo?* | --output=* | --json) output+=("$1") ;;
        --threads | --threads=*) threads=() arguments+=("$1") ;;
        --quiet | -q) ;;
        *) arguments+=("$1") ;;
    esac
    shift
done

mkdir -p "$folder"
# A shard that is stopped before it begins must still be missed by the merge.
for ((shard = 1; shard <= shards; shard++)); do : >>"$folder/shard-$shard.jsonl"; done

# parallel's own exit code is the number of shards that failed, so theirs are taken from its log.
log=$(mktemp) failed=0
trap 'rm -f "$log"' EXIT
seq "$shards" | parallel --joblog "$log" --quote -I '{shard}' "$puzzlesat" count "${arguments[@]}" \
    ${threads[@]+"${threads[@]}"} --quiet \
    --shard "{shard}/$shards" --journal "$folder/shard-{shard}.jsonl" >&2 || failed=$?
codes=$(awk -F '\t' 'NR > 1 { print $8 ? 128 + $8 : $7 }' "$log" | sort -nu)
code=$(tail -n 1 <<<"$codes")
((failed == 0 || code > 0)) || exit "$failed"

# After a refusal, the folder may hold the journals of some other count.
if ! grep -qx 2 <<<"$codes"; then
    "$puzzlesat" merge "$folder"/shard-*.jsonl ${output[@]+"${output[@]}"}
fi
exit "$code"
