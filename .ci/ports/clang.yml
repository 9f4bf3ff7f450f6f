# What `./run test clang` installs into .env/clang.
name: assay-clang
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx=22.1
  - libcxx-devel=22.1
  - libhwy=1.4
  - zlib=1.3
  - libutf8proc=2.11
