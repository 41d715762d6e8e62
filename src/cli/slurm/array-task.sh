#!/bin/bash
# Written by whyslow slurm. One shard of a power run; submit.sh submits it as a job array.
#SBATCH --job-name=whyslow-power
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=
#SBATCH --time=
set -euo pipefail

folder=
shards=
whyslow=()
work=()

shard=$SLURM_ARRAY_TASK_ID
out=$folder/shards/shard-$shard-of-$shards.json
mkdir -p "$folder/shards"
# The file appears whole or not at all.
[[ -s $out ]] || exec "${whyslow[@]}" "${work[@]}" --set "shard=$shard/$shards" --out "$out"
