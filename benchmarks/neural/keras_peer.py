"""Times the training of Nagy's two networks in Keras, for ``benchmarks.neural.speed``.

It imports nothing of Varro's, so that it can run in an environment of its own.
Arguments: cnn or lstm, an .npz file of ``tokens`` and ``authors``, and the number of threads.
"""

import json
import sys
from time import perf_counter, process_time

import keras
import numpy as np
import tensorflow as tf
from keras import layers

BATCH, WARM_UP = 32, 3


def convolutional(vocabulary: int, authors: int) -> list[layers.Layer]:
    stack = [layers.Embedding(vocabulary, 32)]
    for filters in (24, 48):
        stack += [
            layers.Dropout(0.25),
            layers.Conv2D(filters, (4, 2), padding="same", activation="relu"),
            layers.AveragePooling2D(2),
            layers.BatchNormalization(),
        ]
    stack += [layers.Flatten(), layers.Dropout(0.5), layers.Dense(64), layers.Dense(64)]
    return [*stack, layers.Dropout(0.5), layers.Dense(authors, "softmax")]


def recurrent(vocabulary: int, authors: int) -> list[layers.Layer]:
    return [
        layers.Embedding(vocabulary, 32, mask_zero=True),
        layers.Dropout(0.2),
        layers.Bidirectional(layers.LSTM(32, return_sequences=True)),
        layers.Dropout(0.2),
        layers.LSTM(32),
        layers.BatchNormalization(),
        layers.Dropout(0.2),
        layers.Dense(64, "relu"),
        layers.Dropout(0.2),
        layers.Dense(authors, "softmax"),
    ]


def main(kind: str, file: str, threads: str) -> None:
    tf.config.threading.set_intra_op_parallelism_threads(int(threads))
    tf.config.threading.set_inter_op_parallelism_threads(int(threads))
    data = np.load(file)
    tokens, authors = data["tokens"], data["authors"]
    stack = {"cnn": convolutional, "lstm": recurrent}[kind]
    model = keras.Sequential(stack(int(data["vocabulary"]), authors.max() + 1))
    model.compile(keras.optimizers.Adam(1e-4), "sparse_categorical_crossentropy")
    clocks = []
    note_time = keras.callbacks.LambdaCallback(
        on_train_batch_end=lambda batch, logs: clocks.append((perf_counter(), process_time()))
    )
    model.fit(tokens, authors, BATCH, verbose=0, callbacks=[note_time])
    wall, cpu = np.subtract(clocks[-1], clocks[WARM_UP - 1]) / (len(clocks) - WARM_UP)
    parameters = sum(int(np.prod(weight.shape)) for weight in model.trainable_weights)
    print(json.dumps({"wall": wall, "cpu": cpu, "parameters": parameters}))


if __name__ == "__main__":
    main(*sys.argv[1:])
