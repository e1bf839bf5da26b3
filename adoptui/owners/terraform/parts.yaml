# Terraform types that hold a part of another resource. Model-written from the CRDs and the provider's schema.
#
# Under each type of parent:
#   by          the attribute that names the parent, or one for each of its keys
#   ack         the field of ACK's spec that holds the part, if any
#   crossplane  the field of forProvider that holds it once promoted, if any
apigateway.RestAPI:
  aws_api_gateway_rest_api_policy: {by: rest_api_id, ack: policy}
autoscaling.AutoScalingGroup:
  aws_autoscaling_attachment: {by: autoscaling_group_name, ack: targetGroupARNs, crossplane: trafficSource}
  aws_autoscaling_group_tag: {by: autoscaling_group_name, ack: tags, crossplane: tag}
  aws_autoscaling_lifecycle_hook: {by: autoscaling_group_name, ack: lifecycleHookSpecificationList}
  aws_autoscaling_traffic_source_attachment: {by: autoscaling_group_name, ack: trafficSources, crossplane: trafficSource}
bedrockagentcorecontrol.Memory:
  aws_bedrockagentcore_memory_strategy: {by: memory_id, ack: memoryStrategies}
cloudwatchlogs.LogGroup:
  aws_cloudwatch_log_subscription_filter: {by: log_group_name, ack: subscriptionFilters}
dynamodb.Table:
  aws_dynamodb_contributor_insights: {by: table_name, ack: contributorInsights}
  aws_dynamodb_global_secondary_index: {by: table_name, ack: globalSecondaryIndexes, crossplane: globalSecondaryIndex}
  aws_dynamodb_resource_policy: {by: resource_arn, ack: resourcePolicy}
  aws_dynamodb_table_replica: {by: global_table_arn, ack: tableReplicas, crossplane: replica}
  aws_dynamodb_tag: &tag_by_arn {by: resource_arn, ack: tags, crossplane: tags}
ec2.DHCPOptions:
  aws_ec2_tag: &tag {by: resource_id, ack: tags, crossplane: tags}
  aws_vpc_dhcp_options_association: {by: dhcp_options_id, ack: vpc}
ec2.ElasticIPAddress:
  aws_ec2_tag: *tag
  aws_eip_association: {by: allocation_id, crossplane: networkInterface}
ec2.Instance:
  aws_ec2_tag: *tag
ec2.InternetGateway:
  aws_ec2_tag: *tag
  aws_internet_gateway_attachment: {by: internet_gateway_id, ack: vpc, crossplane: vpcId}
  aws_route_table_association: {by: gateway_id, ack: routeTables}
ec2.ManagedPrefixList:
  aws_ec2_managed_prefix_list_entry: {by: prefix_list_id, ack: entries, crossplane: entry}
  aws_ec2_tag: *tag
ec2.NATGateway:
  aws_ec2_tag: *tag
ec2.NetworkACL:
  aws_ec2_tag: *tag
  aws_network_acl_association: {by: network_acl_id, ack: associations, crossplane: subnetIds}
  aws_network_acl_rule: {by: network_acl_id, ack: entries}
ec2.RouteTable:
  aws_ec2_tag: *tag
  aws_route: {by: route_table_id, ack: routes}
  aws_route_table_association: {by: route_table_id}
ec2.SecurityGroup:
  aws_ec2_tag: *tag
  aws_security_group_rule: {by: security_group_id, ack: ingressRules}
  aws_vpc_security_group_egress_rule: {by: security_group_id, ack: egressRules}
  aws_vpc_security_group_ingress_rule: {by: security_group_id, ack: ingressRules}
  aws_vpc_security_group_rules_exclusive: {by: security_group_id, ack: ingressRules}
ec2.Subnet:
  aws_ec2_tag: *tag
  aws_route_table_association: {by: subnet_id, ack: routeTables}
ec2.TransitGateway:
  aws_ec2_tag: *tag
ec2.TransitGatewayVPCAttachment:
  aws_ec2_tag: *tag
ec2.VPC:
  aws_ec2_tag: *tag
  aws_vpc_ipv4_cidr_block_association: {by: vpc_id, ack: cidrBlocks}
ec2.VPCEndpoint:
  aws_ec2_tag: *tag
  aws_vpc_endpoint_policy: {by: vpc_endpoint_id, ack: policyDocument, crossplane: policy}
  aws_vpc_endpoint_private_dns: {by: vpc_endpoint_id, ack: privateDNSEnabled, crossplane: privateDnsEnabled}
  aws_vpc_endpoint_route_table_association: {by: vpc_endpoint_id, ack: routeTableIDs}
  aws_vpc_endpoint_security_group_association: {by: vpc_endpoint_id, ack: securityGroupIDs}
  aws_vpc_endpoint_subnet_association: {by: vpc_endpoint_id, ack: subnetIDs}
ec2.VPCEndpointServiceConfiguration:
  aws_vpc_endpoint_service_allowed_principal: {by: vpc_endpoint_service_id, ack: allowedPrincipals}
ec2.VPCPeeringConnection:
  aws_ec2_tag: *tag
  aws_vpc_peering_connection_options: {by: vpc_peering_connection_id, ack: requesterPeeringConnectionOptions}
ecr.Repository:
  aws_ecr_lifecycle_policy: {by: repository, ack: lifecyclePolicy}
  aws_ecr_repository_policy: {by: repository, ack: policy}
ecs.Cluster:
  aws_ecs_cluster_capacity_providers: {by: cluster_name, ack: capacityProviders}
  aws_ecs_tag: *tag_by_arn
ecs.Service:
  aws_ecs_tag: *tag_by_arn
efs.FileSystem:
  aws_efs_backup_policy: {by: file_system_id, ack: backupPolicy}
  aws_efs_file_system_policy: {by: file_system_id, ack: policy}
  aws_efs_replication_configuration: {by: source_file_system_id, ack: replicationConfiguration}
eks.AccessEntry:
  aws_eks_access_policy_association: {by: {clusterName: cluster_name, principalARN: principal_arn}, ack: accessPolicies}
elasticache.UserGroup:
  aws_elasticache_user_group_association: {by: user_group_id, ack: userIDs, crossplane: userIds}
elbv2.TargetGroup:
  aws_alb_target_group_attachment: &targets {by: target_group_arn, ack: targets}
  aws_lb_target_group_attachment: *targets
eventbridge.Rule:
  aws_cloudwatch_event_target: {by: {name: rule, eventBusName: event_bus_name}, ack: targets}
iam.Group:
  aws_iam_group_policies_exclusive: {by: group_name, ack: inlinePolicies}
  aws_iam_group_policy: {by: group, ack: inlinePolicies}
  aws_iam_group_policy_attachment: {by: group, ack: policies}
  aws_iam_group_policy_attachments_exclusive: {by: group_name, ack: policies}
  aws_iam_policy_attachment: {by: group, ack: policies}
iam.Role:
  aws_iam_policy_attachment: {by: role, ack: policies}
  aws_iam_role_policies_exclusive: {by: role_name, ack: inlinePolicies}
  aws_iam_role_policy: {by: role, ack: inlinePolicies}
  aws_iam_role_policy_attachment: {by: role, ack: policies}
  aws_iam_role_policy_attachments_exclusive: {by: role_name, ack: policies}
iam.User:
  aws_iam_policy_attachment: {by: user, ack: policies}
  aws_iam_user_policies_exclusive: {by: user_name, ack: inlinePolicies}
  aws_iam_user_policy: {by: user, ack: inlinePolicies}
  aws_iam_user_policy_attachment: {by: user, ack: policies}
  aws_iam_user_policy_attachments_exclusive: {by: user_name, ack: policies}
kafka.Cluster: &kafka
  aws_msk_cluster_policy: {by: cluster_arn, ack: policy}
  aws_msk_scram_secret_association: {by: cluster_arn, ack: associatedSCRAMSecrets}
  aws_msk_single_scram_secret_association: {by: cluster_arn, ack: associatedSCRAMSecrets}
kafka.ServerlessCluster: *kafka
kms.Key:
  aws_kms_key_policy: {by: key_id, ack: policy, crossplane: policy}
lambda.Alias:
  aws_lambda_function_event_invoke_config: {by: &alias {name: qualifier, functionName: function_name}, ack: functionEventInvokeConfig}
  aws_lambda_permission: {by: *alias, ack: permissions}
  aws_lambda_provisioned_concurrency_config: {by: *alias, ack: provisionedConcurrencyConfig}
lambda.Function:
  aws_lambda_function_event_invoke_config: {by: function_name, ack: functionEventInvokeConfig}
  aws_lambda_permission: {by: function_name}
lambda.Version:
  aws_lambda_function_event_invoke_config: {by: &version {functionName: function_name, version: qualifier}, ack: functionEventInvokeConfig}
  aws_lambda_provisioned_concurrency_config: {by: *version, ack: provisionedConcurrencyConfig}
networkfirewall.Firewall:
  aws_networkfirewall_logging_configuration: {by: firewall_arn, ack: loggingConfiguration}
opensearchservice.Domain:
  aws_elasticsearch_domain_policy: &access {by: domain_name, ack: accessPolicies}
  aws_elasticsearch_domain_saml_options: &saml {by: domain_name, ack: advancedSecurityOptions}
  aws_opensearch_domain_policy: *access
  aws_opensearch_domain_saml_options: *saml
ram.ResourceShare:
  aws_ram_principal_association: {by: resource_share_arn, ack: principals}
  aws_ram_resource_association: {by: resource_share_arn, ack: resourceARNs}
route53.HostedZone:
  aws_route53_zone_association: {by: zone_id, ack: vpcs, crossplane: vpc}
route53resolver.ResolverRule:
  aws_route53_resolver_rule_association: {by: resolver_rule_id, ack: associations}
s3.Bucket:
  aws_s3_bucket_abac: {by: bucket, ack: abac}
  aws_s3_bucket_accelerate_configuration: {by: bucket, ack: accelerate}
  aws_s3_bucket_acl: {by: bucket, ack: acl}
  aws_s3_bucket_analytics_configuration: {by: bucket, ack: analytics}
  aws_s3_bucket_cors_configuration: {by: bucket, ack: cors}
  aws_s3_bucket_intelligent_tiering_configuration: {by: bucket, ack: intelligentTiering}
  aws_s3_bucket_inventory: {by: bucket, ack: inventory}
  aws_s3_bucket_lifecycle_configuration: {by: bucket, ack: lifecycle}
  aws_s3_bucket_logging: {by: bucket, ack: logging}
  aws_s3_bucket_metric: {by: bucket, ack: metrics}
  aws_s3_bucket_notification: {by: bucket, ack: notification}
  aws_s3_bucket_object_lock_configuration: {by: bucket, ack: objectLockConfiguration}
  aws_s3_bucket_ownership_controls: {by: bucket, ack: ownershipControls}
  aws_s3_bucket_policy: {by: bucket, ack: policy}
  aws_s3_bucket_public_access_block: {by: bucket, ack: publicAccessBlock}
  aws_s3_bucket_replication_configuration: {by: bucket, ack: replication}
  aws_s3_bucket_request_payment_configuration: {by: bucket, ack: requestPayment}
  aws_s3_bucket_server_side_encryption_configuration: {by: bucket, ack: encryption}
  aws_s3_bucket_versioning: {by: bucket, ack: versioning}
  aws_s3_bucket_website_configuration: {by: bucket, ack: website}
s3control.AccessPoint:
  aws_s3control_access_point_policy: {by: access_point_arn, ack: policy, crossplane: policy}
s3tables.TableBucket:
  aws_s3tables_table_bucket_policy: {by: table_bucket_arn, ack: policy}
sns.Topic:
  aws_sns_topic_data_protection_policy: {by: arn, ack: dataProtectionPolicy}
  aws_sns_topic_policy: {by: arn, ack: policy, crossplane: policy}
sqs.Queue:
  aws_sqs_queue_policy: {by: queue_url, ack: policy}
  aws_sqs_queue_redrive_allow_policy: {by: queue_url, ack: redriveAllowPolicy, crossplane: redriveAllowPolicy}
  aws_sqs_queue_redrive_policy: {by: queue_url, ack: redrivePolicy, crossplane: redrivePolicy}
wafv2.WebACL:
  aws_wafv2_web_acl_logging_configuration: {by: resource_arn, ack: loggingConfiguration}
  aws_wafv2_web_acl_rule: &rules {by: web_acl_arn, ack: rules, crossplane: ruleJson}
  aws_wafv2_web_acl_rule_group_association: *rules
