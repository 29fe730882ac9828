"""Prints the accuracy table of docs/classification.md as Markdown. Run `mvn package` first."""

import argparse
import json
import statistics
import subprocess
from pathlib import Path

LAUNCHER = Path(__file__).resolve().parents[3] / "target/kernelscope/bin/kernelscope"

# The title, the file and the options of each row.
ROWS = [
    ("Yale", "Yale_32x32.mat", "--split 2-per-class"),
    ("ORL", "ORL_32x32.mat", "--split 2-per-class"),
    ("Extended Yale B", "YaleB_32x32.mat", "--split 2-per-class"),
    ("Fashion-MNIST", "fashion_1500.npz", "--split 50-per-class"),
    ("MNIST", "mnist_1500.npz", "--split 15-per-class"),
    ("CIFAR-10", "cifar10_1500.npz", "--split 70-per-class"),
    ("KTH-TIPS", "kth_tips_64.npz", "--split 10-per-class --cell 64"),
]
STACK_FEATURES = ["random", "gabor", "pca", "learned"]
HEADERS = [
    "Data",
    "Paper’s method",
    "Paper’s objective",
    *STACK_FEATURES,
    *(f"{features}, two layers" for features in STACK_FEATURES),
]


def score_row(path: Path, options: list[str]) -> list[float]:
    """Returns the mean test accuracy for each column of HEADERS after the first."""

    def classify(features: list[str], *extra_options: str) -> list[dict]:
        command = [LAUNCHER, "classify", path, "--classifier", "ridge", "--json", *options]
        command += ["--features", ",".join(features), *extra_options]
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
        return json.loads(output)["results"]

    presets = [classify(["learned"], "--preset", name)[0] for name in ("paper", "paper-objective")]
    stacks = classify(STACK_FEATURES, "--layers", "2", "--by-depth")
    return [result["mean"] for result in presets] + [
        result["by_depth"][index] for index in range(2) for result in stacks
    ]


def print_row(cells: list[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a directory that contains the datasets")
    parser.add_argument("--repeats", default="10", help="the number of splits")
    arguments = parser.parse_args()
    print_row(HEADERS)
    print("|---" * len(HEADERS) + "|")
    rows = []
    for title, file_name, options in ROWS:
        path = next(arguments.data.rglob(file_name), arguments.data / file_name)
        rows.append(score_row(path, [*options.split(), "--repeats", arguments.repeats]))
        print_row([title, *(f"{accuracy:.1f}" for accuracy in rows[-1])])
    print_row(["Mean", *(f"{statistics.mean(column):.1f}" for column in zip(*rows))])


if __name__ == "__main__":
    main()
