#!/usr/bin/env bash
# Counts in shards as a Slurm job array, then merges them into FOLDER/total.txt. FOLDER must be
# shared by the nodes. Submit it again to resume. Slurm's own settings, such as SBATCH_PARTITION and
# SBATCH_TIMELIMIT, apply.
#
#   slurm.sh SHARDS FOLDER PUZZLE INSTANCE [OPTIONS]
#   slurm.sh 8 journals queens 14
set -euo pipefail
shards=$1 folder=$2 puzzlesat=${PUZZLESAT:-puzzlesat}
shift 2

mkdir -p "$folder"
array=$(sbatch --parsable --array="1-$shards" --requeue --output="$folder/shard-%a.log" \
    /dev/stdin "$puzzlesat" "$shards" "$folder" "$@" <<'JOB'
#!/usr/bin/env bash
puzzlesat=$1 shards=$2 folder=$3 shard=$SLURM_ARRAY_TASK_ID
shift 3
exec "$puzzlesat" count "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" \
    --shard "$shard/$shards" --journal "$folder/shard-$shard.jsonl"
JOB
)
sbatch --dependency="afterany:${array%%;*}" --output="$folder/total.txt" \
    /dev/stdin "$puzzlesat" "$folder" <<'JOB'
#!/usr/bin/env bash
exec "$1" merge "$2"/shard-*.jsonl
JOB
