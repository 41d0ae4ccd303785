# The whole fleet on one host. It wants three secrets of letters and digits, in the environment
# or in deploy/.env.
name: plytale

x-role: &role
  image: plytale:local
  pull_policy: never
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 40s
  depends_on: [rabbitmq, redis, collector]

x-settings: &settings
  PLYTALE_ENGINE: stockfish
  PLYTALE_FLEET__BROKER: amqp://plytale:${RABBITMQ_PASSWORD:?}@rabbitmq:5672
  PLYTALE_FLEET__REDIS: redis://:${REDIS_PASSWORD:?}@redis:6379
  PLYTALE_FLEET__STORE: /store
  PLYTALE_FLEET__CONSUMER_TIMEOUT_SECONDS: "3600"
  PLYTALE_TELEMETRY__LISTEN: 0.0.0.0:9464
  PLYTALE_TELEMETRY__OTLP_ENDPOINT: http://collector:4318

services:
  worker:
    <<: *role
    # One service builds the image that all three use.
    build: {context: .., dockerfile: deploy/Dockerfile}
    pull_policy: build
    command: [worker]
    environment: *settings

  aggregator:
    <<: *role
    command: [aggregator]
    environment: *settings
    volumes: ["store:/store"]

  api:
    <<: *role
    command: [serve, --fleet]
    environment:
      <<: *settings
      PLYTALE_API__LISTEN: 0.0.0.0:8080
      PLYTALE_API__TOKEN: ${API_TOKEN:?}
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["store:/store"]

  rabbitmq:
    image: rabbitmq:4.2-management
    # Its data is filed under this name.
    hostname: rabbitmq
    restart: unless-stopped
    environment:
      RABBITMQ_DEFAULT_USER: plytale
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:?}
    configs:
      - {source: rabbitmq, target: /etc/rabbitmq/conf.d/20-plytale.conf}
    volumes: ["rabbitmq:/var/lib/rabbitmq"]

  redis:
    image: redis:7.4
    restart: unless-stopped
    command: [--maxmemory, 1gb, --maxmemory-policy, volatile-lru, --appendonly, "yes", --requirepass, "${REDIS_PASSWORD:?}"]
    volumes: ["redis:/data"]

  collector:
    image: otel/opentelemetry-collector:0.135.0
    restart: unless-stopped
    volumes: ["./monitoring/collector.yaml:/etc/otelcol/config.yaml:ro"]
    ports: ["127.0.0.1:9464:9464"]

configs:
  rabbitmq:
    content: |
      consumer_timeout = 3600000

volumes:
  store:
  rabbitmq:
  redis:
