#!/bin/bash
# Written by whyslow slurm. One core count of a scaling sweep; submit.sh submits a job for each.
#SBATCH --job-name=whyslow-scale
#SBATCH --nodes=1
#SBATCH --ntasks=1
set -euo pipefail

folder=
shards=
cores=()
directory=
whyslow=()
work=()

shard=$1
out=$folder/shards/shard-$shard-of-$shards.json
mkdir -p "$folder/shards"
cd "$directory"
# A sweep that is interrupted saves the samples it has, and those must not pass for a shard.
"${whyslow[@]}" scale --cores "${cores[shard - 1]}" --out "$out.unfinished" "${work[@]}"
mv -f "$out.unfinished" "$out"
