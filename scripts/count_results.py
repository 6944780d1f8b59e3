"""Adds up JUnit files, prints "N passed, N failed", and fails unless all is well."""

import sys
from collections import Counter
from xml.etree import ElementTree as ET


def outcome(case: ET.Element) -> str:
    tags = {child.tag for child in case}
    if tags & {"failure", "error"}:
        return "failed"
    return "skipped" if "skipped" in tags else "passed"


def count(path: str) -> Counter[str]:
    """A suite that crashed or ran nothing counts as a failure, though none of its cases failed."""
    total: Counter[str] = Counter()
    for suite in ET.parse(path).iter("testsuite"):
        cases = Counter(outcome(case) for case in suite.iter("testcase"))
        reported = int(suite.get("errors", 0)) + int(suite.get("failures", 0))
        cases["failed"] = max(cases["failed"], reported, not cases)
        total += cases
    return total or Counter(failed=1)


def main() -> int:
    total = sum((count(path) for path in sys.argv[1:]), Counter[str]())
    if total["skipped"]:
        print(f"{total['skipped']} skipped")
    print(f"{total['passed']} passed, {total['failed']} failed")
    return int(total["failed"] > 0)


if __name__ == "__main__":
    sys.exit(main())
