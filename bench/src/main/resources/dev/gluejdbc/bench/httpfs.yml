# DuckDB's S3 extension. It loads only into the DuckDB of the same version, which bench/pom.xml fetches.
channels:
  - conda-forge
dependencies:
  - duckdb-extension-httpfs=1.5.1
