Keyspace: {}
Table: {}
