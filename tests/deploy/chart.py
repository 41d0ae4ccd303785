"""The chart as Helm renders it."""

import base64
import json
import subprocess
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]
CHART = ROOT / "helm"


def run(*command, stdin=None, env=None):
    done = subprocess.run(command, input=stdin, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Rendered:
    def __init__(self, values=None, *flags):
        command = ["helm", "template", "plytale", CHART, "--values", "-", *flags]
        text = run(*command, stdin=json.dumps(values or {}))
        self.objects = {
            (each["kind"], each["metadata"]["name"].removeprefix("plytale-")): each
            for each in yaml.safe_load_all(text)
            if each
        }

    def spec(self, kind, name):
        return self.objects[kind, name]["spec"]

    def pod(self, name):
        if ("CronJob", name) in self.objects:
            return self.spec("CronJob", name)["jobTemplate"]["spec"]["template"]["spec"]
        kind = "Deployment" if ("Deployment", name) in self.objects else "StatefulSet"
        return self.spec(kind, name)["template"]["spec"]

    def container(self, name):
        return self.pod(name)["containers"][0]

    def secret(self, reference):
        data = self.objects["Secret", reference["name"].removeprefix("plytale-")]["data"]
        return base64.b64decode(data[reference["key"]]).decode()

    def variables(self, name):
        def value(variable):
            if "value" in variable:
                return variable["value"].replace("$$", "$")
            return self.secret(variable["valueFrom"]["secretKeyRef"])

        return {variable["name"]: value(variable) for variable in self.container(name)["env"]}
