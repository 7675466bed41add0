"""A stand-in for GitHub's pull request routes and Langfuse's trace route, held to their published descriptions.

    stand_in.py NODE_MODULES

It prints its port. A request that the description refuses is refused. Each of GitHub's replies is the description's
own example with our values, and is checked against the description before it is sent. `GET /seen` gives what arrived,
`POST /limit` makes the next pull request meet a rate limit, and `POST /red` makes a check fail.
"""

import base64
import copy
import json
import re
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import graphql
from google.protobuf import json_format
from langfuse._client.attributes import LangfuseOtelSpanAttributes
from langfuse._client.constants import ObservationTypeLiteral, get_observation_types_list
from langfuse.api.opentelemetry.types import OtelResourceSpan
from openapi_schema_validator import OAS30Validator
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

Json = dict[str, Any]
Reply = tuple[int, Any]
OCTOKIT = Path(sys.argv[1]) / "@octokit"
REST: Json = json.loads((OCTOKIT / "openapi/generated/api.github.com.json").read_text())
ID_BYTES = {"traceId": 16, "spanId": 8, "parentSpanId": 8}
LANGFUSE_KEYS = {value for name, value in vars(LangfuseOtelSpanAttributes).items() if name.isupper()}
seen: Json = {"pulls": [], "labels": [], "reviewers": [], "spans": [], "limit": False, "red": False}


class Refused(Exception):
    """The description does not allow it."""


def require(holds: object, reason: str) -> None:
    if not holds:
        raise Refused(reason)


def resolved(node: Json) -> Any:
    if "$ref" not in node:
        return node
    *_, kind, name = node["$ref"].split("/")
    return REST["components"][kind][name]


def validate(schema: Json, value: object) -> None:
    for fault in OAS30Validator({**schema, "components": REST["components"]}).iter_errors(value):
        raise Refused(f"{fault.json_path}: {fault.message[:200]}")


def operation_of(method: str, path: str) -> tuple[Json, dict[str, str]]:
    for template, operations in REST["paths"].items():
        found = re.fullmatch(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", template), path)
        if found and method in operations:
            return operations[method], found.groupdict()
    raise Refused(f"there is no {method} {path}")


def check_request(operation: Json, parameters: dict[str, str], body: Json) -> None:
    """GitHub would pass over a name that it does not know, and so hide a slip of ours."""
    described = {each["name"]: each["schema"] for each in map(resolved, operation["parameters"])}
    for name, text in parameters.items():
        require(name in described, f"there is no parameter {name}")
        validate(described[name], int(text) if text.isdigit() else text)
    if "requestBody" in operation:
        schema = operation["requestBody"]["content"]["application/json"]["schema"]
        validate(schema, body)
        known = {name for choice in schema.get("oneOf", [schema]) for name in choice.get("properties", {})}
        require(known.issuperset(body), f"there is no field {set(body) - known}")


def example(name: str) -> Any:
    return copy.deepcopy(REST["components"]["examples"][name]["value"])


def label(name: str) -> Json:
    """GitHub's example lacks the fields that its schema has come to require."""
    return {**example("label"), "name": name, "archived_at": None, "archived_by": example("pull-request")["user"]}


def act(name: str, parameters: dict[str, str], body: Json) -> Reply:
    repository = f"{parameters['owner']}/{parameters['repo']}"
    pulls = [pull for pull in seen["pulls"] if pull["base"]["repo"]["full_name"] == repository]
    if name == "repos/get":
        # The example lacks a field that the schema requires, and so do the repositories inside it.
        found = example("full-repository-default-response")
        del found["source"], found["parent"]
        return 200, {**found, "language": None}
    if name == "repos/get-combined-status-for-ref":
        return 200, example("combined-commit-status")
    if name == "checks/list-for-ref":
        checks = example("check-run-paginated")
        checks["check_runs"][0].update(conclusion="failure" if seen["red"] else "success")
        return 200, checks
    if name == "pulls/list":
        states = ["open", "closed"] if parameters.get("state") == "all" else [parameters.get("state", "open")]
        listed = [pull for pull in pulls if pull["state"] in states]
        return 200, [pull for pull in listed if parameters.get("head") in (None, pull["head"]["label"])]
    if name == "pulls/create":
        require("title" in body, "title is required unless issue is specified")
        require(all(pull["state"] != "open" or pull["head"]["ref"] != body["head"] for pull in pulls), "it exists")
        pull, number = example("pull-request"), len(pulls) + 1
        pull.update(number=number, node_id=f"PR_{len(seen['pulls'])}", state="open", merged_at=None, merged=False)
        pull.update(html_url=f"https://github.com/{repository}/pull/{number}", draft=body.get("draft", False))
        pull.update(title=body["title"], body=body.get("body"), labels=[], requested_teams=[])
        pull["head"].update(ref=body["head"], label=f"{parameters['owner']}:{body['head']}")
        pull["base"].update(ref=body["base"])
        pull["base"]["repo"].update(full_name=repository)
        seen["pulls"].append(pull)
        return 201, pull
    pull = pulls[int(parameters.get("pull_number") or parameters["issue_number"]) - 1]
    if name == "pulls/update":
        pull.update(body)
        return 200, pull
    if name == "issues/add-labels":
        seen["labels"].append(body)
        return 200, [label(name) for name in body["labels"]]
    require(name == "pulls/request-reviewers", f"the stand-in lacks {name}")
    seen["reviewers"].append(body)
    return 201, pull


def rest(method: str, target: str, body: Json) -> Reply:
    url = urlsplit(target)
    operation, parameters = operation_of(method.lower(), url.path)
    parameters.update(parse_qsl(url.query))
    check_request(operation, parameters, body)
    if operation["operationId"] == "pulls/create" and seen["limit"]:
        seen["limit"] = False
        status, reply = 403, {"message": "You have exceeded a secondary rate limit."}
    else:
        status, reply = act(operation["operationId"], parameters, body)
    validate(resolved(operation["responses"][str(status)])["content"]["application/json"]["schema"], reply)
    return status, reply


def mutate(body: Json) -> Reply:
    def setting(is_draft: bool) -> Any:
        def resolve(_: object, input: Json) -> Json:
            next(pull for pull in seen["pulls"] if pull["node_id"] == input["pullRequestId"]).update(draft=is_draft)
            return {}

        return resolve

    described = json.loads((OCTOKIT / "graphql-schema/schema.json").read_text())
    schema = graphql.build_client_schema(described.get("data", described), assume_valid=True)
    root = {"convertPullRequestToDraft": setting(True), "markPullRequestReadyForReview": setting(False)}
    return 200, graphql.graphql_sync(schema, body["query"], root, variable_values=body.get("variables")).formatted


def ingest(body: Json) -> Reply:
    for resource in body.get("resourceSpans", []):
        OtelResourceSpan.model_validate(resource)
    arrived = []
    scopes = [scope for resource in body.get("resourceSpans", []) for scope in resource["scopeSpans"]]
    for span in [span for scope in scopes for span in scope["spans"]]:
        arrived.append(dict(span))
        # OTLP's JSON is that of protobuf, but for ids in hex and enums only as numbers.
        require(isinstance(span.get("kind", 0), int), "kind must be a number")
        for name, size in ID_BYTES.items():
            raw = bytes.fromhex(span.get(name, ""))
            require((len(raw) == size and any(raw)) or (name == "parentSpanId" and not raw), f"{name} is no id")
            span[name] = base64.b64encode(raw).decode()
        values = {each["key"]: each["value"].get("stringValue") for each in span.get("attributes", [])}
        unknown = {key for key in values if key.startswith("langfuse.")} - LANGFUSE_KEYS
        require(not unknown, f"Langfuse has no attribute {unknown}")
        kind = values.get(LangfuseOtelSpanAttributes.OBSERVATION_TYPE, "span")
        require(kind in get_observation_types_list(ObservationTypeLiteral), f"Langfuse has no type {kind}")
    json_format.ParseDict(body, ExportTraceServiceRequest())
    seen["spans"] += arrived
    return 200, {}


class Handler(BaseHTTPRequestHandler):
    def route(self, body: Json) -> Reply:
        is_trace = self.path == "/api/public/otel/v1/traces"
        if self.path in ("/seen", "/limit", "/red"):
            seen["red"] |= self.path == "/red"
            seen["limit"] |= self.path == "/limit"
            return 200, seen
        if self.headers["Authorization"] != ("Basic cGs6c2s=" if is_trace else "Bearer the-token"):
            return 401, {"message": "Bad credentials"}
        try:
            require(not body or self.headers["Content-Type"] == "application/json", "the body must be JSON")
            if is_trace:
                require(self.headers["x-langfuse-ingestion-version"] == "4", "the ingestion version must be 4")
                return ingest(body)
            return mutate(body) if self.path == "/graphql" else rest(self.command, self.path, body)
        except (Refused, ValueError, json_format.ParseError) as fault:
            return 400 if is_trace else 422, {"message": str(fault), "documentation_url": ""}

    def answer(self) -> None:
        status, reply = self.route(json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "{}"))
        text = json.dumps(reply).encode()
        self.send_response_only(status)
        self.send_header("Content-Length", str(len(text)))
        self.send_header("X-OAuth-Scopes", "repo, read:org")
        if status == 403:
            self.send_header("Retry-After", "1")
        self.end_headers()
        self.wfile.write(text)

    do_GET = do_POST = do_PATCH = answer


if __name__ == "__main__":
    server = HTTPServer(("127.0.0.1", 0), Handler)
    print(server.server_port, flush=True)
    server.serve_forever()
