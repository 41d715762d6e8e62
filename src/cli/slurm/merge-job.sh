#!/bin/bash
# Written by whyslow slurm. Merges the shards into one Report. It also runs outside Slurm.
#SBATCH --job-name=whyslow-merge
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --time=10
#SBATCH --output=logs/merge-%j.log
set -euo pipefail

folder=
shards=
whyslow=()
options=()

cd "$folder"
files=()
for ((shard = 1; shard <= shards; shard++)); do files+=("shards/shard-$shard-of-$shards.json"); done
exec "${whyslow[@]}" merge "${options[@]}" "${files[@]}"
