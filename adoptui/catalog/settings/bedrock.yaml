InferenceProfile: {}
