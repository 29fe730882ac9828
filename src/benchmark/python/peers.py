"""Kernelscope's workloads in NumPy, PyTorch, SciPy, scikit-learn and Pillow.

Each `prepare_*` function loads its input and returns the workload as a callable. Images are
float32 arrays of shape (count, channels, height, width). The objective, its defaults and the solver
are Kernelscope's: see docs/transform.md.
"""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import scipy.fft
import scipy.io
import scipy.linalg
import torch
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import StratifiedKFold, train_test_split
from torch.nn import functional

Workload = Callable[[], object]

BETA = 0.5
MU = 0.1
LOCALITY = 3.0
ETA = 0.03
POOL_SIZE = 1 << 18
MIN_BATCH_SIZE = 2048
MAX_BATCH_SIZE = 32768


def load_dataset(path: Path) -> tuple[np.ndarray, np.ndarray]:
    """Returns the images and labels of a .npz file, or of a .mat file with `fea` and `gnd`."""
    if path.suffix == ".npz":
        arrays = np.load(path)
        images = arrays["images"].astype(np.float32)
        return np.moveaxis(images.reshape(*images.shape[:3], -1), 3, 1), arrays["labels"]
    variables = scipy.io.loadmat(path)
    height, width = map(int, path.stem.rpartition("_")[2].split("x"))
    images = variables["fea"].astype(np.float32).reshape(-1, 1, width, height).swapaxes(2, 3)
    return np.ascontiguousarray(images), variables["gnd"].ravel()


def pad_images(images: np.ndarray, size: int) -> np.ndarray:
    margin = (size // 2, size // 2)
    return np.pad(images, ((0, 0), (0, 0), margin, margin), mode="reflect")


def view_patches(images: np.ndarray, size: int) -> np.ndarray:
    """Returns a view of shape (count, height, width, channels, size, size)."""
    windows = sliding_window_view(pad_images(images, size), (size, size), axis=(2, 3))
    return np.moveaxis(windows, 1, 3)


def sample_patches(images: np.ndarray, size: int) -> np.ndarray:
    """Returns POOL_SIZE random patches of the scaled images, one per row."""
    patches = view_patches((images - images.mean()) / images.std(), size)
    generator = np.random.default_rng(1)
    positions = tuple(generator.integers(length, size=POOL_SIZE) for length in patches.shape[:3])
    return patches[positions].reshape(POOL_SIZE, -1)


def compute_weighted_dft(gram: np.ndarray, size: int, mu: float) -> np.ndarray:
    """Returns the DFT matrix of a kernel, with each frequency scaled by the data's amplitude."""
    axis_dft = scipy.linalg.dft(2 * size - 1)[:, :size]
    dft = np.kron(axis_dft, axis_dft)
    channel_count = len(gram) // size**2
    covariance = gram.reshape(channel_count, size**2, channel_count, -1).trace(axis1=0, axis2=2)
    power = ((dft @ covariance) * dft.conj()).real.sum(1) / len(gram)
    return dft * np.sqrt(power + 2 * mu)[:, None]


def compute_overlap(dft: np.ndarray, kernels: np.ndarray) -> tuple[float, np.ndarray]:
    """Returns ηΩ and its gradient. Spectra are indexed by channel, frequency and kernel."""
    kernel_count = kernels.shape[1]
    spectra = dft @ kernels.reshape(-1, dft.shape[1], kernel_count)
    norms = np.linalg.norm(spectra, axis=(0, 1)) / np.sqrt(len(dft))
    spectra /= norms
    stacked = spectra.swapaxes(0, 1)
    products = (stacked @ stacked.conj().mT @ stacked).swapaxes(0, 1)
    products -= (spectra * spectra.conj()).real.sum(0) * spectra
    overlaps = (spectra.conj() * products).real.sum(0).mean(0)
    gradient = (dft.conj().T @ (products - overlaps * spectra)).real.reshape(kernels.shape)
    return ETA * overlaps.mean() / 2, gradient * (2 * ETA / (len(dft) * kernel_count) / norms)


def fit_kernels(
    pool: np.ndarray,
    gram: np.ndarray,
    size: int,
    kernel_count: int,
    beta: float = BETA,
    mu: float = MU,
) -> np.ndarray:
    """Runs the mini-batch schedule, and returns zero-mean kernels as columns."""
    squares = np.linspace(-1, 1, size) ** 2
    decay = mu * (1 + LOCALITY * np.add.outer(squares, squares).ravel())
    curvature = gram + np.diag(2 * np.tile(decay, len(gram) // size**2))
    basis = scipy.linalg.null_space(np.ones((1, len(gram))))
    factor = np.linalg.cholesky(basis.T @ curvature @ basis)
    whitening = scipy.linalg.solve_triangular(factor, basis.T, lower=True)
    dft = compute_weighted_dft(gram, size, mu)

    def update_kernels(
        current: np.ndarray, correlation: np.ndarray, damping: float
    ) -> tuple[np.ndarray, float]:
        """The T-step, with the damping doubled until its model bounds the overlap."""
        overlap, gradient = compute_overlap(dft, current)
        whitened = factor.T @ (basis.T @ current)
        linear = whitening @ (correlation - gradient)
        while True:
            left, values, right = np.linalg.svd(linear + damping * whitened, full_matrices=False)
            values = (values + np.sqrt(values**2 + 4 * (1 + damping))) / (2 * (1 + damping))
            result = (left * values) @ right
            updated = whitening.T @ result
            error = compute_overlap(dft, updated)[0] - overlap - np.vdot(gradient, updated - current)
            if error <= damping / 2 * np.sum((result - whitened) ** 2) + 1e-12:
                return updated, damping
            damping = max(2 * damping, 1 / 64)

    start = np.random.default_rng(1).standard_normal((len(gram) - 1, kernel_count))
    kernels = previous = basis @ start / np.sqrt(len(gram))
    batch_size, offset, damping, iteration = float(MIN_BATCH_SIZE), 0, 0.0, 0
    while batch_size < MAX_BATCH_SIZE:
        offset = offset if offset + batch_size <= len(pool) else 0
        batch = pool[offset : offset + int(batch_size)]
        iteration += 1
        extrapolated = kernels + 0.9 * (kernels - previous)
        features = batch @ extrapolated.astype(np.float32)
        features -= np.float32(beta)
        np.maximum(features, 0, out=features)
        previous = kernels
        kernels, damping = update_kernels(
            extrapolated, batch.T @ features / len(batch), damping if iteration % 3 else damping / 2
        )
        offset += len(batch)
        batch_size *= 1.03
    return kernels.astype(np.float32)


def learn_kernels(images: np.ndarray, size: int, kernel_count: int) -> np.ndarray:
    pool = sample_patches(images, size)
    return fit_kernels(pool, pool.T @ pool / len(pool), size, kernel_count)


def extract_features(images: np.ndarray, kernels: np.ndarray, size: int) -> np.ndarray:
    """Applies the pooled read-out to scaled images."""
    weights = torch.from_numpy(kernels.T.reshape(-1, images.shape[1], size, size).copy())
    stride = max(1, round(min(images.shape[2:]) / 16))
    rows = []
    for batch in torch.from_numpy(pad_images(images, size)).split(64):
        responses = functional.conv2d(batch, weights)
        responses /= responses.square().sum(1, keepdim=True).sqrt() + 0.01
        maps = torch.cat([responses, -responses], 1).relu_()
        cells = functional.avg_pool2d(maps, 2 * stride, stride)
        cells = (cells / (cells.sum(1, keepdim=True) + 0.001)).sqrt_()
        rows.append(functional.normalize(cells.flatten(1)))
    return torch.cat(rows).numpy()


def prepare_numpy_pass(path: Path) -> Workload:
    images = load_dataset(path)[0]
    patches = view_patches(images / images.std(), 5).reshape(-1, 25)
    kernels = np.random.default_rng(1).standard_normal((25, 12), np.float32) / 5

    def run_pass() -> np.ndarray:
        residual = patches @ kernels
        return patches.T @ np.minimum(residual, BETA, out=residual)

    return run_pass


def prepare_pytorch_pass(path: Path) -> Workload:
    images = load_dataset(path)[0]
    batches = torch.from_numpy(pad_images(images / images.std(), 5)).split(128)
    weights = torch.randn(12, 1, 5, 5) / 5

    def compute_gradient(batch: torch.Tensor) -> torch.Tensor:
        residual = functional.conv2d(batch, weights).clamp_(max=BETA)
        return torch.nn.grad.conv2d_weight(batch, weights.shape, residual)

    return lambda: sum(map(compute_gradient, batches))


def prepare_learning(path: Path, size: int = 5, kernel_count: int = 12) -> Workload:
    images = load_dataset(path)[0]
    return lambda: learn_kernels(images, size, kernel_count)


def prepare_matrix_product() -> Workload:
    matrix = np.random.default_rng(1).standard_normal((2048, 2048), np.float32)
    other = matrix.copy()
    return lambda: matrix @ other


def prepare_fft_synthesis(side: int) -> Workload:
    """Sums 25 convolutions of dense codes, with the atoms' spectra precomputed."""
    generator = np.random.default_rng(1)
    codes = generator.random((25, side, side), np.float32)
    spectra = scipy.fft.rfft2(generator.random((25, side, side), np.float32))
    return lambda: scipy.fft.irfft2((scipy.fft.rfft2(codes) * spectra).sum(0))


def prepare_image_loading(directory: Path) -> Workload:
    def read_image(file: Path) -> np.ndarray:
        with Image.open(file) as image:
            return np.asarray(image, np.float32)

    return lambda: [read_image(file) for file in sorted(directory.rglob("*.png"))]


def prepare_classification(path: Path, repeat_count: int) -> Workload:
    """Learns kernels and scores ridge on stratified 70/30 splits."""
    images, labels = load_dataset(path)

    def score_split(seed: int) -> float:
        training, test = train_test_split(
            np.arange(len(labels)), train_size=0.7, stratify=labels, random_state=seed
        )
        kernels = learn_kernels(images[training], 5, 12)
        features = extract_features(images / images[training].std(), kernels, 5)
        classifier = RidgeClassifier(0.01).fit(features[training], labels[training])
        return float(classifier.score(features[test], labels[test]))

    return lambda: [score_split(seed) for seed in range(repeat_count)]


def prepare_sweep(path: Path) -> Workload:
    """Validates an 8 × 8 grid of β and μ on 70 % of the images, with no augmentation."""
    images, labels = load_dataset(path)
    images, _, labels, _ = train_test_split(
        images, labels, train_size=0.7, stratify=labels, random_state=1
    )
    targets = (labels[:, None] == np.unique(labels)).astype(np.float32)
    folds = list(StratifiedKFold(5).split(labels, labels))

    def count_correct(kernels: np.ndarray) -> int:
        features = extract_features(images / images.std(), kernels, 5)
        features -= features.mean(0)
        gram = features @ features.T
        correct_count = 0
        for training, validation in folds:
            system = gram[np.ix_(training, training)] + 0.01 * np.eye(len(training))
            scores = gram[np.ix_(validation, training)] @ np.linalg.solve(system, targets[training])
            correct_count += int((scores.argmax(1) == targets[validation].argmax(1)).sum())
        return correct_count

    def run_sweep() -> list[int]:
        pool = sample_patches(images, 5)
        gram = pool.T @ pool / len(pool)
        return [
            count_correct(fit_kernels(pool, gram, 5, 12, beta, mu))
            for beta in np.geomspace(0.03, 3, 8)
            for mu in np.geomspace(0.03, 30, 8)
        ]

    return run_sweep
