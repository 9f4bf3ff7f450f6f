# The libraries for Arm itself, which go into .env/arm-libraries.
name: assay-arm-libraries
channels:
  - conda-forge
  - nodefaults
dependencies:
  - libhwy=1.3
  - zlib=1.3
  - libutf8proc=2.11
  - libstdcxx=15.2
