Table: {}
Backup: {}
GlobalTable: {}
