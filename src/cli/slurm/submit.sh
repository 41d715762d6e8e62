#!/bin/bash
# Written by whyslow slurm. Submits the shards that are missing, and a job that merges them all.
# Its arguments go to sbatch, as in: ./submit.sh --partition=short --account=mylab
set -euo pipefail

folder=
shards=
# For a sweep, the cores of each shard. Empty for a job array.
cores=()

# Run from inside a job, sbatch would hand that job's shape on to the new ones, and Slurm replaces only
# some of it. srun refuses to start where SLURM_TRES_PER_TASK and SLURM_CPUS_PER_TASK disagree.
unset SLURM_TRES_PER_TASK SLURM_CPUS_PER_TASK SRUN_CPUS_PER_TASK SLURM_NPROCS ${!SLURM_NTASKS*} \
  ${!SLURM_CPU_BIND*} ${!SLURM_MEM_PER_*} ${!SLURM_STEP*} ${!SLURM_PTY_*}

cd "$folder"
mkdir -p shards logs
touch submitted

queued=$(squeue --noheader --user="$(id -u)" --format=%F)
if active=$(grep -Fx -f submitted <<<"$queued" | sort -u | paste -s -d ' ' -); then
  echo "Jobs from last time are still in the queue. Wait for them, or: scancel $active" >&2
  exit 1
fi
: >submitted

submit() {
  local job
  job=$(sbatch --parsable "$@")
  echo "${job%%;*}" >>submitted
}

missing=()
for ((shard = 1; shard <= shards; shard++)); do
  [[ -s shards/shard-$shard-of-$shards.json ]] || missing+=("$shard")
done

after=
if ((${#missing[@]} > 0)); then
  if ((${#cores[@]} == 0)); then
    submit "$@" --array="$(IFS=, && echo "${missing[*]}")" --output=logs/shard-%a-%A.log shard.sh
  else
    for shard in "${missing[@]}"; do
      submit "$@" --cpus-per-task="${cores[shard - 1]}" --output="logs/shard-$shard-%j.log" shard.sh "$shard"
    done
  fi
  # Not afterok: after a failure the merge runs all the same, and its log names what is missing.
  after=--dependency=afterany:$(paste -s -d : submitted)
fi
submit "$@" ${after:+"$after"} --cpus-per-task=1 merge.sh

echo "Submitted ${#missing[@]} of $shards shards, and the merge. Jobs: $(paste -s -d ' ' submitted)"
