# The toolchain that ./x installs with micromamba.
name: arbiter-arena
channels:
  - conda-forge
dependencies:
  - rust=1.96
  - rust-std-wasm32-unknown-unknown=1.96
  # Two of the tests' dependencies compile C.
  - c-compiler
  - trunk>=0.21.3,<0.22
  # As in Trunk.toml.
  - binaryen=121
