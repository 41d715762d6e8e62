"""Runs the training studies' fixes in TensorFlow."""

import os
import re
import subprocess
import sys

import numpy as np
import tensorflow as tf
from support import ROOT, expect_gain, load
from tensorflow import keras

sys.path.append(str(ROOT / "bench"))
from keras_cnn import build  # noqa: E402

WORDS = 2000
random = np.random.default_rng(1)


def reviews(count):
    """Mostly short, with one telling word each, and a fifth of the labels wrong."""
    opinions = random.integers(2, size=count)
    lengths = np.minimum(96, 2 + random.geometric(1 / 14, size=count))
    sentences = [
        [1 + int(opinion), *random.integers(3, WORDS, size=length - 1).tolist()]
        for opinion, length in zip(opinions, lengths, strict=True)
    ]
    return sentences, opinions ^ (random.random(count) < 0.2)


def padded(sentences, labels):
    rows = keras.utils.pad_sequences(sentences, padding="post")
    return tf.data.Dataset.from_tensor_slices((rows, labels)).batch(32)


def check_buckets():
    data = reviews(6000)
    by_length = load("src/domains/training/cnn/snippets/bucket_by_length.py").batches(*data)
    if sum(int(np.count_nonzero(words)) for words, _ in by_length) != sum(map(len, data[0])):
        sys.exit("bucket_by_length lost words")
    model, to_longest = build(WORDS), padded(*data)
    expect_gain(
        "bucket_by_length",
        lambda: model.fit(to_longest, verbose=0, shuffle=False),
        lambda: model.fit(by_length, verbose=0, shuffle=False),
        at_least=1.2,
    )


def check_stopping():
    train, dev = padded(*reviews(3000)), padded(*reviews(500))
    fit = load("src/domains/training/cnn/snippets/stop_early.py").fit
    full, stopped = build(WORDS), build(WORDS)
    expect_gain(
        "stop_early",
        lambda: full.fit(train, validation_data=dev, epochs=20, verbose=0, shuffle=False),
        lambda: fit(stopped, train, dev),
        at_least=1.5,
        rounds=1,
    )
    before, after = (model.evaluate(dev, verbose=0)[1] for model in (full, stopped))
    print(f"  dev accuracy: {before:.3f} -> {after:.3f}")
    if after < before:
        sys.exit("stop_early lost accuracy")


def products(core, before=""):
    """The snippet's times when NumPy's OpenBLAS uses the kernels of this processor."""
    source = (ROOT / "src/findings/snippets/whose_matmul.py").read_text()
    output = subprocess.run(
        [sys.executable, "-c", before + source],
        env={**os.environ, "OPENBLAS_CORETYPE": core},
        check=True,
        capture_output=True,
        text=True,
    ).stdout
    return {name: float(time) for name, time in re.findall(r"(\w+) took ([\d.]+)", output)}


def check_whose_matmul():
    graphs = "import tensorflow as tf; tf.compat.v1.disable_eager_execution()\n"
    for mode, before in {"eager": "", "sessions": graphs}.items():
        old, new = products("Nehalem", before), products("Haswell", before)
        numpy, tensorflow = (old[name] / new[name] for name in ("NumPy", "TensorFlow"))
        print(f"  a faster BLAS, {mode}: NumPy {numpy:.2f}x, TensorFlow {tensorflow:.2f}x")
        if numpy < 1.8 or not 0.7 < tensorflow < 1.4:
            sys.exit("whose_matmul did not tell the two apart")


check_buckets()
check_stopping()
check_whose_matmul()
