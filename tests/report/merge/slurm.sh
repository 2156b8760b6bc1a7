#!/bin/bash
# The job-array script, under a stand-in for sbatch.
# shellcheck source=tests/report/job/scripted.sh
. "$SOURCE/tests/report/job/scripted.sh"

mkdir -p "my prefix"/{bin,share/dotclock} tools
cp "$BUILD/share/dotclock/slurm.sh" "my prefix/share/dotclock"
ln -s "$SCRIPTED" "my prefix/bin/dotclock"
ln -s "$SOURCE/tests/report/merge/sbatch.sh" tools/sbatch
PATH=$SCRATCH/tools:$PATH
slurm() {
    "my prefix/share/dotclock/slurm.sh" "$@"
}

scenes a b "c d" e
core "b FAIL frame wrong 2"
folder="100% 'done'"
exits 1 slurm --wait --time=5 3 "$folder" s --dut core
says "3 passed, 1 failed"
is "a=PASS b=FAIL c d=PASS e=PASS" "$(outcomes "$folder/report.json")"
is 2 "$(grep -c -- --time=5 sbatch-options)"
grep -qx -- --dependency=afterany:41 sbatch-options

: >ran
echo "cause=wrong reason=later" >waivers
exits 0 slurm --wait 3 "$folder" --waivers waivers s --dut=core
is "" "$(ran)"

# What an earlier submission left does not stand in for a job that was lost.
LOST=2 exits 2 slurm --wait 3 "$folder" s --dut core
says "shard 2/3  is missing"
exits 2 slurm --wait 3 "$folder" s --dut absent
says "its run broke"
is 2 "$(jq .status "$folder/report.json")"
echo mine >"$folder/report.html"
LOST=123 exits 2 slurm --wait 3 "$folder" s --dut core
says "no shard finished"
is "mine" "$(cat "$folder"/{report,junit}.* 2>/dev/null)"

exits 0 slurm --wait --cover 2 covered --seeds 1-3 --dut core
[ -s covered/coverage.json ] || die "no coverage was merged"
exits 1 slurm --wait --cover=100 2 covered --seeds 1-3 --dut core
says "FAIL  coverage"

exits 2 slurm 0 out
exits 2 slurm 2 out -o elsewhere
exits 2 slurm -p batch 2 out
exits 0 slurm --help
