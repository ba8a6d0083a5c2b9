# What `make lint` and `make format` install in .env/lint.
name: culet-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-21=21.1.8 # the compiler's own headers, for clang-tidy
  - clang-format=21.1.8
  - clang-tools=21.1.8
  - python=3.12.15
  - mypy=1.20.0
  - ruff=0.16.9
