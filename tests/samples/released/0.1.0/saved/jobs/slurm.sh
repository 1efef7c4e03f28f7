#!/bin/sh
# In this folder: sbatch slurm.sh
# Add your site's options there, such as --partition, --time and --mem. Set DESTRIER to the program
# if it is not on the nodes' PATH. Submit again to resume: a job that is done returns at once.
#SBATCH --job-name=destrier
#SBATCH --array=0-2
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=1
#SBATCH --requeue
#SBATCH --output=slurm-%A-%a.log
set -eu
exec "${DESTRIER:-destrier}" work "$(printf 'job-%04d.json' "$((SLURM_ARRAY_TASK_ID + ${FIRST_JOB:-0}))")"
