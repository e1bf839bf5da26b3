- id: adoptui-lint
  name: adoptui lint
  description: Check ACK and Crossplane adoption manifests
  entry: adoptui lint
  language: python
  files: \.ya?ml$
