"""Two layers with Kernelscope's defaults (see docs/layers.md), in NumPy and PyTorch."""

from pathlib import Path

import numpy as np
import peers
import scipy.linalg
import torch
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import StratifiedKFold, train_test_split
from torch.nn import functional

SECOND_KERNEL_COUNT = 64
SECOND_MU = 0.3
SECOND_TOLERANCE = 0.02
SECOND_PIXEL_COUNT = 12_000
BLOCK_VARIANCES = (1.0, 0.3, 1.0, 0.3)
RIDGE_WEIGHT = 0.1


def to_weights(kernels: np.ndarray, patches: np.ndarray, size: int) -> torch.Tensor:
    """Scales each kernel to a unit mean-square response, in PyTorch's layout."""
    scaled = kernels / np.sqrt(np.square(patches @ kernels).mean(0))
    return torch.from_numpy(scaled.T.reshape(kernels.shape[1], -1, size, size).copy())


def convolve(inputs: torch.Tensor, weights: torch.Tensor) -> torch.Tensor:
    return functional.conv2d(functional.pad(inputs, [weights.shape[3] // 2] * 4, "reflect"), weights)


def split_signs(responses: torch.Tensor, beta: float) -> torch.Tensor:
    return torch.cat([responses, -responses], 1).sub_(beta).relu_()


def compute_second_input(responses: torch.Tensor) -> torch.Tensor:
    contrast = responses.square().mean(1, keepdim=True).sqrt_()
    codes = split_signs(responses * (1.1 / (contrast + 0.1)), peers.BETA)
    return functional.avg_pool2d(functional.pad(codes, [1] * 4, "replicate"), 4, 2).sqrt_()


def fit_second_kernels(patches: np.ndarray) -> np.ndarray:
    """Takes accelerated steps on all the patches, until one changes the kernels by little."""
    tap_count = patches.shape[1]
    basis = scipy.linalg.null_space(np.ones((1, tap_count)))
    curvature = patches.T @ patches / len(patches) + 2 * SECOND_MU * np.eye(tap_count)
    factor = np.linalg.cholesky(basis.T @ curvature @ basis)
    whitening = scipy.linalg.solve_triangular(factor, basis.T, lower=True)
    start = np.random.default_rng(1).standard_normal((tap_count - 1, SECOND_KERNEL_COUNT))
    kernels = extrapolated = basis @ start / np.sqrt(tap_count)
    for iteration in range(500):
        features = np.maximum(patches @ extrapolated.astype(np.float32) - np.float32(peers.BETA), 0)
        left, values, right = np.linalg.svd(
            whitening @ (patches.T @ features) / len(patches), full_matrices=False
        )
        previous = kernels
        kernels = whitening.T @ (left * (values + np.sqrt(values**2 + 4)) / 2) @ right
        if np.linalg.norm(kernels - extrapolated) < SECOND_TOLERANCE * np.linalg.norm(kernels):
            break
        extrapolated = kernels + iteration / (iteration + 3) * (kernels - previous)
    return kernels.astype(np.float32)


def extract_stack_features(images: np.ndarray, training: np.ndarray) -> np.ndarray:
    """Learns both layers on `images[training]`, and returns the features of every image."""
    pool = peers.sample_patches(images[training], 5)
    first = to_weights(peers.fit_kernels(pool, pool.T @ pool / len(pool), 5, 12), pool, 5)
    scaled = torch.from_numpy(images / images[training].std())
    sample = scaled[training[: 4 * SECOND_PIXEL_COUNT // images[0, 0].size]]
    sample = compute_second_input(convolve(sample, first))
    mean = sample.mean((0, 2, 3), keepdim=True)
    scale = (sample - mean).std()
    patches = peers.view_patches(((sample - mean) / scale).numpy(), 3).reshape(-1, 24 * 9)
    second = to_weights(fit_second_kernels(patches), patches, 3)
    stride = max(1, round(min(images.shape[2:]) / 16))

    def extract_blocks(batch: torch.Tensor) -> list[torch.Tensor]:
        responses = convolve(batch, first)
        squares = responses.square()
        directions = split_signs(responses / (squares.sum(1, keepdim=True).sqrt_() + 0.01), 0)
        cells = functional.avg_pool2d(directions, 2 * stride, stride)
        cells /= cells.sum(1, keepdim=True) + 0.001
        deep = convolve((compute_second_input(responses) - mean) / scale, second)
        deep_cells = functional.avg_pool2d(split_signs(deep, peers.BETA), 2 * stride, stride)
        deep_cells /= deep_cells.sum(1, keepdim=True) + 0.1
        return [
            functional.normalize(cells.sqrt_().flatten(1)),
            (squares.mean((2, 3)) + 0.001).log_(),
            functional.normalize(deep_cells.sqrt_().flatten(1)),
            (deep.square().mean((2, 3)) + 0.001).log_(),
        ]

    blocks = [torch.cat(parts) for parts in zip(*map(extract_blocks, scaled.split(32)))]
    for block, variance in zip(blocks, BLOCK_VARIANCES):
        block *= (variance / block[training[:64]].var(0).sum()).sqrt()
    return torch.cat(blocks, 1).numpy()


def prepare_classification(path: Path, repeat_count: int) -> peers.Workload:
    """Learns two layers and scores ridge on stratified 70/30 splits."""
    images, labels = peers.load_dataset(path)

    def score_split(seed: int) -> float:
        training, test = train_test_split(
            np.arange(len(labels)), train_size=0.7, stratify=labels, random_state=seed
        )
        features = extract_stack_features(images, training)
        classifier = RidgeClassifier(RIDGE_WEIGHT).fit(features[training], labels[training])
        return float(classifier.score(features[test], labels[test]))

    return lambda: [score_split(seed) for seed in range(repeat_count)]


def prepare_validation(path: Path) -> peers.Workload:
    """Learns two layers on 70 % of the images, and cross-validates the whole stack on them."""
    images, labels = peers.load_dataset(path)
    images, _, labels, _ = train_test_split(
        images, labels, train_size=0.7, stratify=labels, random_state=1
    )
    targets = (labels[:, None] == np.unique(labels)).astype(np.float32)

    def validate_stack() -> float:
        features = extract_stack_features(images, np.arange(len(images)))
        features -= features.mean(0)
        gram = features @ features.T
        correct_count = 0
        for training, validation in StratifiedKFold(5).split(labels, labels):
            system = gram[np.ix_(training, training)] + RIDGE_WEIGHT * np.eye(len(training))
            scores = gram[np.ix_(validation, training)] @ np.linalg.solve(system, targets[training])
            correct_count += int((scores.argmax(1) == targets[validation].argmax(1)).sum())
        return correct_count / len(labels)

    return validate_stack
