VectorBucket: {}
Index: {}
