from tensorflow import keras


def fit(model, train, dev, epochs=20):
    """Compile `model` with metrics=["accuracy"]."""
    stop = keras.callbacks.EarlyStopping("val_accuracy", patience=3, restore_best_weights=True)
    return model.fit(train, validation_data=dev, epochs=epochs, callbacks=[stop], verbose=0)
