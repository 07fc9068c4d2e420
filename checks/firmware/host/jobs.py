"""Runs checks on all cores, and reports every failure."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import NoReturn

from probe import Failure

Job = Callable[[], str]


def attempt(job: Job) -> tuple[bool, str]:
    try:
        return True, job()
    except Failure as failure:
        return False, f"FAILED: {failure}"
    except subprocess.SubprocessError as failure:
        return False, f"FAILED: {failure} {getattr(failure, 'stderr', None) or ''}"


def run_all(jobs: Iterable[Job]) -> NoReturn:
    failures = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for passed, report in pool.map(attempt, jobs):
            print(report, flush=True)
            failures += not passed
    sys.exit(f"{failures} checks failed" if failures else 0)
