# The data source of the same name that can stand in for a Terraform type. Model-written from the provider's schema.
#
# Each argument takes the resource's `arn`, `name` or `identifier` in the inventory, or `keys.NAME` of its identity.
aws_acmpca_certificate_authority: {arn: arn}
aws_api_gateway_api_key: {id: identifier}
aws_api_gateway_authorizer: {authorizer_id: identifier, rest_api_id: keys.restAPIID}
aws_api_gateway_rest_api: {name: name}
aws_api_gateway_vpc_link: {name: name}
aws_apigatewayv2_api: {api_id: identifier}
aws_apigatewayv2_vpc_link: {vpc_link_id: identifier}
aws_autoscaling_group: {name: identifier}
aws_backup_plan: {plan_id: identifier}
aws_backup_selection: {selection_id: identifier, plan_id: keys.backupPlanID}
aws_backup_vault: {name: identifier}
aws_bedrock_inference_profile: {inference_profile_id: arn}
aws_cloudfront_cache_policy: {id: identifier}
aws_cloudfront_distribution: {id: identifier}
aws_cloudfront_origin_access_control: {id: identifier}
aws_cloudfront_origin_request_policy: {id: identifier}
aws_cloudfront_response_headers_policy: {id: identifier}
aws_cloudwatch_event_bus: {name: identifier}
aws_cloudwatch_log_group: {name: identifier}
aws_cognito_user_pool: {user_pool_id: identifier}
aws_db_cluster_snapshot: {db_cluster_snapshot_identifier: identifier}
aws_db_instance: {db_instance_identifier: identifier}
aws_db_parameter_group: {name: identifier}
aws_db_proxy: {name: identifier}
aws_db_snapshot: {db_snapshot_identifier: identifier}
aws_db_subnet_group: {name: identifier}
aws_dynamodb_table: {name: identifier}
aws_ec2_managed_prefix_list: {id: identifier}
aws_ec2_transit_gateway: {id: identifier}
aws_ec2_transit_gateway_vpc_attachment: {id: identifier}
aws_ecr_pull_through_cache_rule: {ecr_repository_prefix: keys.ecrRepositoryPrefix}
aws_ecr_repository: {name: keys.name}
aws_ecr_repository_creation_template: {prefix: identifier}
aws_ecs_cluster: {cluster_name: identifier}
aws_ecs_service: {service_name: keys.name, cluster_arn: keys.cluster}
aws_ecs_task_definition: {task_definition: identifier}
aws_efs_access_point: {access_point_id: keys.accessPointID}
aws_efs_file_system: {file_system_id: identifier}
aws_efs_mount_target: {mount_target_id: keys.mountTargetID}
aws_eip: {id: identifier}
aws_eks_access_entry: {cluster_name: keys.clusterName, principal_arn: keys.principalARN}
aws_eks_addon: {addon_name: keys.name, cluster_name: keys.clusterName}
aws_eks_cluster: {name: identifier}
aws_eks_node_group: {node_group_name: keys.name, cluster_name: keys.clusterName}
aws_elasticache_cluster: {cluster_id: identifier}
aws_elasticache_replication_group: {replication_group_id: identifier}
aws_elasticache_serverless_cache: {name: identifier}
aws_elasticache_subnet_group: {name: identifier}
aws_elasticache_user: {user_id: identifier}
aws_emrcontainers_virtual_cluster: {virtual_cluster_id: identifier}
aws_iam_group: {group_name: identifier}
aws_iam_instance_profile: {name: identifier}
aws_iam_openid_connect_provider: {arn: arn}
aws_iam_policy: {arn: arn}
aws_iam_role: {name: identifier}
aws_iam_user: {user_name: identifier}
aws_instance: {instance_id: identifier}
aws_internet_gateway: {internet_gateway_id: identifier}
aws_kinesis_firehose_delivery_stream: {name: identifier}
aws_kinesis_stream: {name: identifier}
aws_kms_alias: {name: identifier}
aws_kms_key: {key_id: arn}
aws_lambda_alias: {name: keys.name, function_name: keys.functionName}
aws_lambda_code_signing_config: {arn: arn}
aws_lambda_function: {function_name: identifier}
aws_lambda_function_url: {function_name: keys.functionName, qualifier: keys.qualifier}
aws_lambda_layer_version: {layer_name: identifier}
aws_launch_template: {id: identifier}
aws_lb: {arn: arn}
aws_lb_listener: {arn: arn}
aws_lb_listener_rule: {arn: arn}
aws_lb_target_group: {arn: arn}
aws_memorydb_acl: {name: identifier}
aws_memorydb_cluster: {name: identifier}
aws_memorydb_parameter_group: {name: identifier}
aws_memorydb_snapshot: {name: identifier}
aws_memorydb_subnet_group: {name: identifier}
aws_memorydb_user: {user_name: identifier}
aws_mq_broker: {broker_id: identifier}
aws_msk_cluster: {cluster_name: name}
aws_msk_configuration: {name: name}
aws_msk_vpc_connection: {arn: arn}
aws_nat_gateway: {id: identifier}
aws_networkfirewall_firewall: {arn: arn}
aws_networkfirewall_firewall_policy: {arn: arn}
aws_opensearch_domain: {domain_name: identifier}
aws_opensearchserverless_collection: {name: name}
aws_opensearchserverless_security_policy: {name: keys.name, type: keys.type_}
aws_organizations_account: {account_id: identifier}
aws_prometheus_workspace: {workspace_id: identifier}
aws_rds_cluster: {cluster_identifier: identifier}
aws_rds_cluster_parameter_group: {name: identifier}
aws_rds_global_cluster: {identifier: identifier}
aws_route53_resolver_endpoint: {resolver_endpoint_id: identifier}
aws_route53_resolver_query_log_config: {resolver_query_log_config_id: identifier}
aws_route53_resolver_rule: {resolver_rule_id: identifier}
aws_route53_zone: {zone_id: identifier}
aws_route_table: {route_table_id: identifier}
aws_s3_access_point: {name: keys.name}
aws_s3_bucket: {bucket: identifier}
aws_s3_bucket_object_lock_configuration: {bucket: identifier}
aws_s3_bucket_policy: {bucket: identifier}
aws_s3_bucket_replication_configuration: {bucket: identifier}
aws_secretsmanager_secret: {arn: arn}
aws_security_group: {id: identifier}
aws_sfn_activity: {arn: arn}
aws_sfn_state_machine: {name: name}
aws_sns_topic: {name: name}
aws_sqs_queue: {name: name}
aws_ssm_document: {name: identifier}
aws_ssm_parameter: {name: identifier}
aws_subnet: {id: identifier}
aws_vpc: {id: identifier}
aws_vpc_dhcp_options: {dhcp_options_id: identifier}
aws_vpc_endpoint: {id: identifier}
aws_vpc_peering_connection: {id: identifier}
aws_wafv2_ip_set: {name: keys.name, scope: keys.scope}
aws_wafv2_rule_group: {name: keys.name, scope: keys.scope}
aws_wafv2_web_acl: {name: keys.name, scope: keys.scope}
