ResourceShare:
  reads:
    permissionArns:
      call: ListResourceSharePermissions
      params: {resourceShareArn: arn}
      pages: {nextToken: nextToken}
      result: permissions[].arn
      absent: [UnknownResourceException]
    principals: &associations
      call: GetResourceShareAssociations
      params: {associationType: "'PRINCIPAL'", resourceShareArns: '[arn]'}
      # An association stays in the list for a while after it has ended.
      result: resourceShareAssociations[?!contains(['DISASSOCIATING', 'DISASSOCIATED'], status)].associatedEntity
      absent: [UnknownResourceException]
    resourceArns: {<<: *associations, params: {associationType: "'RESOURCE'", resourceShareArns: '[arn]'}}
    sources:
      call: ListSourceAssociations
      params: {resourceShareArns: '[arn]'}
      result: sourceAssociations[?!contains(['DISASSOCIATING', 'DISASSOCIATED'], status)].sourceId
      absent: [UnknownResourceException]
  volatile: [status, statusMessage]
Permission:
  describe: {call: GetPermission, params: {permissionArn: arn}, result: permission, absent: [UnknownResourceException]}
  volatile: [status, version]
  renamed: {policyTemplate: permission}
