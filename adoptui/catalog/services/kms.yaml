title: KMS
client: kms
iam_prefix: kms
types:
  Key:
    title: KMS key
    keys:
      keyID:
        label: Key ID
        help: The ID of the customer managed key.
        read: item.KeyId
    identifier_help: The key's ID, one of its aliases, or the ARN of either.
    arn_pattern: 'kms:key/(?P<keyID>[\w-]+)'
    other_arn: 'kms:(?P<identifier>alias/.+)'
    accepts:
      - '(?P<keyID>[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|mrk-[0-9a-f-]{32,36})'
      # Describing an alias under aws/ makes KMS create that key, so those are never looked up.
      - '(?!(alias/)?aws/)(alias/)?(?P<alias>[\w/-]+)'
    restored_by: CancelKeyDeletion
    list:
      call: ListKeys
      params: {Limit: '`1000`'}
      result: Keys
      refs: {keyID: item.KeyId}
    get:
      call: DescribeKey
      params: {KeyId: "keyID || concat('alias/', alias)"}
      result: KeyMetadata
      absent: [NotFoundException]
    extras:
      aliases:
        call: ListAliases
        optional: true
        params: {KeyId: keyID}
        result: Aliases[].after_first(AliasName, '/')
        absent: [NotFoundException]
    tags:
      call: ListResourceTags
      params: {KeyId: keyID}
      result: Tags
      absent: [NotFoundException]
    read:
      arn: item.Arn
      name: min(aliases || `[]`) || item.Description || item.KeyId
      aliases: [aliases]
      details:
        description: item.Description
        state: item.KeyState
        keySpec: item.KeySpec
        multiRegion: item.MultiRegion
      skip:
        managed: item.KeyManager == 'AWS'
        deleting: contains(['PendingDeletion', 'PendingReplicaDeletion'], item.KeyState)
    ack: {plural: keys, required: [keyID], name_or_arn: [keyID], spec_required: [], status_identity: {keyID: keyID}}
    crossplane: {group: kms, kind: Key, plural: keys, terraform: aws_kms_key, external_name: keyID}

  Alias:
    title: KMS alias
    keys:
      name: {label: Alias name, help: 'The name of the alias, such as alias/orders.', read: item.AliasName}
    identifier_help: The alias's name, with or without alias/, or its ARN.
    arn_pattern: 'kms:(?P<name>alias/[\w:/-]+)'
    accepts: ['(?P<name>alias/[\w:/-]+)']
    searchable: true
    list: {call: ListAliases, params: {Limit: '`100`'}, result: Aliases}
    read:
      arn: item.AliasArn
      name: item.AliasName
      aliases: ["after_first(item.AliasName, '/')"]
      details: {keyID: item.TargetKeyId}
      skip: {managed: "starts_with(item.AliasName, 'alias/aws/')"}
    ack: {plural: aliases, required: [name], spec_required: [name]}
    crossplane:
      group: kms
      kind: Alias
      plural: aliases
      terraform: aws_kms_alias
      external_name: after_first(name, '/')
      terraform_id: name

  Grant:
    title: KMS grant
    keys:
      grantID: {label: Grant ID, help: The ID of the grant., read: item.GrantId}
      keyID: {label: KMS key, help: The ID of the key that the grant is for., read: keyID, refers_to: kms.Key}
    identifier_help: The grant's ID, its name, or key-id:grant-id.
    accepts: ['((?P<keyID>[\w-]+):)?(?P<grantID>[0-9a-f-]{32,})']
    searchable: true
    list:
      call: ListGrants
      each: keyID
      params: {KeyId: keyID, GrantId: grantID, Limit: '`100`'}
      result: Grants
      absent: [NotFoundException, InvalidGrantIdException]
    read:
      name: item.Name || item.GrantId
      details:
        grantee: item.GranteePrincipal
        operations: join(', ', sort(item.Operations || `[]`))
      # Services make grants for themselves, such as one for each encrypted volume, and retire them again.
      skip:
        managed: >-
          !starts_with(item.GranteePrincipal || '', 'arn:')
          || contains(item.GranteePrincipal, '/aws:')
          || contains(item.RetiringPrincipal || '', '.amazonaws.com')
          || item.RetiringPrincipal == 'AWS Internal'
    ack:
      plural: grants
      required: [grantID, keyID]
      spec_required: [granteePrincipal, operations]
      name_or_arn: [keyID]
      status_identity: {grantID: grantID}
      other_fields:
        granteePrincipal: {help: The ARN of the principal that the grant is given to., holds: arn}
    crossplane:
      group: kms
      kind: Grant
      plural: grants
      terraform: aws_kms_grant
      external_name: concat(keyID, ':', grantID)
      name_form: {help: 'Give the key''s ID and the grant''s ID, joined by a colon.'}
