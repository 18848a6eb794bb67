# Prometheus alert rules for Lanner. They expect a scrape job named lanner; see docs/service.md.
# Each runbook annotation is a path in Lanner's source tree.
groups:
  - name: lanner
    rules:
      - alert: LannerDown
        expr: up{job="lanner"} == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} does not answer, or refuses the scraper's token."
          runbook: docs/runbook.md#it-is-down

      - alert: LannerRestarting
        expr: changes(lanner_start_time_seconds[30m]) >= 3
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} has restarted {{ $value }} times in half an hour."
          runbook: docs/runbook.md#it-is-down

      - alert: LannerDiskFull
        expr: lanner_disk_full == 1
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} refuses sends, because its disk is full."
          runbook: docs/runbook.md#a-full-disk

      - alert: LannerDiskFilling
        expr: |
          (lanner_disk_free_bytes < 2^30 or predict_linear(lanner_disk_free_bytes[1h], 4 * 3600) < 0)
          unless lanner_disk_full == 1
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "The disk of {{ $labels.instance }} has under 1 GiB free, or will be full within four hours."
          runbook: docs/runbook.md#a-full-disk

      - alert: LannerSlowSyncs
        # On an idle machine one slow sync would decide.
        expr: |
          histogram_quantile(0.9, rate(lanner_sync_seconds_bucket[5m])) > 0.1
          and increase(lanner_sync_seconds_count[5m]) >= 10
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "One sync in ten takes {{ $labels.instance }} over 100 ms."
          runbook: docs/runbook.md#a-slow-disk

      - alert: LannerOutgoingStuck
        expr: lanner_outgoing_stuck_queues > 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} has outgoing queues that wait, are paused, or have lost messages."
          runbook: docs/runbook.md#a-stuck-link

      - alert: LannerOutgoingOld
        expr: lanner_outgoing_queue_oldest_age_seconds > 3600
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "A message for {{ $labels.queue }} has waited on {{ $labels.instance }} for over an hour."
          runbook: docs/runbook.md#a-stuck-link

      - alert: LannerLinkUnreachable
        expr: lanner_link_state{state="unreachable"} == 1
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} cannot reach {{ $labels.machine }}."
          runbook: docs/runbook.md#a-stuck-link

      - alert: LannerReplicaBehind
        expr: lanner_replica_state{state="unreachable"} == 1 or lanner_replica_lag_commits > 10000
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "The replica at {{ $labels.replica }} is unreachable or far behind."
          runbook: docs/runbook.md#a-replica-is-behind

      - alert: LannerDeadLetters
        # The counter also sees those that were taken out between two scrapes.
        expr: lanner_dead_letters > 0 or increase(lanner_dead_letters_total[15m]) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} has dead letters."
          runbook: docs/runbook.md#dead-letters-and-poison

      - alert: LannerPoison
        expr: lanner_queue_messages{queue=~"(?i).*;poison"} > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.queue }} on {{ $labels.instance }} has messages that a handler gave up on."
          runbook: docs/runbook.md#dead-letters-and-poison

      - alert: LannerOldMessages
        # Journals and dead-letter queues, whose names end in $, and subqueues are where messages are meant to lie.
        expr: lanner_queue_oldest_age_seconds{queue!~".*(;.*|[$])"} > 3600
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "A message has waited in {{ $labels.queue }} on {{ $labels.instance }} for over an hour."
          runbook: docs/runbook.md#a-queue-that-grows
