InferenceProfile:
  volatile: [status]
  renamed: {name: inferenceProfileName}
  covered_by: {modelSource: models}
