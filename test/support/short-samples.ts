globalThis.shortSampleSeconds = 0.004;
