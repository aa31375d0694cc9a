# Local stand-ins for AWS: moto serves the Glue API and SeaweedFS serves S3.
# Keep the versions equal to those in servers.yml.
services:
  glue:
    image: motoserver/moto:5.1.22
    ports:
      - "127.0.0.1:${GLUE_PORT:-15000}:5000"
  s3:
    image: chrislusf/seaweedfs:4.18
    command: >-
      server -dir=/data -ip.bind=0.0.0.0 -master.telemetry=false -master.volumeSizeLimitMB=1024
      -volume.max=1000 -s3 -s3.port.iceberg=0
    environment:
      AWS_ACCESS_KEY_ID: local
      AWS_SECRET_ACCESS_KEY: local-secret
    ports:
      - "127.0.0.1:${S3_PORT:-15001}:8333"
      - "127.0.0.1:${FILER_PORT:-15004}:8888"
