# Run with: promtool test rules monitoring/alerts-test.yml
rule_files:
  - alerts.yml

# Machine a has the trouble. Machine b comes near it, and must raise nothing.
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="lanner", instance="a"}', values: 0x40}
      - {series: 'up{job="lanner", instance="b"}', values: 1x38 0 0}
      - {series: 'up{job="other", instance="b"}', values: 0x40}
      - {series: 'lanner_start_time_seconds{instance="a"}', values: 1x20 2 3 4x17}
      - {series: 'lanner_start_time_seconds{instance="b"}', values: 1x20 2x19}
      - {series: 'lanner_disk_full{instance="a"}', values: 1x40}
      - {series: 'lanner_disk_full{instance="b"}', values: 0x40}
      - {series: 'lanner_disk_free_bytes{instance="a"}', values: 1000x40}
      - {series: 'lanner_disk_free_bytes{instance="b"}', values: 9e10-1e7x40}
      - {series: 'lanner_disk_free_bytes{instance="falling"}', values: 9e10-1e9x40}
      - {series: 'lanner_disk_free_bytes{instance="low"}', values: 5e8x40}
      - {series: 'lanner_sync_seconds_bucket{instance="a", le="0.1"}', values: 0+50x40}
      - {series: 'lanner_sync_seconds_bucket{instance="a", le="0.5"}', values: 0+100x40}
      - {series: 'lanner_sync_seconds_bucket{instance="a", le="+Inf"}', values: 0+100x40}
      - {series: 'lanner_sync_seconds_count{instance="a"}', values: 0+100x40}
      - {series: 'lanner_sync_seconds_bucket{instance="b", le="0.1"}', values: 0+95x40}
      - {series: 'lanner_sync_seconds_bucket{instance="b", le="0.5"}', values: 0+100x40}
      - {series: 'lanner_sync_seconds_bucket{instance="b", le="+Inf"}', values: 0+100x40}
      - {series: 'lanner_sync_seconds_count{instance="b"}', values: 0+100x40}
      - {series: 'lanner_sync_seconds_bucket{instance="idle", le="0.1"}', values: 0+0x40}
      - {series: 'lanner_sync_seconds_bucket{instance="idle", le="0.5"}', values: 0+1x40}
      - {series: 'lanner_sync_seconds_bucket{instance="idle", le="+Inf"}', values: 0+1x40}
      - {series: 'lanner_sync_seconds_count{instance="idle"}', values: 0+1x40}
      - {series: 'lanner_outgoing_stuck_queues{instance="a"}', values: 1x40}
      - {series: 'lanner_outgoing_stuck_queues{instance="b"}', values: 0x30 1x9}
      - {series: 'lanner_outgoing_queue_oldest_age_seconds{instance="a", queue="depot/private$/q"}', values: 3000+60x40}
      - {series: 'lanner_outgoing_queue_oldest_age_seconds{instance="b", queue="depot/private$/q"}', values: 0+60x40}
      - {series: 'lanner_link_state{instance="a", machine="depot", state="unreachable"}', values: 1x40}
      - {series: 'lanner_link_state{instance="b", machine="depot", state="unreachable"}', values: 0x40}
      - {series: 'lanner_link_state{instance="b", machine="depot", state="idle"}', values: 1x40}
      - {series: 'lanner_replica_state{instance="a", replica="r:1", state="unreachable"}', values: 1x40}
      - {series: 'lanner_replica_state{instance="b", replica="r:1", state="unreachable"}', values: 0x37 1x2}
      - {series: 'lanner_replica_lag_commits{instance="b", replica="r:1"}', values: 500x40}
      - {series: 'lanner_replica_lag_commits{instance="slow", replica="r:1"}', values: 20000x40}
      - {series: 'lanner_dead_letters{instance="a"}', values: 1x40}
      - {series: 'lanner_dead_letters{instance="b"}', values: 0x40}
      - {series: 'lanner_dead_letters_total{instance="b"}', values: 7x40}
      - {series: 'lanner_dead_letters_total{instance="drained"}', values: 0x30 1x9}
      - {series: 'lanner_queue_messages{instance="a", queue="./private$/q;poison"}', values: 1x40}
      - {series: 'lanner_queue_messages{instance="b", queue="./private$/poison"}', values: 1x40}
      - {series: 'lanner_queue_oldest_age_seconds{instance="a", queue="./private$/q"}', values: 3000+60x40}
      - {series: 'lanner_queue_oldest_age_seconds{instance="b", queue="./private$/q;poison"}', values: 9000x40}
      - {series: 'lanner_queue_oldest_age_seconds{instance="b", queue="./private$/q/journal$"}', values: 9000x40}
      - {series: 'lanner_queue_oldest_age_seconds{instance="b", queue="./deadletter$"}', values: 9000x40}
    promql_expr_test:
      - expr: count by (alertname, instance) (ALERTS{alertstate="firing"})
        eval_time: 40m
        exp_samples:
          - {labels: '{alertname="LannerDown", instance="a"}', value: 1}
          - {labels: '{alertname="LannerRestarting", instance="a"}', value: 1}
          - {labels: '{alertname="LannerDiskFull", instance="a"}', value: 1}
          - {labels: '{alertname="LannerDiskFilling", instance="falling"}', value: 1}
          - {labels: '{alertname="LannerDiskFilling", instance="low"}', value: 1}
          - {labels: '{alertname="LannerSlowSyncs", instance="a"}', value: 1}
          - {labels: '{alertname="LannerOutgoingStuck", instance="a"}', value: 1}
          - {labels: '{alertname="LannerOutgoingOld", instance="a"}', value: 1}
          - {labels: '{alertname="LannerLinkUnreachable", instance="a"}', value: 1}
          - {labels: '{alertname="LannerReplicaBehind", instance="a"}', value: 1}
          - {labels: '{alertname="LannerReplicaBehind", instance="slow"}', value: 1}
          - {labels: '{alertname="LannerDeadLetters", instance="a"}', value: 1}
          - {labels: '{alertname="LannerDeadLetters", instance="drained"}', value: 1}
          - {labels: '{alertname="LannerPoison", instance="a"}', value: 1}
          - {labels: '{alertname="LannerOldMessages", instance="a"}', value: 1}
    alert_rule_test:
      - alertname: LannerLinkUnreachable
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, machine: depot, state: unreachable}
            exp_annotations: {summary: a cannot reach depot., runbook: "docs/runbook.md#a-stuck-link"}
