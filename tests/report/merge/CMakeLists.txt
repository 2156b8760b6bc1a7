foreach(name shards coverage slurm)
  dotclock_script_test(merge-${name} ${name}.sh)
endforeach()
