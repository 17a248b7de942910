#!/usr/bin/env bash
# Counts in shards as a Slurm job array, then merges them into FOLDER/total.txt. FOLDER must be
# shared by the nodes. Submit it again to resume. With --threads N among the OPTIONS, each task asks
# for N CPUs; without, it uses those that it is given. Slurm's own settings, such as
# SBATCH_PARTITION and SBATCH_TIMELIMIT, apply. -o and --json are for the total. While shards are
# unfinished, the merge job exits with 3.
#
#   slurm.sh SHARDS FOLDER PUZZLE INSTANCE [OPTIONS]
#   slurm.sh 8 journals queens 14 --threads 4
set -euo pipefail
shards=$1 folder=$2 puzzlesat=${PUZZLESAT:-puzzlesat}
shift 2

arguments=() output=() threads=0
while (($#)); do
    case $1 in
        -o | --output) output+=("$1" "${2?$1 needs a file}") && shift ;;
        -qo) output+=(-o "${2?$1 needs a file}") && shift ;;
        -o?* | -qo?* | --output=* | --json) output+=("$1") ;;
        --threads) threads=$2 && shift ;;
        --threads=*) threads=${1#*=} ;;
        *) arguments+=("$1") ;;
    esac
    shift
done

# By default Slurm allows 1000 tasks in an array. Past that, a task counts several shards in turn.
tasks=$((shards < 1000 ? shards : 1000))
request=(--array="1-$tasks" --requeue --output="$folder/shard-%a.log")
((threads == 0)) || request+=(--cpus-per-task="$threads")

mkdir -p "$folder"
# A shard that is stopped before it begins must still be missed by the merge.
for ((shard = 1; shard <= shards; shard++)); do : >>"$folder/shard-$shard.jsonl"; done
array=$(sbatch --parsable "${request[@]}" \
    /dev/stdin "$puzzlesat" "$shards" "$tasks" "$folder" "${arguments[@]}" <<'JOB'
#!/usr/bin/env bash
puzzlesat=$1 shards=$2 tasks=$3 folder=$4 code=0
shift 4
# Slurm sets the first of these only under --cpus-per-task.
threads=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}
for ((shard = SLURM_ARRAY_TASK_ID; shard <= shards; shard += tasks)); do
    "$puzzlesat" count "$@" --threads "$threads" \
        --shard "$shard/$shards" --journal "$folder/shard-$shard.jsonl" || code=$?
    # Each shard has a time limit of its own.
    ((code == 0 || code == 3)) || break
done
exit "$code"
JOB
)
sbatch --dependency="afterany:${array%%;*}" --output="$folder/total.txt" \
    /dev/stdin "$puzzlesat" "$folder" ${output[@]+"${output[@]}"} <<'JOB'
#!/usr/bin/env bash
set -e
puzzlesat=$1 folder=$2
shift 2
"$puzzlesat" merge "$folder"/shard-*.jsonl "$@"
[[ $("$puzzlesat" merge "$folder"/shard-*.jsonl --json) == *'"status":"counted"'* ]] || exit 3
JOB
