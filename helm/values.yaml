image:
  # Built from deploy/Dockerfile, and pushed where the cluster can pull it.
  repository: plytale
  # The chart's appVersion when empty.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# As in plytale.toml, for every role. The servers' URLs and the API's token come from Secrets.
settings:
  profile: standard
  gate:
    max_changed: 10
    max_vanished: 2
    max_stale: 5

# The least speed of one engine on a busy node. With the largest node cap of any profile, it gives
# the longest job, and so the drain time, the grace period and the broker's consumer timeout.
nodesPerSecond: 300000

# A pod has an engine for each whole CPU that it requests, as far as its memory goes.
workers:
  users:
    resources:
      requests: {cpu: 2, memory: 1536Mi}
      limits: {memory: 1536Mi}
    # With KEDA.
    minReplicas: 0
    maxReplicas: 10
    # Counted in messages. Each is one deep search, or up to half a second of shallow ones.
    jobsPerEngine: 4
    # Without it.
    replicas: 1
    # Laid over the pod's spec: nodeSelector, tolerations, affinity, priorityClassName and so on.
    pod: {}
  nightly:
    resources:
      requests: {cpu: 4, memory: 3Gi}
      limits: {memory: 3Gi}
    minReplicas: 0
    maxReplicas: 25
    jobsPerEngine: 2
    replicas: 1
    pod: {}

keda:
  # true, false, or auto: when the cluster has KEDA.
  enabled: auto
  pollingSeconds: 5
  # How long a lane's queues must be empty before its last worker goes.
  cooldownSeconds: 300
  # RabbitMQ's virtual host. By default it is read from the `url` in the broker's Secret, which
  # only works where Helm can see the cluster.
  vhost: ""

# These pods start an engine for a moment, to learn its version.
aggregator:
  replicas: 2
  resources:
    requests: {cpu: 250m, memory: 256Mi}
    limits: {memory: 768Mi}
  pod: {}

api:
  enabled: true
  replicas: 1
  # A Secret with the key `token`. When empty, the chart makes one with a random token.
  existingSecret: ""
  service: {type: ClusterIP, port: 80}
  resources:
    requests: {cpu: 100m, memory: 256Mi}
    limits: {memory: 1Gi}
  pod: {}

jobs:
  timeZone: Etc/UTC
  deadlineHours: 23
  # Tells the catalogue again, and publishes the result if it passes `settings.gate`.
  regenerate:
    enabled: true
    schedule: "0 1 * * *"
  # Checks the most doubtful claims. The next regeneration publishes the corrections.
  recheck:
    enabled: true
    schedule: "0 5 * * *"
    profile: production
    maxCoreHours: 50
  # Keeps `keep` publications, and other runs for `keepDays` after their end. The rest is deleted.
  prune:
    enabled: true
    schedule: "0 12 * * *"
    keep: 7
    keepDays: 7
  resources:
    requests: {cpu: 250m, memory: 256Mi}
    limits: {memory: 1Gi}
  pod: {}

# S3 when it has a URL, and else a volume that all but the workers share. A shared volume must
# be writable by user 10001, as few drivers apply fsGroup to one.
store:
  s3:
    url: ""
    # Its keys become variables: AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_REGION, AWS_ENDPOINT.
    existingSecret: ""
  volume:
    existingClaim: ""
    size: 20Gi
    storageClass: ""
    # ReadWriteOnce will do on a cluster of one node.
    accessMode: ReadWriteMany

# A volume that holds Maia's weights, such as {persistentVolumeClaim: {claimName: maia}}.
maia:
  volume: {}

# A volume that holds Syzygy tablebases, named in the same way.
syzygy:
  volume: {}

# One small server each, for trials. For your own, turn it off and name a Secret.
rabbitmq:
  enabled: true
  # With the keys `url` and, for KEDA, `managementUrl`; also `password` if the chart runs the server.
  existingSecret: ""
  image: rabbitmq:4.2-management
  size: 8Gi
  storageClass: ""
  resources:
    requests: {cpu: 500m, memory: 1Gi}
    limits: {memory: 1Gi}
  pod: {}

redis:
  enabled: true
  # With the key `url`; also `password` if the chart runs the server.
  existingSecret: ""
  image: redis:7.4
  size: 8Gi
  storageClass: ""
  resources:
    requests: {cpu: 250m, memory: 2Gi}
    limits: {memory: 2Gi}
  pod: {}

disruptionBudget:
  enabled: true

# Lets in only this release's own traffic and these peers.
networkPolicy:
  enabled: false
  apiFrom:
    - podSelector: {}
  metricsFrom:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}
  kedaFrom:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: keda}

# For the Prometheus Operator.
podMonitor:
  enabled: false
  labels: {}

# More variables for every role, such as OTEL_TRACES_SAMPLER.
extraEnv: []
