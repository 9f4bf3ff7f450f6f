# What `./run test arm` installs into .env/arm.
name: assay-arm
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_linux-aarch64=15.2
  - qemu-execve-aarch64=10.2
