"""What the chart derives from its values, and which values it refuses."""

import pytest
from chart import Rendered


def users(**values):
    return {"workers": {"users": values}}


def pod_of(cpu, memory):
    return users(resources={"requests": {"cpu": cpu}, "limits": {"memory": memory}})


@pytest.mark.parametrize(
    ("cpu", "memory", "engines"),
    [(8, "8Gi", 8), ("3500m", "8Gi", 3), (2.5, "8Gi", 2), ("500m", "8Gi", 1), (8, "2Gi", 3)],
)
def test_engines_follow_the_resources_and_hash_does_not(cpu, memory, engines):
    chart = Rendered(pod_of(cpu, memory))
    assert chart.container("worker-users")["args"][-2:] == ["--engines", str(engines)]
    assert not [name for name in chart.variables("worker-users") if "HASH" in name]


def test_the_times_follow_the_longest_job():
    deep = {"profiles": {"deep": {"node_cap": 3_000_000_000}}}
    chart = Rendered({"nodesPerSecond": 1_000_000, "settings": deep})
    variables = chart.variables("worker-nightly")
    assert variables["PLYTALE_PROFILES__DEEP__NODE_CAP"] == "3000000000"
    drain = int(variables["PLYTALE_FLEET__DRAIN_SECONDS"])
    timeout = int(variables["PLYTALE_FLEET__CONSUMER_TIMEOUT_SECONDS"])
    assert 3000 <= drain < chart.pod("worker-nightly")["terminationGracePeriodSeconds"] < timeout
    broker = chart.objects["ConfigMap", "rabbitmq"]["data"]["plytale.conf"]
    assert f"consumer_timeout = {timeout}000\n" in broker


def test_keda_owns_the_replicas_only_where_it_is_installed():
    fixed, scaled = Rendered(), Rendered({}, "--api-versions", "keda.sh/v1alpha1")
    assert fixed.spec("Deployment", "worker-users")["replicas"] == 1
    assert ("ScaledObject", "worker-users") not in fixed.objects
    assert "replicas" not in scaled.spec("Deployment", "worker-users")
    assert scaled.spec("ScaledObject", "worker-users")["minReplicaCount"] == 0


def test_no_two_installs_have_the_same_password():
    one, other = Rendered().variables("api"), Rendered().variables("api")
    differ = {name for name in one if one[name] != other[name]}
    assert differ == {"PLYTALE_FLEET__BROKER", "PLYTALE_FLEET__REDIS", "PLYTALE_API__TOKEN"}


def test_a_port_with_no_peers_is_closed():
    chart = Rendered({"networkPolicy": {"enabled": True, "apiFrom": []}})
    rules = chart.spec("NetworkPolicy", "ingress")["ingress"]
    assert {rule["ports"][0]["port"] for rule in rules} == {5672, 6379, 9464, 15672}


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ({"worker": {}}, "worker"),
        (users(maxReplicas=0), "maxReplicas"),
        ({"keda": {"enabled": True}} | users(minReplicas=11), "more than its maxReplicas"),
        (pod_of("two", "8Gi"), "cpu"),
        (pod_of(2, "512Mi"), "at least 706Mi"),
        ({"redis": {"enabled": False}}, "redis.existingSecret"),
        ({"rabbitmq": {"enabled": False}}, "rabbitmq.existingSecret"),
        ({"settings": {"fleet": {"broker": "amqp://a:b@c"}}}, "broker"),
        ({"settings": {"profle": "quick"}}, "profle"),
        ({"store": {"s3": {"url": "bucket"}}}, "url"),
        ({"jobs": {"regenerate": {"schedule": "nightly"}}}, "schedule"),
    ],
)
def test_bad_values_are_refused_by_name(values, named):
    with pytest.raises(AssertionError, match=named):
        Rendered(values)
