"""The command `doctor` prints what it finds."""

import json

from kluster3d.diagnostics.doctor import examine
from kluster3d.formats.reports import DOCTOR_FORMAT
from kluster3d.model.errors import KlusterError


def print_findings(as_json: bool) -> None:
    findings = {}
    for name, finding in examine():
        findings[name] = finding._asdict()
        if not as_json:
            cure = f"\n{'':21}{finding.cure}" if finding.cure else ""
            print(f"{name:14}{finding.state:7}{finding.detail}{cure}", flush=True)
    if as_json:
        print(json.dumps({"format": DOCTOR_FORMAT, "checks": findings}))
    if faults := [name for name, finding in findings.items() if finding["state"] == "fault"]:
        raise KlusterError(f"these need mending: {', '.join(faults)}")
