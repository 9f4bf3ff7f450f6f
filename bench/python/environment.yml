# What `./run pack` installs into .env/python, to build and test the Python module.
name: assay-python
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - pip
  - nanobind=2.12
  - scikit-build-core=1.1
  - pytest
  - pyarrow=25
  - polars=1.44
  - pandas
  - python-duckdb=1.5
  - matplotlib-base
