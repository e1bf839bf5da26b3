title: Resource Access Manager
client: ram
iam_prefix: ram
types:
  ResourceShare:
    title: RAM resource share
    keys:
      name: {label: Share name, help: The name of the resource share., read: item.name}
      id: {label: Share ID, help: The end of its ARN. Names need not be unique., read: "after_last(item.resourceShareArn, '/')"}
    identifier_help: The share's name or ARN.
    arn_pattern: 'ram:resource-share/(?P<id>[\w-]+)'
    searchable: true
    list: {call: GetResourceShares, params: {resourceOwner: "'SELF'"}, result: resourceShares}
    read:
      arn: item.resourceShareArn
      name: item.name
      tags: item.tags
      details: {allowsExternal: item.allowExternalPrincipals}
      skip:
        deleting: contains(['DELETING', 'DELETED'], item.status)
        managed: item.featureSet == 'CREATED_FROM_POLICY'
    ack:
      plural: resourceshares
      required: [name]
      spec_required: [name]
      ignores: [id]
      caution: ACK finds a share by its name alone. If another share has the same name, it may bind that one, and the adoption then fails.
    crossplane:
      group: ram
      kind: ResourceShare
      plural: resourceshares
      terraform: aws_ram_resource_share
      external_name: arn
      name_form: {holds: arn, help: Give the ARN of the resource share.}

  Permission:
    title: RAM permission
    keys:
      arn: {label: Permission ARN, help: The ARN of the customer managed permission., read: item.arn, holds: arn}
    identifier_help: The permission's name or ARN.
    arn_pattern: 'ram:permission/(?P<name>[\w.-]+)'
    accepts: ['(?P<name>[\w.-]+)']
    list: {call: ListPermissions, pages: {nextToken: nextToken}, result: permissions}
    read:
      arn: item.arn
      name: item.name
      tags: item.tags
      details: {resourceType: item.resourceType}
      skip:
        deleting: contains(['DELETING', 'DELETED'], item.status)
        managed: item.featureSet == 'CREATED_FROM_POLICY'
    ack: {plural: permissions, required: [arn], spec_required: [name, policyTemplate, resourceType], by_arn: true}
