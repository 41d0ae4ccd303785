groups:
  - name: plytale
    rules:
      - alert: PlytaleRunStalled
        # One search at `production` can take half an hour, and users' searches take seconds.
        expr: |
          max by (namespace, lane) (plytale_run_idle_seconds{lane="users"}) > 600
          or max by (namespace, lane) (plytale_run_idle_seconds{lane="nightly"}) > 3600
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A run in the {{ $labels.lane }} lane is not moving. `plytale status` says what holds it up.

      - alert: PlytaleDeadLetters
        # The queue is watched too, since a worker may be scaled away before it is scraped.
        expr: |
          sum by (namespace) (increase(plytale_dead_letters_total[30m])) > 0
          or max by (namespace) (delta(plytale_queue_messages{queue=~".*[.]dead"}[30m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Jobs were given up, and their items have failed. `plytale status` gives the reasons.

      - alert: PlytaleEngineRestarts
        expr: sum by (namespace, instance) (increase(plytale_engine_restarts_total[15m])) > 3
        labels: {severity: warning}
        annotations:
          summary: Stockfish keeps failing on {{ $labels.instance }}. The usual cause is too little memory.

      - alert: PlytaleNightHeldBack
        expr: max by (namespace) (plytale_held_back) > 0
        labels: {severity: warning}
        annotations:
          summary: The gate has refused a night. `plytale diff latest RUN` shows what it would change.

      - alert: PlytaleLatestStale
        # The age counts from a night's start, and the next night may take most of a day.
        expr: min by (namespace) (plytale_latest_age_seconds) > 48 * 3600
        labels: {severity: warning}
        annotations:
          summary: The published stories are over two days old, so a night has failed or was held back.

      - alert: PlytaleNoAggregator
        expr: absent(plytale_live_runs)
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: No aggregator is looking after the runs, so none can end.
