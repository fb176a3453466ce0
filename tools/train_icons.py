"""Trains the network of `screenbot.vision.icons` on icons drawn here: `python -m tools.train_icons`.

It is seeded, so the same libraries on the same kind of processor give the same weights.
"""

import math
from random import Random

import numpy as np

from screenbot.vision.icons import ANSWERS, LAYERS, PRESSED, SIDE, WEIGHTS, Array, forward, shape_in, softmax
from tools.icon_drawing.crops import draw

SEED = 1
EXAMPLES = 110_000
EPOCHS = 5
BATCH = 64
LEARNING_RATE = 0.003
WEIGHT_DECAY = 0.05
# Half of the examples are no icon at all, because most pictures on a screen are not and a wrong press costs most.
SHARES = [20 if answer is None else 2.5 if answer in PRESSED else 1.25 for answer in ANSWERS]


def examples(count: int, random: Random) -> tuple[Array, Array]:
    """Shapes in 8 bits, and the index of each one's answer."""
    shapes = np.zeros((count, SIDE, SIDE), np.uint8)
    labels = random.choices(range(len(ANSWERS)), SHARES, k=count)
    for index, label in enumerate(labels):
        while (shape := shape_in(draw(ANSWERS[label], random))) is None:
            pass
        shapes[index] = shape * 255
    return shapes, np.array(labels)


def initial_weights(generator: np.random.Generator) -> list[Array]:
    sizes, side, depth = [], SIDE, 1
    for kernel, stride, channels in LAYERS:
        sizes.append((kernel * kernel * depth, channels))
        side, depth = side // stride, channels
    weights = []
    for inputs, outputs in [*sizes, (side * side * depth, len(ANSWERS))]:
        weights += [generator.normal(0, math.sqrt(2 / inputs), (inputs, outputs)), np.zeros(outputs)]
    return [weight.astype(np.float32) for weight in weights]


def gradients(weights: list[Array], shapes: Array, labels: Array) -> tuple[float, list[Array]]:
    """The batch's mean cross-entropy, and its gradient for each of the weights."""
    steps = forward(weights, shapes)
    error = softmax(steps[-1])
    right = np.arange(len(labels)), labels
    loss = -float(np.log(error[right] + 1e-9).mean())
    error[right] -= 1
    error /= len(labels)
    found = [steps[-2].T @ error, error.sum(axis=0)]
    error = error @ weights[-2].T
    for layer, (kernel, stride, channels) in reversed(list(enumerate(LAYERS))):
        rows, output = steps[2 * layer : 2 * layer + 2]
        error = (error.reshape(output.shape) * (output > 0)).reshape(-1, channels)
        found = [rows.T @ error, error.sum(axis=0), *found]
        if layer:
            error = _error_of_input(error, weights[2 * layer], steps[2 * layer - 1].shape, kernel, stride)
    return loss, found


def _error_of_input(error: Array, matrix: Array, size: tuple[int, ...], kernel: int, stride: int) -> Array:
    count, side, _, depth = size
    pad = kernel // 2
    padded = np.zeros((count, side + 2 * pad, side + 2 * pad, depth), np.float32)
    taps = matrix.reshape(kernel, kernel, depth, -1)
    for y, x in np.ndindex(kernel, kernel):
        part = (error @ taps[y, x].T).reshape(count, side // stride, side // stride, depth)
        padded[:, y : y + side : stride, x : x + side : stride] += part
    return padded[:, pad:-pad, pad:-pad]


def train(shapes: Array, labels: Array, epochs: int, generator: np.random.Generator) -> list[Array]:
    """AdamW, with a rate that rises for the first twentieth of the steps and then falls to nothing."""
    weights = initial_weights(generator)
    means, squares = [np.zeros_like(w) for w in weights], [np.zeros_like(w) for w in weights]
    batches = len(labels) // BATCH
    for epoch in range(epochs):
        losses = []
        for index, batch in enumerate(np.array_split(generator.permutation(len(labels)), batches)):
            done = (epoch * batches + index + 1) / (epochs * batches)
            rate = LEARNING_RATE * min(20 * done, 1 - done)
            loss, found = gradients(weights, _varied(shapes[batch], generator), labels[batch])
            losses.append(loss)
            for weight, gradient, mean, square in zip(weights, found, means, squares, strict=True):
                gradient += 1e-12  # keeps the averages of dead units from becoming denormal numbers, which are slow
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient * gradient - square)
                weight -= rate * (mean / (np.sqrt(square) + 1e-7) + WEIGHT_DECAY * weight)
        print(f"epoch {epoch + 1}: loss {np.mean(losses):.4f}", flush=True)
    return weights


def _varied(shapes: Array, generator: np.random.Generator) -> Array:
    """Shapes with lighter or heavier edges, so that no epoch sees quite the same ones."""
    return np.asarray(
        (shapes / np.float32(255)) ** generator.uniform(0.65, 1.5, (len(shapes), 1, 1)).astype(np.float32)
    )


def main() -> None:
    weights = train(*examples(EXAMPLES, Random(SEED)), EPOCHS, np.random.default_rng(SEED))
    np.savez_compressed(WEIGHTS, *(weight.astype(np.float16) for weight in weights))


if __name__ == "__main__":
    main()
