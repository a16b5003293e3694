"""Reads NAME.json, NAME.sarif and NAME.xml with independent parsers, and prints their gist."""

import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import jsonschema

SCHEMA = Path(__file__).resolve().parents[4] / "docs" / "report.schema.json"


def load(path):
    return json.loads(Path(path).read_text(encoding="utf-8"))


def close(schema):
    """Forbids members that the schema does not describe, so that it cannot fall behind."""
    if isinstance(schema, dict):
        for child in schema.values():
            close(child)
        if "required" in schema:
            schema["additionalProperties"] = False
    return schema


def main(name):
    report = load(f"{name}.json")
    jsonschema.validate(report, close(load(SCHEMA)))
    print("json: status", report["exit_status"], *(finding["id"] for finding in report["findings"]))

    for result in load(f"{name}.sarif")["runs"][0]["results"]:
        uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
        print("sarif:", result["ruleId"], result["level"], uri, len(result["suppressions"]))

    suite = ElementTree.parse(f"{name}.xml").find("testsuite")
    print("junit:", *(f"{key}={suite.get(key)}" for key in ["tests", "failures", "errors"]))
    for case in suite:
        print("junit:", case.get("name"), *(f"{part.tag}:{part.get('message')}" for part in case))


main(sys.argv[1])
