import re

LAYERS = [
    "profile",
    "infer",
    "catalogue",
    "model",
    "advise",
    "report",
    "opencl",
    "measure",
    "workload",
    "cli",
]


def test_a_folder_includes_only_the_folders_before_it(root):
    source = root / "src" / "clgauge"
    assert {folder.name for folder in source.iterdir() if folder.is_dir()} == set(LAYERS)
    layers = {source / layer: layer for layer in LAYERS} | {root / "bench": "workload"}
    for folder, layer in layers.items():
        for file in folder.rglob("*.?pp"):
            included = set(re.findall(r'#include "clgauge/(\w+)/', file.read_text()))
            assert included <= set(LAYERS[: LAYERS.index(layer) + 1]), file


def test_only_the_opencl_folder_sees_the_driver(root):
    files = [*(root / "src").rglob("*.?pp"), *(root / "bench").rglob("*.?pp")]
    assert {file.parent.name for file in files if "#include <CL/" in file.read_text()} == {"opencl"}
