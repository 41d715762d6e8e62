"""The study's CNN in Keras. Run with a TSV of sentences and labels, it prints seconds a step."""

import gzip
import sys
import time
from collections import Counter

import numpy as np
import tensorflow as tf
from tensorflow import keras


def build(words):
    model = keras.Sequential(
        [
            keras.Input((None,), dtype="int32"),
            keras.layers.Embedding(words, 48),
            keras.layers.Conv1D(96, 3, padding="same", activation="relu"),
            keras.layers.GlobalMaxPooling1D(),
            keras.layers.Dropout(0.5),
            keras.layers.Dense(2, activation="softmax"),
        ]
    )
    model.compile("adam", "sparse_categorical_crossentropy", metrics=["accuracy"])
    return model


def seconds_a_step(path):
    """On one thread, with every sentence padded to the longest."""
    tf.config.threading.set_intra_op_parallelism_threads(1)
    tf.config.threading.set_inter_op_parallelism_threads(1)
    with gzip.open(path, "rt") as lines:
        sentences, labels = zip(*(line.split("\t") for line in lines), strict=True)
    counts = Counter(word for sentence in sentences for word in sentence.split())
    ids = {word: at + 2 for at, word in enumerate(word for word in counts if counts[word] > 1)}
    rows = [[ids.get(word, 1) for word in sentence.split()] for sentence in sentences]
    data = keras.utils.pad_sequences(rows, padding="post"), np.array(labels, dtype=int)
    model = build(len(ids) + 2)
    model.fit(*data, batch_size=32, verbose=0)
    start = time.perf_counter()
    model.fit(*data, batch_size=32, verbose=0)
    return (time.perf_counter() - start) / np.ceil(len(rows) / 32)


if __name__ == "__main__":
    print(seconds_a_step(sys.argv[1]))
