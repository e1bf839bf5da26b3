Account: {}
OrganizationalUnit: {}
