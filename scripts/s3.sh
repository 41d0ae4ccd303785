#!/usr/bin/env bash
# Runs a command beside a private S3 server on loopback, whose bucket is named in TEST_STORE.
#
#   s3.sh WEED COMMAND...
set -euo pipefail
# shellcheck source=scripts/ports.sh
. "$(dirname "$0")/ports.sh"

weed=$1
shift
work=$(mktemp -d)
pick_ports 8
export AWS_ACCESS_KEY_ID=plytale AWS_SECRET_ACCESS_KEY=$RANDOM$RANDOM$RANDOM AWS_REGION=us-east-1
export AWS_ENDPOINT=http://127.0.0.1:${ports[6]} TEST_STORE=s3://stories
cat >"$work/users.json" <<JSON
{"identities": [{"name": "plytale", "actions": ["Admin", "Read", "Write", "List"],
  "credentials": [{"accessKey": "$AWS_ACCESS_KEY_ID", "secretKey": "$AWS_SECRET_ACCESS_KEY"}]}]}
JSON

"$weed" server -dir="$work" -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false \
  -master.volumeSizeLimitMB=100 -master.port="${ports[0]}" -master.port.grpc="${ports[1]}" \
  -volume.port="${ports[2]}" -volume.port.grpc="${ports[3]}" \
  -filer.port="${ports[4]}" -filer.port.grpc="${ports[5]}" \
  -s3 -s3.config="$work/users.json" -s3.port="${ports[6]}" -s3.port.grpc="${ports[7]}" \
  -s3.port.iceberg=0 >"$work/log" 2>&1 &
server=$!
trap 'kill -9 $server; wait $server 2>/dev/null || true; rm -rf "$work"' EXIT
await_port "${ports[6]}" "$work/log"
echo "s3.bucket.create -name stories" | "$weed" shell -master="127.0.0.1:${ports[0]}.${ports[1]}"
"$@"
