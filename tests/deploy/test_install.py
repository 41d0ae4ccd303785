"""The chart on a real API server. No pods run there, but each is admitted or refused."""

import json
import os
import secrets
import subprocess

import pytest
from chart import CHART, run
from processes import Processes, free_port, wait_until

KINDS = (
    "deployments,statefulsets,cronjobs,services,secrets,configmaps,pvc,pdb,networkpolicies,"
    "scaledobjects,triggerauthentications,podmonitors"
)
# A stand-in for the Prometheus Operator's definition, which takes any spec.
POD_MONITORS = """
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: podmonitors.monitoring.coreos.com}
spec:
  group: monitoring.coreos.com
  scope: Namespaced
  names: {plural: podmonitors, kind: PodMonitor}
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
"""
OFF, ON, SECRET = {"enabled": False}, {"enabled": True}, {"existingSecret": "mine"}
# Each option's values, and a kind that it adds or takes away.
OPTIONS = {
    "defaults": ({}, "+ScaledObject"),
    "no-keda": ({"keda": OFF}, "-ScaledObject"),
    "own-servers": ({"rabbitmq": OFF | SECRET, "redis": OFF | SECRET}, "-StatefulSet"),
    "own-secrets": ({"rabbitmq": SECRET, "redis": SECRET, "api": SECRET}, "-Secret"),
    "s3": ({"store": {"s3": {"url": "s3://bucket/a"} | SECRET}}, "-PersistentVolumeClaim"),
    "own-claim": ({"store": {"volume": {"existingClaim": "mine"}}}, "-PersistentVolumeClaim"),
    "maia": ({"maia": {"volume": {"persistentVolumeClaim": {"claimName": "m"}}}}, "+Deployment"),
    "no-api": ({"api": OFF}, "+Deployment"),
    "no-jobs": ({"jobs": {"regenerate": OFF, "recheck": OFF, "prune": OFF}}, "-CronJob"),
    "no-budget": ({"disruptionBudget": OFF}, "-PodDisruptionBudget"),
    "network-policy": ({"networkPolicy": ON}, "+NetworkPolicy"),
    "pod-monitor": ({"podMonitor": ON | {"labels": {"release": "p"}}}, "+PodMonitor"),
    "placement-and-as-long-a-name-as-helm-allows-for-one-1": (
        {
            "image": {"repository": "example.org/plytale", "pullSecrets": [{"name": "mine"}]},
            "workers": {"nightly": {"pod": {"tolerations": [{"key": "spot"}]}}},
            "api": {"service": {"type": "NodePort"}},
            "redis": {"storageClass": "fast"},
            "store": {"volume": {"storageClass": "nfs", "accessMode": "ReadWriteOnce"}},
            "extraEnv": [{"name": "OTEL_TRACES_SAMPLER", "value": "always_off"}],
        },
        "+Deployment",
    ),
}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, given):
    folder, token = tmp_path_factory.mktemp("cluster"), secrets.token_hex()
    etcd, peer = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    port = free_port()
    (folder / "tokens").write_text(f"{token},admin,admin,system:masters\n")
    run("openssl", "genrsa", "-out", folder / "key", "2048")
    server = {"server": f"https://127.0.0.1:{port}", "certificate-authority": "apiserver.crt"}
    config = {
        "clusters": [{"name": "own", "cluster": server}],
        "users": [{"name": "own", "user": {"token": token}}],
        "contexts": [{"name": "own", "context": {"cluster": "own", "user": "own"}}],
        "current-context": "own",
    }
    (folder / "config").write_text(json.dumps(config))
    env = {"PATH": os.environ["PATH"], "HOME": str(folder), "KUBECONFIG": str(folder / "config")}

    def call(line, *more, stdin=None):
        return run(*line.split(), *more, stdin=stdin, env=env)

    def is_ready():
        command = ["kubectl", "get", "--raw", "/readyz"]
        return subprocess.run(command, env=env, capture_output=True).returncode == 0

    with Processes(folder) as processes:
        store = f"""etcd --listen-client-urls {etcd} --advertise-client-urls {etcd}
            --unsafe-no-fsync --listen-peer-urls {peer}"""
        api = f"""kube-apiserver --etcd-servers {etcd} --bind-address 127.0.0.1 --secure-port {port}
            --advertise-address 127.0.0.1 --cert-dir . --token-auth-file tokens
            --endpoint-reconciler-type none --service-cluster-ip-range 10.0.0.0/24
            --service-account-issuer own --service-account-key-file key
            --service-account-signing-key-file key"""
        processes.start(store.split(), env)
        processes.start(api.split(), env)
        wait_until("it has a certificate", lambda: (folder / "apiserver.crt").exists())
        wait_until("the API server is ready", is_ready)
        call("kubectl create -f - -f", given("keda"), stdin=POD_MONITORS)
        call("kubectl wait --for condition=established crd --all")
        yield call


def restricted(call, name):
    labels = {"pod-security.kubernetes.io/enforce": "restricted"}
    items = [
        {"kind": "Namespace", "metadata": {"name": name, "labels": labels}},
        {"kind": "ServiceAccount", "metadata": {"name": "default", "namespace": name}},
    ]
    create(call, items)


def create(call, items, *flags):
    listing = {"apiVersion": "v1", "kind": "List"}
    listing["items"] = [{"apiVersion": "v1"} | item for item in items]
    call("kubectl create -f -", *flags, stdin=json.dumps(listing))


def pods(objects):
    """The pods that the controllers would make."""
    for each in objects:
        spec = each.get("spec", {})
        spec = spec.get("jobTemplate", {}).get("spec", spec)
        if "template" in spec:
            pod = spec["template"]["spec"]
            if each["kind"] == "StatefulSet":
                data = {"name": "data", "persistentVolumeClaim": {"claimName": "data"}}
                pod = pod | {"volumes": [*pod.get("volumes", []), data]}
            metadata = {key: each["metadata"][key] for key in ("name", "namespace")}
            yield {"kind": "Pod", "metadata": metadata, "spec": pod}


@pytest.mark.parametrize("name", OPTIONS)
def test_install_upgrade_and_uninstall(cluster, name):
    values, change = OPTIONS[name]
    restricted(cluster, name)

    def helm(verb, *flags):
        cluster(f"helm {verb} {name} -n {name} --values -", CHART, *flags, stdin=json.dumps(values))

    def objects():
        listing = f"kubectl get {KINDS} -n {name} -l app.kubernetes.io/name=plytale -o json"
        return json.loads(cluster(listing))["items"]

    def secrets_in(objects):
        return [each["data"] for each in objects if each["kind"] == "Secret"]

    helm("install")
    installed = objects()
    assert (change[1:] in {each["kind"] for each in installed}) == (change[0] == "+")
    create(cluster, list(pods(installed)), "--dry-run=server")

    helm("upgrade", "--set", "image.tag=next,nodesPerSecond=100000")
    upgraded = objects()
    assert ":next" in json.dumps(upgraded)
    assert secrets_in(upgraded) == secrets_in(installed)

    cluster(f"helm uninstall {name} -n {name}")
    assert {each["kind"] for each in objects()} <= {"Secret", "PersistentVolumeClaim"}
    if name == "defaults":
        helm("install")
        assert secrets_in(objects()) == secrets_in(installed)


def test_the_namespace_refuses_a_pod_that_is_not_restricted(cluster):
    restricted(cluster, "strict")
    pod = {"kind": "Pod", "metadata": {"name": "a", "namespace": "strict"}}
    pod["spec"] = {"containers": [{"name": "a", "image": "a"}]}
    with pytest.raises(AssertionError, match="violates PodSecurity"):
        create(cluster, [pod], "--dry-run=server")


def test_keda_is_given_the_brokers_virtual_host(cluster):
    restricted(cluster, "vhost")
    urls = {"url": "amqps://a:b@broker/chess%2Fprod?heartbeat=5", "managementUrl": "https://broker"}
    secret = {"kind": "Secret", "metadata": {"name": "own", "namespace": "vhost"}}
    create(cluster, [secret | {"stringData": urls}])

    def vhosts(**keda):
        broker = {"enabled": False, "existingSecret": "own"}
        values = json.dumps({"rabbitmq": broker, "keda": {"enabled": True} | keda})
        command = "helm template vhost -n vhost --dry-run=server --values -"
        lines = cluster(command, CHART, stdin=values).splitlines()
        return [line.split()[-1] for line in lines if "vhostName" in line]

    assert vhosts() == ['"chess/prod"'] * 2
    assert vhosts(vhost="other") == ['"other"'] * 2
