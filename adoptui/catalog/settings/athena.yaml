WorkGroup: {}
DataCatalog: {}
PreparedStatement: {}
