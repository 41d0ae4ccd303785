# Logs the traces, and offers every role's metrics on one port.
receivers:
  otlp:
    protocols:
      http: {endpoint: "0.0.0.0:4318"}
  prometheus:
    config:
      scrape_configs:
        - job_name: plytale
          scrape_interval: 15s
          dns_sd_configs:
            - {names: [worker, aggregator, api], type: A, port: 9464}

exporters:
  # Its default is to log only how many spans came.
  debug: {verbosity: detailed}
  prometheus: {endpoint: "0.0.0.0:9464"}

service:
  pipelines:
    traces: {receivers: [otlp], exporters: [debug]}
    metrics: {receivers: [prometheus], exporters: [prometheus]}
