TableBucket: {}
Namespace: {}
Table: {}
