# All that builds dotclock, for a system whose own Verilator is too old:
#   conda env create -f environment.yml && conda activate dotclock && sim/demo.sh
name: dotclock
channels:
  - conda-forge
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake>=3.22
  - make
  - pkg-config
  - verilator>=5.006
  - glib>=2.70
  - jansson
  - xxhash
  - zlib
  - cmocka
  - gtkwave
