"""The alerts and the dashboard, under promtool."""

import json

import pytest
import yaml
from chart import ROOT, run

ALERTS = ROOT / "deploy/monitoring/alerts.yaml"


@pytest.mark.parametrize(
    ("alert", "series", "quiet", "firing"),
    [
        ("PlytaleRunStalled", 'plytale_run_idle_seconds{lane="users"}', "0+10x30", "0+60x30"),
        ("PlytaleRunStalled", 'plytale_run_idle_seconds{lane="nightly"}', "0+60x30", "4000x30"),
        ("PlytaleDeadLetters", "plytale_dead_letters_total", "5x30", "0x20 1x10"),
        ("PlytaleDeadLetters", 'plytale_queue_messages{queue="a.v1.dead"}', "5x30", "0x20 1x10"),
        ("PlytaleEngineRestarts", "plytale_engine_restarts_total", "0x20 1x10", "0+1x30"),
        ("PlytaleNightHeldBack", "plytale_held_back", "1x10 0x20", "0x10 1x20"),
        ("PlytaleLatestStale", "plytale_latest_age_seconds", "90000+60x30", "180000+60x30"),
        ("PlytaleNoAggregator", "plytale_live_runs", "0x30", "0x5"),
    ],
)
def test_an_alert_fires_only_when_it_should(tmp_path, alert, series, quiet, firing):
    def case(values, count):
        query = f'count(ALERTS{{alertname="{alert}", alertstate="firing"}}) or vector(0)'
        expected = {"expr": query, "eval_time": "30m", "exp_samples": [{"value": count}]}
        given = [{"series": series, "values": values}]
        return {"interval": "1m", "input_series": given, "promql_expr_test": [expected]}

    tests = {"rule_files": [str(ALERTS)], "tests": [case(quiet, 0), case(firing, 1)]}
    (tmp_path / "test.yaml").write_text(yaml.safe_dump(tests))
    run("promtool", "test", "rules", tmp_path / "test.yaml")


def test_the_alerts_and_the_dashboards_queries_are_valid(tmp_path):
    panels = json.loads((ROOT / "deploy/monitoring/dashboard.json").read_text())["panels"]
    queries = [target["expr"] for panel in panels for target in panel["targets"]]
    rules = [
        {"record": f"query{number}", "expr": query.replace("$__rate_interval", "5m")}
        for number, query in enumerate(queries)
    ]
    (tmp_path / "rules.yaml").write_text(json.dumps({"groups": [{"name": "a", "rules": rules}]}))
    report = run("promtool", "check", "rules", ALERTS, tmp_path / "rules.yaml")
    assert f"{len(queries)} rules found" in report


def test_the_collector_logs_each_span():
    collector = yaml.safe_load((ROOT / "deploy/monitoring/collector.yaml").read_text())
    [exporter] = collector["service"]["pipelines"]["traces"]["exporters"]
    assert collector["exporters"][exporter]["verbosity"] == "detailed"
