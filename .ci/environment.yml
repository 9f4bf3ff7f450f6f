# What `./run lint` installs into .env/lint.
name: assay-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  # clang-tidy finds its built-in headers only beside a compiler of its own version.
  - clangxx=22.1
  - clang-tools=22.1
  - shellcheck=0.11
  - ruff=0.16
  - mypy=2.3
