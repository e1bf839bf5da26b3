title: Secrets Manager
client: secretsmanager
iam_prefix: secretsmanager
types:
  Secret:
    title: Secret
    keys:
      name:
        label: Secret name
        help: The name of the secret. Its value is never read.
        read: item.Name
      id:
        label: Secret ARN
        help: The secret's full ARN, with the six characters that AWS adds. ACK reads the secret by it.
        read: item.ARN
        holds: arn
    identifier_help: The secret's name or ARN.
    arn_pattern: 'secretsmanager:secret:(?P<name>[\w/+=.@!-]+)-[A-Za-z0-9]{6}'
    other_arn: 'secretsmanager:secret:(?P<identifier>.+)'
    accepts: ['(?P<name>[\w/+=.@!-]+)']
    restored_by: RestoreSecret
    list:
      call: ListSecrets
      params: {MaxResults: '`100`'}
      result: SecretList
    get:
      call: DescribeSecret
      params: {SecretId: name}
      result: '@'
      absent: [ResourceNotFoundException]
    read:
      arn: item.ARN
      name: item.Name
      tags: item.Tags
      details: {description: item.Description, rotationEnabled: item.RotationEnabled || `false`}
      skip:
        deleting: item.DeletedDate
        managed: item.OwningService
    ack: {plural: secrets, required: [name, id], name_or_arn: [id], spec_required: [name]}
    crossplane: {group: secretsmanager, kind: Secret, plural: secrets, terraform: aws_secretsmanager_secret, external_name: id}
