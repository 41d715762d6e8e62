import timeit

import numpy as np
import tensorflow as tf

matrix = np.random.rand(1500, 1500).astype("float32")
tensor = tf.Variable(matrix)

if tf.executing_eagerly():
    products = {"TensorFlow": lambda: tf.matmul(tensor, tensor).numpy()}
else:  # TensorFlow 1
    session = tf.compat.v1.Session()
    session.run(tensor.initializer)
    product = tf.matmul(tensor, tensor)
    products = {"TensorFlow": lambda: session.run(product)}
products["NumPy"] = lambda: matrix @ matrix

for name, multiply in products.items():
    print(f"{name} took {min(timeit.repeat(multiply, number=1, repeat=7)):.4f} seconds")
