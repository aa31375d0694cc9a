# The servers of compose.yaml as a conda environment, for machines without Docker.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - moto=5.1.22
  - flask
  - flask-cors
  - seaweedfs=4.18
