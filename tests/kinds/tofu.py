"""OpenTofu with the real AWS provider, which can reach nothing but one moto."""

import json
import os
import re
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

from tests.aws.account import REGION

LOGGING = {
    "TF_LOG_PROVIDER": "trace",
    "TF_LOG_PROVIDER_AWS": "debug",
    "TF_LOG_SDK": "off",
    "TF_LOG_SDK_PROTO": "trace",
}
STEP = re.compile(r"provider.*: (Received request|Served request|Received downstream response):(.*)")
FAILURE = re.compile(
    r"Response contains error diagnostic:.*?(?=^\d{4}-\d\d-\d\dT|\Z)", re.DOTALL | re.MULTILINE
)
SOURCE = "registry.terraform.io/hashicorp/aws"


class Tofu:
    def __init__(self, program, plugins, folder: Path, endpoint):
        self._program, self._endpoint, self.folder = str(Path(program).resolve()), endpoint, folder
        self.log, self._saved, self._log_at_limit = folder / "provider.log", folder / "plan", ""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "tofurc").touch()
        self.configure({})
        self.run("init", f"-plugin-dir={Path(plugins).resolve()}")

    def versions(self):
        found = json.loads(self.run("version", "-json"))
        provider = found["provider_selections"][SOURCE]
        return f"OpenTofu {found['terraform_version']}, terraform-provider-aws {provider}"

    def schemas(self):
        found = json.loads(self.run("providers", "schema", "-json"))
        return found["provider_schemas"][SOURCE]["resource_schemas"]

    def configure(self, resources):
        """`resources` has each one's arguments, by address."""
        provider = {
            "region": REGION,
            "max_retries": 1,
            "s3_use_path_style": True,
            "skip_metadata_api_check": True,
            # Some clients put a prefix before the endpoint's host. As a proxy, moto gets those calls too.
            "http_proxy": self._endpoint,
            "https_proxy": self._endpoint,
        }
        files = {
            "main": {
                "terraform": {"required_providers": {"aws": {"source": SOURCE}}},
                "provider": {"aws": provider},
                "resource": {"terraform_data": {"unknown": {"input": "x"}}},
            }
        }
        # A file for each, since OpenTofu parses a whole file again for every error that it reports.
        for address, arguments in resources.items():
            type_name, name = address.split(".")
            files[address] = {"resource": {type_name: {name: arguments}}}
        for old in self.folder.glob("*.tf.json"):
            old.unlink()
        for name, content in files.items():
            (self.folder / f"{name}.tf.json").write_text(json.dumps(content, indent=1))

    def set_state(self, instances):
        """`instances` has each one's schema version and attributes, by address."""
        resources = [
            dict(zip(("type", "name"), address.split("."), strict=True))
            | {"mode": "managed", "provider": f'provider["{SOURCE}"]'}
            | {"instances": [{"schema_version": version, "attributes": attributes}]}
            for address, (version, attributes) in instances.items()
        ]
        state = {"version": 4, "serial": 1, "lineage": "adoptui", "resources": resources}
        (self.folder / "terraform.tfstate").write_text(json.dumps(state))

    def validate(self):
        """The errors, by address."""
        return _errors(json.loads(self.run("validate", "-json"))["diagnostics"])

    def plan(self, *options, seconds=600):
        """The plan as far as it got, and the errors by address."""
        events = self.save_plan(*options, seconds=seconds)
        return self.saved_plan(), errors_in(events)

    def save_plan(self, *options, seconds):
        self._saved.unlink(missing_ok=True)
        return self.events("plan", f"-out={self._saved}", *options, seconds=seconds)

    def saved_plan(self):
        return json.loads(self.run("show", "-json", str(self._saved))) if self._saved.exists() else {}

    def crashed_on(self):
        """The types of the last run's requests that the provider left by a panic, with no response."""
        return self._unanswered("Served request", self.log.read_text(errors="replace"))

    def stuck_on(self):
        """The types of the requests that were still open at the last run's time limit."""
        return self._unanswered("Received request", self._log_at_limit)

    def _unanswered(self, reached, log):
        steps = [(step, dict(re.findall(r"(tf_\w+)=(\S+)", details))) for step, details in STEP.findall(log)]
        answered = {request.get("tf_req_id") for step, request in steps if step.endswith("response")}
        return {
            request["tf_resource_type"]
            for step, request in steps
            if step == reached and "tf_resource_type" in request and request["tf_req_id"] not in answered
        }

    def failures(self):
        """The last run's errors by type. OpenTofu gives no address for what is only in the state."""
        found = {}
        for entry in FAILURE.findall(self.log.read_text(errors="replace")):
            if type_name := re.search(r"tf_resource_type=(\w+)", entry):
                words = re.findall(
                    r'diagnostic_(?:summary|detail)=(?:"((?:[^"\\]|\\.)*)"|((?:\n +\|.*)+))', entry
                )
                found[type_name[1]] = " ".join(text for pair in words for text in pair)
        return found

    def events(self, command, *options, seconds):
        self.log.unlink(missing_ok=True)
        self._log_at_limit = ""
        # Every resource has a slot, so that those which hang hold up no other.
        output = self.run(command, "-json", "-parallelism=500", *options, seconds=seconds, log=True)
        return [json.loads(line) for line in output.splitlines() if line.startswith("{")]

    def run(self, *arguments, seconds=600, log=False):
        """What it printed. At the time limit it is killed, with the provider."""
        environment = {
            "HOME": str(self.folder),
            "TF_CLI_CONFIG_FILE": str(self.folder / "tofurc"),
            "CHECKPOINT_DISABLE": "1",
            "GOGC": "400",  # each start loads the provider's whole schema
            "AWS_ACCESS_KEY_ID": "testing",
            "AWS_SECRET_ACCESS_KEY": "testing",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_ENDPOINT_URL": self._endpoint,
            **({**LOGGING, "TF_LOG_PATH": str(self.log)} if log else {}),
        }
        with subprocess.Popen(
            [self._program, *arguments],
            cwd=self.folder,
            env=environment,
            text=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            start_new_session=True,
        ) as process:
            with suppress(subprocess.TimeoutExpired):
                return process.communicate(timeout=seconds)[0]
            self._log_at_limit = self.log.read_text(errors="replace") if log else ""
            os.killpg(process.pid, signal.SIGKILL)
            return process.communicate()[0]


def errors_in(events):
    return _errors(event["diagnostic"] for event in events if event["type"] == "diagnostic")


def _errors(diagnostics):
    errors = {}
    for entry in diagnostics:
        if entry["severity"] == "error":
            snippet = entry.get("snippet") or {}
            address = entry.get("address") or entry.get("range", {}).get("filename", "").removesuffix(
                ".tf.json"
            )
            words = f"{entry['summary']}: {entry['detail']} [{snippet.get('code', '').strip()}]"
            errors.setdefault(address, []).append(words)
    return errors
