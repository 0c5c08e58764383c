import json
import os
import shutil
import subprocess
import sys

import pytest
import yaml

import clgauge as package

SMALL = """format: 1
device: {name: 1.10}
figures:
  compute.fp32.peak: {value: 1e3, unit: "GFLOP/s", low: 900, high: 1000, better: "higher"}
  compute.fp16.peak: {status: "unsupported", reason: "no halves"}
  cache.1.capacity: {value: 700, unit: "B", low: 600, high: 1000, better: "neither"}
  cache.1.read: {value: 500, unit: "GB/s", low: 500, high: 500, better: "higher"}
  memory.global.read: {value: 100, unit: "GB/s", low: 100, high: 100, better: "higher"}
  memory.global.copy: {value: 50, unit: "GB/s", low: 50, high: 50, better: "higher"}
  transfer.zero_copy: {value: true}
"""


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "p.yaml").write_bytes(text.encode())
        return package.load(tmp_path / "p.yaml")

    return load


def test_a_recorded_profile_reads_as_the_program_reads_it(clgauge, pocl_profile):
    profile, exported = package.load(pocl_profile), clgauge.json("export", pocl_profile)
    values = {key: figure.value for key, figure in profile.figures.items() if figure.value is not None}
    assert values == {key: figure["value"] for key, figure in exported["figures"].items()}
    assert profile.curves["cache.latency"].rows == exported["curves"]["cache.latency"]["rows"]
    assert (profile.device, profile.reported) == (exported["device"], exported["reported"])


def test_a_missing_value_is_none(load):
    profile = load(SMALL)
    assert (profile.name, profile.number("compute.fp32.peak")) == ("1.10", 1000)
    assert [profile.number(key) for key in ("compute.fp16.peak", "transfer.zero_copy", "nothing")] == [
        None
    ] * 3
    assert profile["compute.fp16.peak"].reason == "no halves"
    with pytest.raises(KeyError, match="did you mean 'cache.1.read'"):
        profile["cache.1.reed"]


def test_rewritten_files_read_the_same(load):
    text = SMALL.replace("1.10", '"é😀"').replace("1e3", "1000")
    document = yaml.safe_load(text)
    forms = [
        "\ufeff# a title\n" + text.replace("\n", "\r\n"),
        yaml.safe_dump(document),
        json.dumps(document, indent="\t"),
    ]
    assert all(load(form) == load(text) for form in forms)


def test_a_file_cut_short_warns(load, pocl_profile):
    text = pocl_profile.read_text()
    with pytest.warns(UserWarning, match="cut short"):
        assert load(text[: text.index("  memory.global.read:") + 35]).number("compute.fp32.peak") > 0


BAD = {
    "line 11: duplicate key 'format'": SMALL + "format: 1\n",
    "line 4: 'value' must be a finite number": SMALL.replace("1e3", ".nan"),
    "line 4: 'low' must be a finite number": SMALL.replace("900", '"900"'),
    "line 4: 'low' is above": SMALL.replace("900", "9000"),
    "upgrade clgauge": SMALL.replace("format: 1", "format: 2"),
    "not a clgauge profile": "",
    "not YAML": "format: [1\n",
    "limit of 32 levels": "[" * 1000,
    "limit of 4 MiB": "#" * (5 << 20),
    "limit of 200000 values": "a0: &a0 [1]\n"
    + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(40)),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_its_cause(load, cause):
    with pytest.raises(package.InputError, match=f"p.yaml: .*{cause}"):
        load(BAD[cause])


def test_the_roof_is_the_slower_of_computing_and_moving(load):
    profile = load(SMALL)
    assert package.Roof(profile, flops=4e9, bytes=1e8).time() == 4
    assert package.Roof(profile, flops=1e6, bytes=1e8).time() == 1
    assert package.Roof(profile, bytes=1e8, traffic="copy").time() == 2
    assert package.Roof(profile, bytes=1e8, footprint=800).time() == 0.2
    assert package.Roof(profile, bytes=lambda row: row["n"] * 1e8)({"n": 3, "time": 4}) == 75
    with pytest.raises(package.InputError, match="compute.fp16.peak.*no halves"):
        package.Roof(profile, flops=1, type="half")
    with pytest.raises(package.InputError, match="needs flops"):
        package.Roof(profile)
    with pytest.raises(package.InputError, match="'TFLOP/s', not 'GFLOP/s'"):
        package.Roof(load(SMALL.replace("GFLOP/s", "TFLOP/s")), flops=1)


@pytest.mark.toolchain
@pytest.mark.parametrize("route", ["wheel", "git"])
def test_pip_installs_it(route, root, tmp_path, pocl_profile, clgauge):
    def run(*command, **options):
        return subprocess.check_output(command, cwd=tmp_path, text=True, **options)

    shutil.copytree(
        root / "python", tmp_path / "python", ignore=shutil.ignore_patterns("build", "*.egg-info")
    )
    if route == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "python")
        (source,) = (tmp_path / "python" / "dist").glob("*.whl")
    else:
        run("git", "init", "--quiet")
        run("git", "add", "python")
        run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--message=Add")
        source = f"git+{tmp_path.as_uri()}#subdirectory=python"
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    run(sys.executable, "-m", "pip", "install", *offline, "--target", "site", source)
    script = f"""
import importlib.metadata, sys
sys.modules["pyopencl"] = sys.modules["kernel_tuner"] = None
import clgauge
print(clgauge.__file__, importlib.metadata.version("clgauge"))
print(clgauge.load({str(pocl_profile)!r}).device["type"])
"""
    printed = run(sys.executable, "-c", script, env={**os.environ, "PYTHONPATH": str(tmp_path / "site")})
    version = clgauge("--version").stdout.split()[1]
    assert printed.split() == [str(tmp_path / "site/clgauge/__init__.py"), version, "cpu"]
    assert (tmp_path / "site/clgauge/py.typed").exists()
