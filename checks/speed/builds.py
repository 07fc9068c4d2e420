"""What a user's crate pays: `scripts/speed profiles` and `compile`; and a newcomer: `tests`."""

import os
import re
import resource
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CRATES = Path(os.environ["CARGO_TARGET_DIR"], "user-crates")
OURS = f"qdsa = {{ path = '{ROOT / 'crates' / 'qdsa'}' }}"
DALEK = "ed25519-dalek = '3'\nx25519-dalek = '3'"
PROFILES = {
    "release": "",
    "checked": "inherits = 'release'\ndebug-assertions = true\noverflow-checks = true",
    "size": "inherits = 'release'\nopt-level = 's'",
    "least-size": "inherits = 'release'\nopt-level = 'z'",
    "level-1": "inherits = 'dev'\nopt-level = 1\ndebug = false",
    "dependencies": "inherits = 'dev'\ndebug = false\npackage.'*'.opt-level = 3",
    "dev": "debug = false",
}
MOST_OVER_PORTABLE, MOST_WHEN_CHECKED, MOST_OVER_DALEK = 1.10, 1.3, 3.0
MOST_FOR_TESTS = 16.0
RUNS = 3


def make_crate(name: str, dependencies: str, main: str) -> Path:
    crate = CRATES / name
    (crate / "src").mkdir(parents=True, exist_ok=True)
    manifest = f"[package]\nname = '{name}'\nedition = '2024'\n[workspace]\n[dependencies]\n"
    profiles = "".join(f"\n[profile.{name}]\n{settings}" for name, settings in PROFILES.items())
    (crate / "Cargo.toml").write_text(manifest + dependencies + profiles + "\n")
    (crate / "src" / "main.rs").write_text(main)
    shutil.copy(ROOT / "Cargo.lock", crate)
    return crate


def cargo(crate: Path, *arguments: str) -> tuple[str, float]:
    """What cargo printed, and the seconds of CPU that it took."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    environment = {
        **os.environ,
        "CARGO_TARGET_DIR": str(crate / "target"),
        "CARGO_INCREMENTAL": "0",
    }
    command = ["cargo", "--quiet", *arguments]
    printed = subprocess.check_output(command, cwd=crate, env=environment, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return printed, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def timer() -> Path:
    return make_crate("timer", OURS, Path(__file__).with_name("timer.rs").read_text())


def beside(value: float, most: float) -> str:
    return f"{value:.2f} ({most:.2f})" + " miss" * (value > most)


def least_times(profile: str) -> tuple[str, dict[str, list[float]]]:
    """The back end that a profile chooses, and each case's time on it and on portable code."""
    crate = timer()
    times: dict[str, list[float]] = {}
    for _ in range(RUNS):
        backend, *lines = cargo(crate, "run", "--profile", profile)[0].splitlines()
        for label, *found in map(str.split, lines):
            earlier = times.get(label, [float("inf")] * 2)
            times[label] = list(map(min, earlier, map(float, found)))
    return backend, times


def clean_build(name: str, dependencies: str) -> float:
    crate = make_crate(name, dependencies, "fn main() {}\n")
    shutil.rmtree(crate / "target", ignore_errors=True)
    cargo(crate, "fetch")
    return cargo(crate, "build", "--release")[1]


def compare_profiles() -> None:
    print("| Profile | Back end | Agree / release | Portable | Worst / portable | / release |")
    print("|---|---|---|---|---|---|")
    release: dict[str, list[float]] = {}
    for profile in PROFILES:
        backend, times = least_times(profile)
        release = release or times
        first = next(iter(times))
        chosen, portable = (
            now / then for now, then in zip(times[first], release[first], strict=True)
        )
        over_portable = beside(max(a / b for a, b in times.values()), MOST_OVER_PORTABLE)
        worst = max(times[label][0] / release[label][0] for label in times)
        over_release = beside(worst, MOST_WHEN_CHECKED) if profile == "checked" else f"{worst:.2f}"
        cells = [profile, backend, f"{chosen:.2f}", f"{portable:.2f}", over_portable, over_release]
        print("|", " | ".join(cells), "|")


def compare_compile_times() -> None:
    runs = [(clean_build("ours", OURS), clean_build("dalek", DALEK)) for _ in range(RUNS)]
    ours, dalek = (statistics.median(seconds) for seconds in zip(*runs, strict=True))
    print(f"A clean release build: {ours:.1f} s of CPU, and {dalek:.1f} s for the dalek pair.")
    each = ", ".join(f"{a / b:.2f}" for a, b in runs)
    print(f"Ratio of these medians: {beside(ours / dalek, MOST_OVER_DALEK)}. Each run's: {each}.")
    cargo(timer(), "build", "--release")
    edited = cargo(timer(), "rustc", "--release", "--", "--emit=asm")[1]
    assembly = max((CRATES / "timer").glob("target/release/deps/timer-*.s"), key=os.path.getmtime)
    kernels = len(
        re.findall(r"^\s+v?(?:pmuludq|pmadd52|pclmul)", assembly.read_text(), re.MULTILINE)
    )
    print(f"An edit to a crate with all seven curves: {edited:.1f} s, {kernels} vector products.")


def compare_test_time() -> None:
    copy = CRATES / "workspace"
    shutil.rmtree(copy, ignore_errors=True)
    subprocess.run(["git", "clone", "--quiet", ROOT, copy], check=True)
    cargo(copy, "fetch")
    # A shared machine's speed drifts, so the pair is built before, between and after.
    pairs = [clean_build("dalek", DALEK)]
    building = cargo(copy, "test", "--workspace", "--no-run")[1]
    pairs.append(clean_build("dalek", DALEK))
    running = cargo(copy, "test", "--workspace")[1]
    dalek = statistics.median([*pairs, clean_build("dalek", DALEK)])
    print(f"The last commit's tests: {building:.0f} s of CPU to build, and {running:.0f} s to run.")
    ratio = beside((building + running) / dalek, MOST_FOR_TESTS)
    print(f"Over the {dalek:.1f} s of a release build of the dalek pair: {ratio}.")


if __name__ == "__main__":
    {"profiles": compare_profiles, "compile": compare_compile_times, "tests": compare_test_time}[
        sys.argv[1]
    ]()
