title: Managed Airflow
client: mwaa
iam_prefix: airflow
types:
  Environment:
    title: Airflow environment
    keys:
      name: {label: Environment name, help: The name of the environment., read: name}
    identifier_help: The environment's name or ARN.
    arn_pattern: 'airflow:environment/(?P<name>[\w-]+)'
    accepts: ['(?P<name>[a-zA-Z][\w-]*)']
    list: {call: ListEnvironments, result: Environments, refs: {name: item}}
    get: {call: GetEnvironment, params: {Name: name}, result: Environment, absent: [ResourceNotFoundException]}
    read:
      arn: item.Arn
      name: name
      tags: item.Tags
      details: {version: item.AirflowVersion, class: item.EnvironmentClass}
      skip: {deleting: "contains(['DELETING', 'DELETED'], item.Status)"}
    ack:
      plural: environments
      required: [name]
      spec_required: [dagS3Path, name, networkConfiguration]
      caution: ACK copies the Airflow configuration options, which can hold passwords, into the custom resource.
    crossplane: {group: mwaa, kind: Environment, plural: environments, terraform: aws_mwaa_environment, external_name: name}
