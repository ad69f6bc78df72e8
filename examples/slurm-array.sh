#!/bin/sh
# One horizon for each element of a Slurm job array:
#     sbatch --array=10-60:10 slurm-array.sh domain.pddl problem.pddl
# Leaves horizon-N.plan where horizon N has a plan.
#SBATCH --ntasks=1
#SBATCH --output=horizon-%a.log
set -u
name=horizon-$SLURM_ARRAY_TASK_ID

plansat encode "$@" --horizon "$SLURM_ARRAY_TASK_ID" -o "$name.cnf" || exit
cadical "$name.cnf" >"$name.model"
plansat decode "$@" --cnf "$name.cnf" --model "$name.model" --plan-file "$name.plan"
status=$?
# 13 is an answer too: this horizon has no plan.
[ $status -eq 13 ] || exit $status
