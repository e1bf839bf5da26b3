title: Organizations
client: organizations
iam_prefix: organizations
types:
  Account:
    title: Organization member account
    scope: global
    keys:
      accountID: {label: Account ID, help: The 12 digits of the member account., read: item.Id}
    identifier_help: The member's ID, name or ARN.
    arn_pattern: 'organizations:account/o-\w+/(?P<accountID>\d{12})'
    accepts: ['(?P<accountID>\d{12})']
    searchable: true
    list:
      before:  # only the management account owns these, and AWS denies the listing to its members
        manager: &manager {call: DescribeOrganization, result: '[Organization.MasterAccountId]', absent: [AWSOrganizationsNotInUseException]}
      unless: manager != account
      call: ListAccounts
      result: Accounts
    tags: {call: ListTagsForResource, params: {ResourceId: accountID}, result: Tags, absent: [TargetNotFoundException]}
    read:
      arn: item.Arn
      name: item.Name
      details: {joinedBy: item.JoinedMethod}
      skip: {inactive: (item.State || item.Status) != 'ACTIVE'}
    ack: {plural: accounts, required: [accountID], spec_required: [email, name]}
    crossplane: {group: organizations, kind: Account, plural: accounts, terraform: aws_organizations_account, external_name: accountID, has_region: false}

  OrganizationalUnit:
    title: Organizational unit
    scope: global
    keys:
      id: {label: Unit ID, help: The ID of the organizational unit., read: item.Id, prefix: ou-}
    identifier_help: The unit's ID, name or ARN.
    arn_pattern: 'organizations:ou/o-\w+/(?P<id>ou-[\w-]+)'
    accepts: ['(?P<id>ou-[\w-]+)']
    searchable: true
    list:
      before:
        manager: *manager
        parentID: {call: ListRoots, unless: manager != account, result: 'Roots[].Id'}
      call: ListOrganizationalUnitsForParent
      params: {ParentId: parentID}
      nested: {parentID: item.Id}
      result: OrganizationalUnits
      absent: [ParentNotFoundException]
    tags: {call: ListTagsForResource, params: {ResourceId: id}, result: Tags, absent: [TargetNotFoundException]}
    read: {arn: item.Arn, name: item.Name, details: {parentID: parentID}}
    ack:
      plural: organizationalunits
      required: [id]
      spec_required: [name, parentID]
      caution: ACK's controller does not read the unit's parent, which its CRD requires, so its spec is likely to stay empty.
    crossplane: {group: organizations, kind: OrganizationalUnit, plural: organizationalunits, terraform: aws_organizations_organizational_unit, external_name: id, has_region: false}
