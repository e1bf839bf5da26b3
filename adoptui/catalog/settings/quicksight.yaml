Analysis: {}
Dashboard: {}
DataSet: {}
DataSource: {}
