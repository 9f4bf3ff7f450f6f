# What `./run peers` installs into .env/peers, beside the packages of package.json.
name: assay-peers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - nodejs=24
  - python=3.13
  - duckdb-cli=1.5
  - polars=1.44
  - pyarrow=25
