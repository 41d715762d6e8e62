import tensorflow as tf


def batches(sentences, labels, size=32):
    """`sentences` is a list of lists of word ids, with 0 kept for padding."""
    limits = [9, 17, 25, 33, 49]
    rows = tf.data.Dataset.from_tensor_slices((tf.ragged.constant(sentences), labels))
    rows = rows.map(lambda words, label: (words, label)).cache().shuffle(len(labels))
    return rows.bucket_by_sequence_length(
        lambda words, label: tf.shape(words)[0], limits, [size] * (len(limits) + 1)
    ).prefetch(2)
