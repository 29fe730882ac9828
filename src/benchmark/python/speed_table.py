"""Times Kernelscope beside its peers, and prints the table of docs/speed.md as Markdown."""

import argparse
import json
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import peers
import stack_peers
from PIL import Image

PROJECT_DIRECTORY = Path(__file__).resolve().parents[3]
FASHION_SAMPLE = PROJECT_DIRECTORY / "resources/samples/fashion.npz"
LONG_RUN_SECONDS = 10


@dataclass(frozen=True)
class Row:
    """One workload. `arguments` are JMH's if `warm` is true, and otherwise the launcher's."""

    title: str
    arguments: list[str | Path]
    peer_factories: dict[str, Callable[[], peers.Workload]] = field(default_factory=dict)
    warm: bool = False


def create_rows(data_directory: Path, temp_directory: Path) -> list[Row]:
    def find_file(name: str) -> Path:
        return next(data_directory.rglob(name), data_directory / name)

    yale = find_file("Yale_32x32.mat")
    yale_b = find_file("YaleB_32x32.mat")
    yale_b_large = find_file("YaleB_48x42.mat")
    cifar = find_file("cifar10_1500.npz")
    fashion = find_file("train-images-idx3-ubyte.gz")
    fashion_directory = temp_directory / "fashion"
    fashion_directory.mkdir()
    for file in fashion.parent.glob("*-ubyte.gz"):
        shutil.copy(file, fashion_directory)
    pngs = write_pngs(temp_directory / "pngs")
    output: list[str | Path] = ["--out", temp_directory / "result", "--force"]
    return [
        Row(
            "One pass over Extended Yale B, warm",
            ["TransformBenchmark.pass", "-p", f"data={yale_b}"],
            {
                "PyTorch": lambda: peers.prepare_pytorch_pass(yale_b),
                "NumPy": lambda: peers.prepare_numpy_pass(yale_b),
            },
            warm=True,
        ),
        Row(
            "Learning on Extended Yale B, warm",
            ["TransformBenchmark.wholeRun", "-p", f"data={yale_b}"],
            {"NumPy": lambda: peers.prepare_learning(yale_b)},
            warm=True,
        ),
        Row(
            "Product of 2048 × 2048 matrices, warm",
            ["ClassifyBenchmark.product"],
            {"NumPy": peers.prepare_matrix_product},
            warm=True,
        ),
        Row(
            "A tree's 25 atoms on 512 × 512, one thread, warm",
            ["TreeBenchmark.apply", "-p", "side=512"],
            {"SciPy": lambda: peers.prepare_fft_synthesis(512)},
            warm=True,
        ),
        Row(
            "Two layers learned and validated on the fashion sample, warm",
            ["StackBenchmark"],
            {"NumPy and PyTorch": lambda: stack_peers.prepare_validation(FASHION_SAMPLE)},
            warm=True,
        ),
        Row("`--help`", ["--help"]),
        Row(
            "`learn cifar10_1500.npz --colour --kernels 32`",
            ["learn", cifar, "--colour", "--kernels", "32", *output],
            {"NumPy": lambda: peers.prepare_learning(cifar, 5, 32)},
        ),
        Row(
            "`learn sample:fashion --size 7 --kernels 48`",
            ["learn", "sample:fashion", "--size", "7", "--kernels", "48", *output],
            {"NumPy": lambda: peers.prepare_learning(FASHION_SAMPLE, 7, 48)},
        ),
        Row("`learn` on 60,000 Fashion-MNIST images", ["learn", fashion, *output]),
        Row(
            "`sweep Yale_32x32.mat`, 8 × 8 of β and μ",
            ["sweep", yale, "--vary", "beta=0.03..3:8", "--vary", "mu=0.03..30:8"],
            {"NumPy and PyTorch": lambda: peers.prepare_sweep(yale)},
        ),
        Row("`classify YaleB_48x42.mat --repeats 5`", ["classify", yale_b_large, "--repeats", "5"]),
        Row(
            "The same with `--features learned --classifier ridge`",
            ["classify", yale_b_large, *"--repeats 5 --features learned --classifier ridge".split()],
            {"PyTorch and scikit-learn": lambda: peers.prepare_classification(yale_b_large, 5)},
        ),
        Row(
            "`classify cifar10_1500.npz --layers 2`, learned features and ridge",
            ["classify", cifar, *"--layers 2 --features learned --classifier ridge".split()],
            {"NumPy and PyTorch": lambda: stack_peers.prepare_classification(cifar, 5)},
        ),
        Row(
            "The same on Fashion-MNIST's 60,000/10,000 split",
            ["classify", fashion_directory, *"--layers 2 --features learned --classifier ridge".split()],
        ),
        Row(
            "`inspect` on 10,000 small PNGs",
            ["inspect", pngs],
            {"Pillow": lambda: peers.prepare_image_loading(pngs)},
        ),
        Row("`tree`", ["tree", *output]),
        Row("`tree --move-taps 4`", ["tree", "--move-taps", "4", *output]),
    ]


def write_pngs(directory: Path) -> Path:
    """Writes ten shifted copies of each image of the fashion sample, a directory per class."""
    images, labels = peers.load_dataset(FASHION_SAMPLE)
    for index, (image, label) in enumerate(zip(images[:, 0].astype(np.uint8), labels)):
        class_directory = directory / f"class{label}".replace("/", "-")
        class_directory.mkdir(parents=True, exist_ok=True)
        for shift in range(10):
            Image.fromarray(np.roll(image, shift, 1)).save(class_directory / f"{index}-{shift}.png")
    return directory


def measure_seconds(workload: peers.Workload) -> float:
    """Returns the median of three runs, or the time of one run if that is long."""
    durations: list[float] = []
    while len(durations) < 3 and sum(durations[:1]) < LONG_RUN_SECONDS:
        start = time.perf_counter()
        workload()
        durations.append(time.perf_counter() - start)
    return statistics.median(durations)


def measure_kernelscope(row: Row, checkout: Path, temp_directory: Path) -> float:
    if not row.warm:
        command = [checkout / "target/kernelscope/bin/kernelscope", *row.arguments]
        return measure_seconds(lambda: subprocess.run(command, check=True, capture_output=True))
    report = temp_directory / "jmh.json"
    arguments = ["org.openjdk.jmh.Main", *row.arguments, "-rf", "json", "-rff", report]
    quoted = " ".join(f'"{argument}"' for argument in arguments)
    command = ["mvn", "-q", "exec:exec@tool", f"-Dargs={quoted}"]
    subprocess.run(command, cwd=checkout, check=True, capture_output=True)
    return float(json.loads(report.read_text())[0]["primaryMetric"]["score"]) / 1000


def format_seconds(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.1 else f"{1000 * seconds:.3g} ms"


def format_comparison(seconds: float, own_seconds: float) -> str:
    return f"{format_seconds(seconds)} ({seconds / own_seconds:.1f} ×)"


def format_row(row: Row, baseline: Path | None, temp_directory: Path) -> str:
    own_seconds = measure_kernelscope(row, PROJECT_DIRECTORY, temp_directory)
    cells = [row.title, format_seconds(own_seconds)]
    if baseline:
        baseline_seconds = measure_kernelscope(row, baseline, temp_directory)
        cells.append(format_comparison(baseline_seconds, own_seconds))
    cells.append(
        "; ".join(
            f"{name} {format_comparison(measure_seconds(prepare()), own_seconds)}"
            for name, prepare in row.peer_factories.items()
        )
    )
    return "| " + " | ".join(cells) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a directory that contains the datasets")
    parser.add_argument("--baseline", type=Path, help="a packaged checkout of another version")
    parser.add_argument("--only", default="", help="a regular expression for the rows' titles")
    options = parser.parse_args()
    headers = ["Work", "Kernelscope", *(["Baseline"] if options.baseline else []), "Peer"]
    print("| " + " | ".join(headers) + " |\n" + "|---" * len(headers) + "|")
    with tempfile.TemporaryDirectory() as temp_directory:
        for row in create_rows(options.data.resolve(), Path(temp_directory)):
            if re.search(options.only, row.title):
                print(format_row(row, options.baseline, Path(temp_directory)), flush=True)


if __name__ == "__main__":
    main()
